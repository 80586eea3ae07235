use serde_json::json;

use super::{printed, run, shown};

const SETS_HEIGHT: &str = "
    after(0.5, function() round.set { height = 9 } end)
    on('tick', function() round.show('height', height) end)";

#[test]
fn what_a_mod_sets_holds_until_the_player_changes_that_setting() {
    for (script, height) in [
        ("31", 9),
        ("31\nset width=50\n1", 9),
        ("31\nset height=12\n1", 12),
        ("31\nset height=20\n1", 20),
        ("set height=12\n31\nset height=12\n1", 12),
        ("31\nrewind 10\n1", 20),
        ("31\nset height=12\n9\nrewind 5\n1", 12),
        ("31\nrestart\n1", 20),
    ] {
        assert_eq!(shown(SETS_HEIGHT, script)["height"], height, "{script}");
    }
}

#[test]
fn the_game_gets_what_a_mod_sets() {
    let text = "on('start', function() round.set { speed = 60 } end)";
    assert_eq!(
        run(text, "9 right\nreport").last()["game"]["body"][0],
        json!([9, 0])
    );
}

#[test]
fn a_change_of_settings_restarts_no_mod_even_one_that_reads_it() {
    let text = "local first, ticks = width, 0
        on('tick', function()
          ticks = ticks + 1
          round.show('seen', table.concat({ first, width, ticks, foods[1][1] }, ' '))
        end)";
    let script = "5\nset width=50\nset foods={{7, 7}}\n5";
    assert_eq!(shown(text, script)["seen"], "128 50 10 7");
}

#[test]
fn a_handler_gets_the_answers_that_the_game_gets_which_round_set_leaves_alone() {
    let text = "local asked = 0
        speed = function(length) asked = asked + 1 return 10 * asked end
        on('tick', function()
          print(speed(99), speed(98))
          round.set { wrap = round.tick() % 2 == 0 }
        end)";
    let lines = printed(text, "2\nrewind 2\n1");
    let words: Vec<&str> = lines.split(' ').collect();
    assert_ne!(words[0], words[1]);
    assert_eq!(words, words[..2].repeat(3));
}
