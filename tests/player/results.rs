//! The results card, and the ten best rounds.

use host_core::config::File;
use host_core::format::replay::{self, Replay};
use host_core::frame::{Frame, Size};
use host_core::player::Event;
use host_core::results::{BestRound, Date, Notes, tables};
use host_core::shell::Card;
use sdk::abi::save::best_score_key;

use crate::rig::Rig;
use crate::support::in_process::{Launch, compile, compile_module, config_file};
use crate::support::module::Module;

/// A snake that scores 1 with each Right, and dies with Up.
const BUFFET: &str = "speed = 0 width = 40 start = {0, 0}
    local row = {} for x = 1, 30 do row[x] = {x, 0} end foods = row";
/// Until the card shows, in frames.
pub const CARD_DELAY: u32 = 92;

/// Its heading, rows and remark, a line each.
pub fn card_text(rig: &mut Rig) -> String {
    let Card {
        heading,
        rows,
        remark,
        ..
    } = rig.frames(CARD_DELAY).player.results_card().unwrap();
    let mut lines = vec![heading];
    lines.extend(
        rows.iter()
            .map(|row| format!("{} {}", row.label, row.value)),
    );
    lines.push(remark);
    lines.join("\n").trim_end().into()
}

fn snake(config: &str) -> Launch {
    Launch::new(compile("snake"), &format!("{BUFFET} {config}"))
}

fn eat(rig: &mut Rig, bites: u32) -> &mut Rig {
    for _ in 0..bites {
        rig.tap("Right").frames(4);
    }
    rig
}

fn finish(rig: &mut Rig, bites: u32) -> &mut Rig {
    eat(rig, bites).tap("Up").frames(4);
    assert!(rig.player.round().over().is_some());
    rig
}

fn restart(rig: &mut Rig) -> &mut Rig {
    rig.tap("R").frames(1)
}

fn rewind_to_score(rig: &mut Rig, score: u32) -> &mut Rig {
    rig.down("Backspace").frames(1);
    while rig.report()["score"] != score {
        rig.frames(1);
    }
    rig.up("Backspace").frames(1)
}

fn best_rounds(rig: &Rig) -> Vec<BestRound> {
    rig.best.iter().map(|(best, _)| best.clone()).collect()
}

/// Of each table.
fn scores(rig: &Rig) -> Vec<Vec<i64>> {
    let all = best_rounds(rig);
    let scores_of = |table: Vec<&BestRound>| table.iter().map(|best| best.score).collect();
    tables(&all).into_values().map(scores_of).collect()
}

/// It ends at the first press of Space with the score 7, and keeps no record. A does nothing.
fn plain_game(members: &str) -> Module {
    Module {
        declaration: format!(
            r#"{{{members}
            "settings": [{{"name": "wall_count", "type": "integer", "min": 0, "max": 9, "default": 1}}],
            "actions": [{{"name": "stop", "keys": [["Space"]]}}, {{"name": "a", "keys": [["A"]]}}]}}"#
        ),
        text: r#"{"score": 7}"#,
        items: r#"(func (export "ph_report") (call $reply (i32.const 16) (i32.const 12)))"#.into(),
        event: "(if (i32.and (i32.eq (local.get $kind) (i32.const 1)) (i32.eqz (local.get $a)))
                    (then (i32.store (i32.const 8) (i32.const 1))))",
        update: "(return (i32.load (i32.const 8)))".into(),
        ..Module::default()
    }
}

fn play_plain_game() -> Rig {
    Rig::launch(Launch::new(compile_module(&plain_game("")), ""))
}

#[test]
fn the_card_follows_the_games_own_ending_and_a_rewind_takes_it_away() {
    let mut rig = Rig::launch(snake(""));
    finish(&mut rig, 3).frames(60);
    assert_eq!(rig.player.results_card(), None);
    assert_eq!(
        card_text(&mut rig),
        "Round over\nScore 3\nNew record 3\n1st of the ten best"
    );
    rig.down("Backspace").frames(1);
    assert_eq!(rig.player.results_card(), None);
    rig.up("Backspace").frames(CARD_DELAY);
    assert_eq!(rig.player.results_card(), None);
}

#[test]
fn the_card_names_the_keys_that_are_bound() {
    let prompts = |config| {
        let mut rig = Rig::launch(snake(config));
        let card = finish(&mut rig, 1).frames(CARD_DELAY).player.results_card();
        Vec::from_iter(
            card.unwrap()
                .prompts
                .iter()
                .map(|prompt| prompt.caps.concat()),
        )
    };
    assert_eq!(prompts(""), ["Enter", "Backspace", "Escape"]);
    let rebound = "keys.left = 'Enter' host.keys.restart = 'N' host.keys.rewind = {}";
    assert_eq!(prompts(rebound), ["N", "Escape"]);
}

