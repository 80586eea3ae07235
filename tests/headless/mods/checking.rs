//! `host check` with a mod.

use crate::support::{Home, Ran};

fn check(text: &str) -> Ran {
    let home = Home::new();
    home.write("mod.lua", text);
    home.host(&["check", "snake", "--mod", "mod.lua"])
}

#[test]
fn a_mod_passes_however_it_ends_its_rounds() {
    for text in [
        "every(0.1, function() game.add_food { points = math.random(9) } end)",
        "after(1, function() round.win() end)",
        "after(5, round.restart)",
        "on('tick', type) if rawget(game, 'add_garbage') then on('settle', print) end",
        "on('eat', function(e) e.own = 1 print(e.own, e.x) round.state = {} end)",
        "on('over', function() if rawget(game, 'rain') then game.rain {} end end)",
    ] {
        let ran = check(text).expect(0, &[]);
        assert!(ran.stdout.contains("the same after rewinds"), "{text}");
    }
}

#[test]
fn a_handler_that_fails_fails_the_check() {
    check("\nafter(0.1, function() error('boom') end)").expect(1, &["boom", "mod.lua:2"]);
}

#[test]
fn a_misspelt_name_is_found_in_a_handler_that_never_runs_and_told_once_in_one_that_does() {
    for (slip, meant) in [
        ("print(e.lenght)", "length"),
        ("game.add_fod {}", "add_food"),
        ("game.add_food({ x = 1, colour = 'red' })", "color"),
        ("round.shwo('a', 1)", "show"),
        ("round.set { sped = 1 }", "speed"),
        ("on('eet', print)", "eat"),
    ] {
        for condition in ["false", "true"] {
            let text = format!("on('step', function(e)\nif {condition} then {slip} end end)");
            let stderr = check(&text)
                .expect(1, &[&format!("did you mean `{meant}`?")])
                .stderr;
            assert_eq!(stderr.matches("mod.lua:2").count(), 1, "{stderr}");
        }
    }
}

#[test]
fn a_mod_that_relies_on_the_length_of_a_table_with_holes_does_not_survive_rewinds() {
    for usage in [
        "round.show('length', #holes)",
        "round.saved.length = #holes",
    ] {
        let text = format!(
            "local holes = {{ [1] = 1, [8] = 8 }}
             after(0.2, function() for i = 2, 7 do holes[i] = i end holes.more = 0 end)
             on('tick', function() {usage} end)"
        );
        check(&text).expect(1, &["does not survive rewinds", "holes"]);
    }
}

#[test]
fn what_the_game_says_of_a_command_is_passed_on_once() {
    let home = Home::new();
    home.write(
        "mod.lua",
        "every(1, function() game.set_board { rows = { 'RRRRRRRRR' } } end)",
    );
    let ran = home
        .host(&["check", "puyo", "--mod", "mod.lua"])
        .expect(0, &[]);
    assert_eq!(ran.stderr.matches("9 cells").count(), 1, "{}", ran.stderr);
}
