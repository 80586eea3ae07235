use super::run_in;
use crate::support::Home;

#[test]
fn a_required_file_runs_once_may_set_and_handle_and_may_require_its_neighbours() {
    let home = Home::new();
    home.write(
        "lib/one.lua",
        "height = 9 on('start', function() print('one') end) return require 'two'",
    );
    home.write("lib/two.lua", "return { name = require('lib.three') }");
    home.write("lib/three.lua", "return 'three'");
    home.write("late.lua", "return 'late'");
    let text = "local one = require 'lib.one'
        on('start', function() print(one == require 'lib/one', one.name, height, require 'late') end)";
    let stderr = run_in(&home, text, "").expect(0, &[]).stderr;
    assert_eq!(stderr, "one\ntrue    three    9    late\n");
}

#[test]
fn what_cannot_be_required_is_an_error_where_it_stands() {
    let home = Home::new();
    home.write("broken.lua", "\nreturn {");
    home.write("throws.lua", "\n\nerror('boom')");
    home.write("wrong.lua", "\nheight = 999");
    home.write("loop.lua", "require 'loop'");
    home.write("endless.lua", "while true do end");
    for (name, said) in [
        (
            "missing",
            ["`missing.lua`: there is no such file", "mod.lua:1"],
        ),
        ("../mod", ["leads out of the folder", "mod.lua:1"]),
        ("/etc/passwd", ["leads out of the folder", "mod.lua:1"]),
        ("broken", ["this is not Lua", "broken.lua:2"]),
        ("throws", ["boom", "throws.lua:3"]),
        ("wrong", ["not 999", "wrong.lua:2"]),
        ("loop", ["still loading", "loop.lua:1"]),
        ("endless", ["ran longer", "endless.lua:1"]),
    ] {
        run_in(&home, &format!("require '{name}'"), "").expect(2, &said);
    }
    home.write("fine.lua", "");
    run_in(&home, "require('fi' .. 'ne') while true do end", "").expect(2, &["ran longer"]);
}

#[test]
fn a_handler_that_fails_in_a_required_file_names_that_file() {
    let home = Home::new();
    home.write("lib.lua", "\non('tick', function() error('boom') end)");
    run_in(&home, "require 'lib'", "1").expect(0, &["boom", "lib.lua:2"]);
}

#[test]
fn a_handler_cannot_require_a_file_whose_name_it_computes() {
    let home = Home::new();
    home.write("level1.lua", "");
    let text = "on('start', function() require('level' .. 1) end)";
    run_in(&home, text, "").expect(0, &["`level1.lua`", "not named", "mod.lua:1"]);
}