#[test]
fn with_a_pad_the_card_names_its_buttons_too() {
    let mut rig = Rig::launch(snake("host.pad.rewind = 'West'"));
    finish(rig.plug(0, "red"), 1).frames(CARD_DELAY);
    let prompts = rig.player.results_card().unwrap().prompts;
    assert_eq!(
        Vec::from_iter(prompts.iter().map(|prompt| prompt.caps.join(" "))),
        ["Enter South", "Backspace West", "Escape Start"]
    );
}

#[test]
fn the_card_grows_with_the_stage_and_no_stage_is_too_small_for_it() {
    let mut rig = Rig::launch(snake(""));
    finish(&mut rig, 1).frames(CARD_DELAY);
    let mut card = rig.player.results_card().unwrap();
    let painted = |card: &Card, width, height| {
        let mut stage = Frame::black(Size { width, height });
        card.paint(&mut stage);
        stage.pixels.iter().filter(|&&pixel| pixel != 0).count()
    };
    assert!(painted(&card, 320, 240) < painted(&card, 640, 430));
    assert!(3 * painted(&card, 640, 430) < painted(&card, 1920, 1000));
    card.text = "A mod's long words. ".repeat(10);
    card.rows[0].value = i64::MIN.to_string();
    for (width, height) in [(0, 0), (1, 1), (9, 900), (900, 9), (60, 60), (200, 150)] {
        painted(&card, width, height);
    }
}

#[test]
fn ten_rounds_are_kept_and_of_equal_scores_the_earlier_ranks_higher() {
    let mut rig = Rig::launch(snake(""));
    for (minute, bites) in (0..).zip([4, 9, 2, 7, 3, 8, 6, 10, 5, 11]) {
        restart(rig.send(Event::Date(Date(minute * 60_000))));
        finish(&mut rig, bites);
    }
    restart(rig.send(Event::Date(Date(600_000))));
    assert_eq!(
        card_text(finish(&mut rig, 2)),
        "Round over\nScore 2\nRecord 11\nNot among the ten best"
    );
    assert_eq!(rig.best.len(), 10);
    assert!(card_text(finish(restart(&mut rig), 11)).ends_with("\nRecord 11\n2nd of the ten best"));
    assert_eq!(scores(&rig), [[11, 11, 10, 9, 8, 7, 6, 5, 4, 3]]);
}

#[test]
fn a_best_rounds_replay_tells_of_itself_and_plays_to_its_score() {
    let mut rig = Rig::launch(snake("wrap = false"));
    finish(rig.send(Event::Date(Date(1234))), 3);
    let (best, file) = rig.best.pop().unwrap();
    assert_eq!(replay::read_best(&file).unwrap().1, best);
    assert_eq!(
        (best.date, best.was_rewound, best.was_slowed),
        (Date(1234), false, false)
    );
    assert!(best.description.contains("Columns: 40"), "{best:?}");
    assert!(Replay::parse(&file).unwrap().is_complete);
    let mut watched = Rig::watch(&file);
    assert_eq!(watched.frames(60).report()["score"], 3);
    assert_eq!(watched.report()["over"], true);
}

#[test]
fn a_round_that_is_rewound_and_finished_again_has_one_place_for_its_best_finish() {
    let mut rig = Rig::launch(snake(""));
    finish(&mut rig, 3);
    finish(rewind_to_score(&mut rig, 2), 3);
    assert!(card_text(&mut rig).ends_with("New record 5\n1st of the ten best (rewound)"));
    finish(rewind_to_score(&mut rig, 1), 1);
    assert_eq!(
        card_text(&mut rig),
        "Round over\nScore 2\nRecord 5\nYour earlier 5 stays 1st of the ten best"
    );
    assert_eq!(scores(&rig), [[5]]);
    assert_eq!(rig.best.len(), 2);
}

