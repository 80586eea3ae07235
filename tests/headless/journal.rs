//! Rewinding, and what rules answer on the way.

use serde_json::json;

use crate::support::Home;
use crate::support::module::Module;

const PLAY: &str = "1 left\n20\n200 down\n1 right rotate_cw\n100\n";

#[test]
fn a_rewind_goes_back_exactly_even_from_game_over_and_play_goes_on_from_there() {
    let home = Home::new();
    let script =
        "report\n2000 down\nreport\nrewind 2000\nreport\n50 left\nreport\nrewind 99999\nreport";
    let reports = home.run(&["puyo"], &format!("{PLAY}{script}")).reports();
    assert_eq!(reports[1]["game"]["over"], true);
    assert_eq!(reports[2], reports[0]);
    assert_eq!(
        reports[3],
        home.run(&["puyo"], &format!("{PLAY}50 left\nreport"))
            .last()
    );
    assert_eq!(reports[4], home.run(&["puyo"], "report").last());
}

#[test]
fn the_config_in_force_survives_a_rewind() {
    let script = "24 right\nset speed=60\nrewind 12\n2\nreport\nset speed=0\nrewind 99\n30\nreport";
    let reports = Home::new()
        .configured("snake", "start = {0, 0}", script)
        .reports();
    assert_eq!(reports[0]["game"]["body"][0], json!([3, 0]));
    assert_eq!(reports[1]["game"]["body"][0], json!([0, 0]));
}

#[test]
fn a_rule_is_not_asked_again_after_a_rewind() {
    // Each tick shows the rule's answer for that tick as its pixel.
    let update = "(f64.store (i32.const 8) (f64.convert_i32_u (global.get $ticks)))
                  (i32.store (i32.const 0) (i32.trunc_f64_u (call $rule (i32.const 1) (i32.const 8))))";
    let config = "local calls = 0
                  r = function(tick) calls = calls + 1 print('asked', tick) return calls end";
    let home = Home::new();
    home.write("a.wasm", Module::updating(update).wasm());
    let ran = home.configured(
        "a.wasm",
        config,
        "3\nreport\nrewind 2\n2\nreport\n1\nreport",
    );
    let questions: Vec<&str> = ran
        .stderr
        .split_whitespace()
        .filter(|word| *word != "asked")
        .collect();
    assert_eq!(questions, ["1", "2", "3", "4"]);
    let reports = ran.reports();
    assert_eq!(reports[1], reports[0]);
    assert_ne!(reports[2]["frame"], reports[0]["frame"]);
}

/// How often a random maze, whose rule reads `height`, is drawn in a script of these lines.
fn questions_after(lines: &str) -> usize {
    let config = "start = {0, 0}
                  wall = function(x, y)
                    if x == 5 and y == 5 then print('asked') end
                    return y > 0 and x < height and math.random() < 0.3
                  end";
    let home = Home::new();
    home.write("game.lua", config);
    let flags = ["snake", "--config", "game.lua", "--record", "r"];
    let ran = home.run(&flags, &format!("{lines}\nreport"));
    let questions = ran.stderr.matches("asked").count();
    assert_eq!(home.host(&["replay", "r", "--verify"]).last(), ran.last());
    questions
}

#[test]
fn a_random_maze_is_drawn_anew_only_by_a_change_that_its_rule_reads() {
    for lines in [
        "set host.volume=0.5",
        "set keys.left=J",
        "set speed=8\nset speed=9\nset wrap=true",
        "5\nset growth=function() return 2 end\n5\nrewind 8\n1",
    ] {
        assert_eq!(questions_after(lines), 1, "{lines}");
    }
    assert_eq!(questions_after("set height=19"), 2);
    assert_eq!(questions_after("restart"), 2);
}
