use serde_json::json;

use super::{printed, run, shown, steps};
use crate::support::{Home, in_repo};

#[test]
fn after_an_update_come_input_the_games_events_timers_and_the_tick() {
    let text = "
        on('tick', function() print('tick', round.tick()) end)
        after(1 / 60, function() print('timer') end)
        on('step', function(e) print('step', e.x, e.direction) end)
        on('press', function(e) print('press', e.action, e.player, round.held('right')) end)
        on('release', function(e) print('release', round.held('right', 1)) end)
        on('start', function() print('start', round.tick()) end)
        on('start', function() print('second') end)";
    assert_eq!(
        printed(text, "1 right\n1"),
        "start 0 second press right 1 true step 1 right timer tick 1 release false tick 2"
    );
}

#[test]
fn commands_apply_after_all_handlers_and_before_the_report_of_that_tick() {
    let text = "
        on('eat', function(e) game.add_score { points = 10 * e.length } end)
        on('eat', function() round.show('seen', round.report().score) end)";
    let report = run(text, "1 right\n1\n1 right\nreport").last();
    assert_eq!(report["round"]["shown"]["seen"], 1);
    let length = report["game"]["body"].as_array().unwrap().len();
    assert_eq!(report["game"]["score"], 1 + 10 * length);
}

#[test]
fn timers_count_game_time_from_the_start_or_from_now_and_can_be_cancelled() {
    let text = "
        local function note(name) return function() print(name, round.tick()) end end
        local repeating = every(0.05, note('every'))
        after(0, note('soon'))
        after(0.1, function() after(0.05, note('later')) repeating:cancel() end)
        after(0.1, note('never')):cancel()
        after(math.huge, note('never'))";
    assert_eq!(printed(text, "60"), "soon 1 every 3 every 6 later 9");
}

#[test]
fn lines_keep_their_order_their_type_and_go_with_nil() {
    let text = "on('tick', function()
        round.show('seconds', round.seconds()) round.show('gone', 1) round.show('text', 'a\\nb')
        round.show('flag', false) round.show('gone', nil) round.show('whole', 4 / 2)
    end)";
    assert_eq!(
        shown(text, "30").to_string(),
        r#"{"seconds":0.5,"text":"a\\nb","flag":false,"whole":2}"#
    );
}

#[test]
fn the_first_result_counts_and_the_game_gets_no_further_update() {
    let text = "
        after(1, function() round.win('Yes') round.lose('No') end)
        on('tick', function() round.show('last', round.tick()) end)
        on('over', function(e) round.show('over', e.result) game.add_score { points = 7 } end)";
    let report = run(text, &format!("100\n{}report", steps(3))).last();
    assert_eq!(report["tick"], 60);
    assert_eq!(report["game"]["body"][0], json!([0, 0]));
    assert_eq!(report["game"]["score"], 7);
    let round = json!({"result": "win", "text": "Yes", "shown": {"last": 60, "over": "win"}});
    assert_eq!(report["round"], round);
}

#[test]
fn nothing_runs_after_the_game_has_ended_the_round() {
    let text = "wrap = false
        on('tick', function() print('tick') end)
        on('over', function(e) print('over', e.result) end)";
    assert_eq!(printed(text, "1 up\n9"), "tick over nil");
    let report = run(text, "1 up\n9\nreport").last();
    assert_eq!((&report["tick"], report.get("round")), (&json!(10), None));
}

#[test]
fn a_new_round_starts_the_mod_afresh_but_for_what_it_has_saved() {
    let text = "
        local ticks = 0
        on('start', function()
          round.saved.rounds = (round.saved.rounds or 0) + 1
          print(round.saved.rounds, ticks, round.state.mark)
          round.state.mark = true
        end)
        on('tick', function() ticks = ticks + 1 if ticks == 5 then round.lose() end end)
        on('over', round.restart)";
    assert_eq!(printed(text, "7\nrestart"), "1 0 nil 2 0 nil 3 0 nil");
    assert_eq!(run(text, "12\nreport").last()["tick"], 2);
}

#[test]
fn a_module_of_the_first_release_takes_handlers_timers_and_round() {
    let config = "start = {0, 0} speed = 0
        on('press', function(e) round.show('last', e.action) round.set { speed = 60 } end)
        after(0.1, function() round.win(round.report().body[1][1]) end)";
    let game = in_repo("tests/fixtures/v1/snake.wasm");
    let report = Home::new()
        .configured(&game, config, "60 right\nreport")
        .last();
    let head = report["game"]["body"][0][0].as_u64().unwrap();
    assert!(head > 3, "{report}");
    let round = json!({"result": "win", "text": head.to_string(), "shown": {"last": "right"}});
    assert_eq!((&report["tick"], &report["round"]), (&json!(6), &round));
}

#[test]
fn mods_combine_in_the_order_of_their_files_for_each_event() {
    let home = Home::new();
    for name in ["a", "b"] {
        let text = format!(
            "on('tick', function() print('{name} tick') end)
             on('press', function() print('{name} press') end)"
        );
        home.write(&format!("{name}/same.lua"), text);
    }
    let ran = home.run(
        &["snake", "--mod", "b/same.lua", "--mod", "a/same.lua"],
        "1 up",
    );
    assert_eq!(ran.stderr, "b press\na press\nb tick\na tick\n");
}

#[test]
fn a_round_that_a_mod_ends_sets_a_record_in_both_games() {
    let text = "after(0.5, function() round.lose() end)
                on('over', function() game.add_score { points = 7 } end)";
    for game in ["snake", "puyo"] {
        let report = Home::new()
            .configured(game, text, "60\nrestart\nreport")
            .last();
        assert_eq!(report["game"]["best"], 7, "{game}");
    }
}