#[test]
fn marks_outlast_a_rebuild_and_a_resume() {
    type Deed = fn(&mut Rig) -> &mut Rig;
    let deeds: [(Deed, _); 4] = [
        (|rig| rig, (false, false)),
        (|rig| rewind_to_score(eat(rig, 1), 2), (true, false)),
        (|rig| rig.tap("P Period P"), (false, true)),
        (
            |rig| {
                rig.save_config(&format!("{BUFFET} host.speed = 0.5"))
                    .frames(9)
            },
            (false, true),
        ),
    ];
    for (deed, marks) in deeds {
        let mut rig = Rig::launch(snake(""));
        deed(eat(&mut rig, 2)).save_config(BUFFET);
        rig.send(Event::Compiled(Ok(compile("snake"))))
            .finish_work();
        let mut resumed = Rig::resume(snake(""), &rig.quit().latest_kept());
        resumed.finish_work();
        finish(resumed.tap("P"), 1);
        let (best, _) = &resumed.best[0];
        assert_eq!(
            (best.score, (best.was_rewound, best.was_slowed)),
            (3, marks)
        );
    }
}

#[test]
fn resuming_a_finished_round_shows_its_card_and_adds_no_copy() {
    let mut rig = Rig::launch(snake(""));
    finish(&mut rig, 3).quit();
    let mut launch = snake("");
    launch.save = rig.save.clone();
    let mut resumed = Rig::resume(launch, &rig.latest_kept());
    resumed.finish_work();
    // A driver stores a finish once, however often it is asked to.
    assert_eq!(best_rounds(&resumed), best_rounds(&rig));
    assert!(card_text(&mut resumed).ends_with("1st of the ten best"));
}

#[test]
fn a_change_of_rules_counts_against_a_round_only_once_it_has_begun() {
    let mut rig = Rig::launch(snake(""));
    let taller = format!("{BUFFET} height = 30");
    finish(rig.frames(5).save_config(&taller), 2);
    assert!(rig.best[0].0.description.contains("Rows: 30"));

    eat(restart(&mut rig), 1)
        .save_config(BUFFET)
        .save_config(&taller);
    assert_eq!(
        card_text(finish(&mut rig, 5)),
        "Round over\nScore 6\nNot ranked: the rules changed"
    );
    assert_eq!(rig.report()["best"], serde_json::Value::Null);

    finish(restart(rig.save_config(BUFFET)), 1).save_config(&taller);
    assert!(card_text(&mut rig).ends_with("New record 1\n1st of the ten best"));
    assert_eq!(scores(&rig).len(), 2);
}

#[test]
fn in_a_game_that_keeps_no_record_the_first_press_begins_the_round_and_the_table_has_the_record() {
    let mut rig = play_plain_game();
    rig.frames(5).save_config("wall_count = 2").tap("Space");
    assert!(card_text(&mut rig).ends_with("Score 7\nNew record 7\n1st of the ten best"));
    assert_eq!(rig.best[0].0.description, "Wall count: 2");

    rig.send(Event::Date(Date(1)));
    assert!(card_text(restart(&mut rig).tap("Space")).ends_with("\nRecord 7\n2nd of the ten best"));
    restart(&mut rig).tap("A").frames(5).save_config("");
    assert!(card_text(rig.tap("Space")).ends_with("the rules changed"));
}

#[test]
fn the_record_of_an_older_save_is_the_one_on_the_card() {
    let mut first = Rig::launch(snake(""));
    let key = best_score_key(finish(&mut first, 1).best[0].0.rules.0);
    let mut launch = snake("");
    launch.save.records.insert(key, 25);
    let mut rig = Rig::launch(launch);
    assert_eq!(
        card_text(finish(&mut rig, 3)),
        "Round over\nScore 3\nRecord 25\n1st among rounds with a replay"
    );
    assert_eq!(rig.report()["best"], 25);
}

#[test]
fn a_mods_ending_has_its_card_at_once_and_a_table_of_its_own() {
    let mut launch = snake("");
    let text =
        "on('tick', function() if round.report().score == 2 then round.win('Well fed') end end)";
    launch.layers.files = vec![config_file(BUFFET), File::preset("diet", text)];
    let mut rig = Rig::launch(launch);
    let card = eat(&mut rig, 2).player.results_card().unwrap();
    assert_eq!((&*card.heading, &*card.text), ("You win", "Well fed"));
    let (best, _) = &rig.best[0];
    assert_eq!((best.score, &best.mods[..]), (2, &["diet".to_string()][..]));
    assert!(best.description.starts_with("Mod diet; "), "{best:?}");
}

#[test]
fn a_round_from_somebody_elses_replay_is_not_ranked() {
    let mut rig = Rig::launch(snake(""));
    let mut kept = eat(&mut rig, 5).quit().latest_kept();
    kept.rounds[0].journal.notes = Notes::borrowed();
    let mut rig = Rig::resume(snake(""), &kept);
    rig.finish_work();
    assert!(card_text(finish(rig.tap("P"), 1)).ends_with("Not ranked: from a replay"));
    assert!(rig.best.is_empty() && rig.save.records.is_empty());
}

