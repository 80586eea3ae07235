use super::{run, steps};
use crate::support::Home;
use crate::support::module::Module;

#[test]
fn a_slip_at_the_top_of_a_file_is_an_error_with_its_line() {
    for (line, said) in [
        ("on('eet', print)", "no event `eet`: did you mean `eat`?"),
        ("on(print)", "an event's name in quotes"),
        ("on('eat', print())", "a function must come second"),
        ("every(print, 1)", "a number of seconds first"),
        ("after(0 / 0, print)", "not NaN"),
        ("game.add_score { points = 1 }", "belongs in a handler"),
        ("on(eat, print)", "needs quotes"),
        ("round.win()", "belongs in a handler"),
        ("round.report()", "belongs in a handler"),
        ("wrap = on", "`on` is not defined"),
        ("wall = on", "`on` is not defined"),
        (
            "while true do on('tick', print) end",
            "limit of 4096 handlers",
        ),
    ] {
        let text = format!("on('tick', function() end)\n{line}");
        run(&text, "").expect(2, &[said, "mod.lua:2"]);
    }
}

#[test]
fn a_handler_that_fails_is_reported_once_with_its_line_and_the_others_go_on() {
    for (body, said) in [
        ("error('boom')", "the handler of `step` failed: boom"),
        (
            "print(e.lenght)",
            "`step` has no field `lenght`: did you mean `length`?",
        ),
        (
            "game.add_fod {}",
            "no command `add_fod`: did you mean `add_food`?",
        ),
        ("game.add_food { colour = 'red' }", "did you mean `color`?"),
        ("game.add_score { points = 'x' }", "must be a whole number"),
        (
            "game.move_head(1, 2)",
            "write game.move_head { x = ..., y = ... }",
        ),
        ("round.shwo('a', 1)", "did you mean `show`?"),
        ("round.show('a', {})", "takes text, not a table"),
        ("round.held('lft')", "did you mean `left`?"),
        ("round.held('left', 2)", "from 1 to 1"),
        ("round.set { sped = 1 }", "did you mean `speed`?"),
        ("round.set { speed = 99 }", "from 0 to 60, not 99"),
        ("round.set { speed = print }", "takes constants"),
        (
            "round.set { start = { 127, 99 } }",
            "the game rejects `start`",
        ),
        ("speed = 9", "write round.set { speed = ... }"),
        (
            "game.add_food { kind = ('x'):rep(300000) }",
            "limit of 256 KiB",
        ),
        ("round:show('a', 1)", "with a dot"),
        ("game:add_food {}", "with a dot"),
        ("error({})", "the error is a table"),
        ("print(widht)", "did you mean `width`?"),
        ("after(1, print).cancel()", "with a colon"),
        ("for i = 1, 99 do round.show(i, i) end", "limit of 16 lines"),
        (
            "while true do game.add_score { points = 0 } end",
            "limit of 4096 commands",
        ),
        (
            "while true do pcall(error) end",
            "ran longer than the limit",
        ),
        (
            "local s = 'x' while true do s = s .. s end",
            "limit of 16 MiB",
        ),
        ("local function f() return 1 + f() end f()", "mod.lua:2"),
    ] {
        let text = format!(
            "local steps = 0\non('step', function(e) {body} end)
             on('step', function() steps = steps + 1 round.say('step ' .. steps) end)"
        );
        let script = format!("{}rewind 2\n{}restart\n{}", steps(2), steps(2), steps(1));
        let ran = run(&text, &script).expect(0, &[said, "switched off", "step 3"]);
        assert_eq!(
            ran.stderr.matches("--> mod.lua:2").count(),
            1,
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_mod_whose_handlers_keep_passing_the_limit_is_switched_off_whole() {
    let text = "for _ = 1, 4000 do on('tick', function() while true do end end) end
                after(1, function() print('still here') end)";
    let ran = run(text, "100").expect(0, &["ran longer than the limit"]);
    assert!(!ran.stderr.contains("still here"));
}

#[test]
fn a_rule_shares_no_variable_with_a_handler_and_is_pointed_to_round_set() {
    let text = "local ticks = 0
        on('tick', function() ticks = ticks + 1 end)
        speed = function() print('rule sees', ticks) return round.tick() end";
    let said = [
        "rule sees    0",
        "a rule cannot use `round.tick`",
        "`round.set`",
    ];
    run(text, "5\n5 right").expect(0, &said);
}

#[test]
fn what_round_saved_cannot_keep_is_told_once_and_the_rest_is_kept() {
    let text = "on('start', function() print('had', round.saved.kept) end)
        on('tick', function() round.saved.kept, round.saved.lost = 'this', print end)";
    let ran = run(text, "9\nrestart").expect(0, &["had    this"]);
    assert_eq!(ran.stderr.matches("holds a function").count(), 1);
    let text = "on('tick', function() round.saved[1] = ('x'):rep(20000) end)";
    run(text, "1").expect(0, &["limit of 16 KiB"]);
}

#[test]
fn a_mod_that_fails_again_and_again_in_one_tick_is_switched_off_whole() {
    let text = "on('tick', function()
        print('turn')
        for _ = 1, 4000 do after(0, function() missing() end) end
    end)";
    let ran = run(text, "100").expect(0, &["`missing` is not defined"]);
    assert_eq!(ran.stderr.matches("turn\n").count(), 1);
}

#[test]
fn a_fault_in_the_report_that_a_mod_asks_for_is_the_games() {
    let home = Home::new();
    let items = r#"(func (export "ph_report") unreachable)"#.into();
    home.write(
        "g.wasm",
        Module {
            items,
            ..Module::default()
        }
        .wasm(),
    );
    let config = "after(0.1, function() pcall(round.report) end)";
    let ran = home
        .configured("g.wasm", config, "9")
        .expect(1, &["`ph_report`", "tick 6"]);
    assert!(!ran.stderr.contains("timer"), "{}", ran.stderr);
}

#[test]
fn each_handler_that_fails_on_a_shared_line_is_reported() {
    let text = "local function fail() error('at tick ' .. round.tick()) end
        on('press', function() fail() end)
        on('release', function() fail() end)";
    let ran = run(text, "1 up\n1\nrestart\n5\n1 up").expect(0, &["`press`", "`release`"]);
    assert_eq!(ran.stderr.matches("warning").count(), 2);
}
