use serde_json::json;

use crate::support::Home;

/// How far right a snake gets in a second.
fn distance(config: &str) -> (u64, String) {
    let ran = Home::new().configured(
        "snake",
        format!("{config}\nwidth = 100 start = {{0, 0}} foods = {{{{0, 1}}}}"),
        "60 right\nreport",
    );
    let stderr = ran.stderr.clone();
    (ran.last()["game"]["body"][0][0].as_u64().unwrap(), stderr)
}

#[test]
fn a_rule_gets_whole_arguments_reads_settings_and_is_asked_once() {
    let config =
        "speed = function(length) print('asked', math.type(length), length) return width / 10 end";
    assert_eq!(distance(config), (10, "asked    integer    1\n".into()));
    assert_eq!(distance("speed = function() end"), (5, String::new()));
}

#[test]
fn a_failing_rule_is_reported_once_with_its_line_and_the_default_stands_in() {
    for (body, cause) in [
        ("error('boom')", "boom"),
        ("return lenght", "`lenght` is not defined"),
        ("return {}", "a table, not a number"),
        ("return 0/0", "NaN"),
        ("return 2,5", "decimals with a point"),
        ("return 4,5 + length / 4", "decimals with a point"),
        ("width = 9", "a rule cannot change `width`"),
        ("while true do end", "limit of 200 ms"),
    ] {
        let (cells, stderr) = distance(&format!(
            "start_length = 4\nspeed = function(length) {body} end"
        ));
        assert!(
            cells == 5 && stderr.contains(cause) && stderr.matches("game.lua:2").count() == 1,
            "{cells}: {stderr}"
        );
    }
    let home = Home::new();
    home.write("game.lua", "wall = function() return 1 end")
        .host(&["check", "snake", "--config", "game.lua"])
        .expect(1, &["true or false"]);
}

#[test]
fn a_rule_that_runs_too_long_does_not_take_the_others_with_it() {
    // The twelfth tick asks `speed`, then steps onto the food and asks `growth`.
    let config = "start, foods = {0, 0}, {{1, 0}, {0, 9}} growth = function() return 3 end";
    let script = "11 right\nset speed=function() while true do end end\n100\nreport";
    let ran = Home::new()
        .configured("snake", config, script)
        .expect(0, &["the rule `speed(1)` failed"]);
    assert_eq!(ran.last()["game"]["body"].as_array().unwrap().len(), 4);
}

#[test]
fn a_result_is_clamped_with_one_warning_and_floored() {
    let (cells, stderr) = distance("start_length = 4 speed = function() return 1000 end");
    assert_eq!((cells, stderr.matches("clamped").count()), (60, 1));
    let config = "board = {'RRRR..', 'GGGGG.'} link_score = function(chain, puyos, colors, bonus) return chain * 1000 + puyos * 100 + colors * 10 + bonus + 0.9 end";
    assert_eq!(
        Home::new().configured("puyo", config, "200\nreport").last()["game"]["score"],
        1922
    );
}

#[test]
fn a_maze_on_the_largest_board_is_within_the_limits() {
    let ran = Home::new().configured(
        "snake",
        "width, height, speed, start = 128, 128, 0, {0, 127} wall = function(x, y) return x == 2 end",
        "1 right\n1\n1 right\nreport",
    );
    assert_eq!(ran.stderr, "");
    assert_eq!(ran.last()["game"]["over"], true);
}

#[test]
fn every_preset_is_sound_and_can_be_printed_and_edited() {
    let home = Home::new();
    for game in &host::embedded::GAMES {
        for (preset, _) in game.released_presets {
            home.write(
                "copy.lua",
                home.host(&["config", game.name, "--preset", preset]).stdout,
            );
            assert_eq!(
                home.host(&["check", game.name, "--config", "copy.lua"])
                    .expect(0, &[])
                    .stderr,
                ""
            );
        }
    }
}

#[test]
fn the_presets_play_as_they_promise() {
    let home = Home::new();
    let game = |flags: &[&str], script: &str| {
        home.run(flags, &format!("{script}\nreport")).last()["game"].take()
    };
    // Up from the start lies a gap in the maze's rim; to the left, a wall.
    assert_eq!(
        game(&["snake", "--preset=maze"], "36 up")["body"][0],
        json!([10, 18])
    );
    assert_eq!(
        game(&["snake", "--preset=maze"], "200 left")["body"][0],
        json!([1, 2])
    );
    let rush = game(
        &[
            "snake",
            "--preset=rush",
            "--set=start={0,0}",
            "--set=width=60",
            "--set=start_length=30",
        ],
        "240 right",
    );
    assert!(rush["body"][0][0].as_u64() > Some(30), "{rush}");
    let giant = game(&["puyo", "--preset=giant", "--set=sequence=RR"], "300 down");
    assert!(
        giant["best_chain"] == 1 && giant["board"][20].as_str().unwrap().len() == 16,
        "{giant}"
    );
    let solved = game(
        &["puyo", "--preset=puzzle"],
        "100\n1 left\n1\n1 left\n30 down\n1000",
    );
    assert_eq!(
        (&solved["best_chain"], &solved["board"][12]),
        (&json!(5), &json!("......")),
        "{solved}"
    );
}