#[test]
fn a_finished_round_from_before_there_were_notes_keeps_its_mods_when_resumed() {
    let with_mod = || {
        let mut launch = snake("");
        launch
            .layers
            .files
            .push(File::preset("tall", "height = 30"));
        launch
    };
    let mut kept = finish(&mut Rig::launch(with_mod()), 2).quit().latest_kept();
    kept.rounds[0].journal.notes = Notes::default();
    let mut rig = Rig::resume(with_mod(), &kept);
    rig.finish_work();
    assert_eq!(rig.best[0].0.mods, ["tall"]);
    assert_eq!(rig.latest_kept().rounds[0].journal.notes.mods, ["tall"]);
}

#[test]
fn a_kept_round_has_its_last_score_and_the_date_of_its_last_play() {
    let mut rig = Rig::launch(snake(""));
    eat(&mut rig, 1).send(Event::Date(Date(120_000)));
    eat(&mut rig, 2).tap("P").send(Event::Date(Date(900_000)));
    let kept = rig.frames(1).quit().latest_kept();
    let notes = &kept.rounds[0].journal.notes;
    assert_eq!((notes.score, notes.date), (Some(3), Some(Date(120_000))));
    // A replay made for passing on says nothing of when it was played.
    let shared = Replay::parse(&rig.replay).unwrap();
    assert_eq!(shared.rounds[0].journal.notes, Notes::default());
}

#[test]
fn the_driver_hears_of_a_new_id_and_of_no_other_rebuild() {
    let mut rig = play_plain_game();
    for members in [
        "",
        r#""id": "a","#,
        r#""id": "a", "title": "A","#,
        r#""id": "b","#,
    ] {
        let build = compile_module(&plain_game(members));
        rig.send(Event::Compiled(Ok(build))).finish_work();
    }
    let ids = Vec::from_iter(rig.owners.iter().map(|owner| owner.id.as_deref()));
    assert_eq!(ids, [Some("a"), Some("b")]);
}

#[test]
fn reading_some_other_record_does_not_excuse_a_change_of_rules() {
    const READ: &str =
        "(drop (call $save_max (i32.const 16) (i32.const 3) (i64.const 0x8000000000000000)))";
    let module = Module {
        start: READ,
        event: READ,
        ..Module::default()
    };
    let mut rig = Rig::launch(Launch::new(compile_module(&module), ""));
    rig.frames(2).save_config("n = 2");
    assert!(!rig.player.round().rules().have_changed);
    rig.tap("Space").frames(2).save_config("n = 3");
    assert!(rig.player.round().rules().have_changed);
}

#[test]
fn a_score_of_zero_is_neither_ranked_nor_a_record() {
    let mut rig = Rig::launch(snake(""));
    assert_eq!(card_text(finish(&mut rig, 0)), "Round over\nScore 0");
    assert!(rig.best.is_empty());
}

#[test]
fn a_score_below_zero_is_ranked() {
    let module = Module {
        text: r#"{"score":-7}"#,
        ..plain_game("")
    };
    let mut rig = Rig::launch(Launch::new(compile_module(&module), ""));
    assert!(card_text(rig.tap("Space")).ends_with("New record -7\n1st of the ten best"));
}

#[test]
fn the_game_under_the_card_has_under_a_fifth_of_its_brightness() {
    let mut stage = Frame::black(Size {
        width: 640,
        height: 480,
    });
    stage.pixels.fill(0xFF_FFFF);
    Card::default().paint(&mut stage);
    let [_, red, green, blue] = stage.pixels[0].to_be_bytes();
    assert!((1..255 / 5).contains(&red) && red == green && red == blue);
}

#[test]
fn the_win_of_a_match_is_in_no_smaller_type_than_that_of_a_round() {
    for (width, height) in [(320, 240), (640, 430), (1920, 1000)] {
        let ink = |heading: &str| {
            let card = Card {
                heading: heading.into(),
                ..Card::default()
            };
            let mut stage = Frame::black(Size { width, height });
            card.paint(&mut stage);
            // Of the card's colours, only the heading's gold has this much red.
            stage
                .pixels
                .iter()
                .filter(|&&pixel| pixel >> 16 > 0xC0)
                .count()
        };
        assert_eq!(
            ink("Player 1 wins the match"),
            ink("Player 1 wins") + ink("the match")
        );
        assert!(ink("the match") > 0);
    }
}
