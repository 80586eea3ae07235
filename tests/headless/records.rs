//! Which settings keep records apart, and the records of builds for which all did.

use std::fs;
use std::sync::Arc;

use host::game::{Game, compile_recorded};
use host_core::format::replay::Replay;
use host_core::guest::Program;
use host_core::input::Input;
use host_core::player::{Request, Session};
use sdk::abi::save::Save;

use crate::support::in_process::{Launch, compile};
use crate::support::module::Module;
use crate::support::{Home, root};

const DECLARATION: &str = r#"{"settings": [
    {"name": "mode", "type": "choice", "choices": ["solo", "duel"], "default": "solo"},
    {"name": "wits", "type": "integer", "min": 0, "max": 9, "default": 1,
     "when": {"mode": ["duel"]}},
    {"name": "hail", "type": "integer", "min": 0, "max": 9, "default": 1,
     "when": {"mode": ["duel"]}, "with_mods": true},
    {"name": "delay", "type": "integer", "min": 0, "max": 9, "default": 1, "handling": true}
]}"#;
const MOD: &str = "on('tick', function() end)";

/// Whether `change` gives another fingerprint on top of `base`.
fn splits(base: &str, change: &str) -> bool {
    let home = Home::new();
    home.write("a.wasm", Module::reporting_fingerprint(DECLARATION).wasm());
    let fingerprint = |config: &str| home.configured("a.wasm", config, "2\nreport").last();
    fingerprint(base)["game"] != fingerprint(&format!("{change}\n{base}"))["game"]
}

#[test]
fn a_setting_counts_only_while_it_applies_and_handling_never_does() {
    assert!(!splits("", "wits, hail, delay = 2, 2, 2"));
    assert!(splits("mode = 'duel'", "wits = 2"));
    assert!(!splits("mode = 'duel'", "delay = 2"));
    assert!(!splits(MOD, "wits, delay = 2, 2"));
    assert!(splits(MOD, "hail = 2"));
    let duelling_mod = "on('start', function() round.set { mode = 'duel' } end)";
    assert!(splits(duelling_mod, "wits = 2"));
}

#[test]
fn a_change_of_handling_keeps_a_round_in_the_running_also_in_rewinds_and_replays() {
    let home = Home::new();
    let script = "60 down\nset repeat_delay=3\nset strength=easy\nset mode=cpu\n60 down\nreport
                  rewind 90\n30 down\n60 down\nreport\nset pop=3\nreport";
    let reports = home.run(&["puyo", "--record=a.replay"], script).reports();
    assert_eq!(reports[0]["game"]["best"], 0);
    assert_eq!(reports[1], reports[0]);
    assert!(reports[2]["game"]["best"].is_null());
    let replayed = home.host(&["replay", "a.replay", "--verify"]).last();
    assert_eq!(replayed, reports[2]);
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(root().join("tests/fixtures").join(name)).unwrap()
}

fn launch(program: Arc<Program>, config: &str, save: &Save) -> Session {
    let launch = Launch {
        save: save.clone(),
        ..Launch::new(program, config)
    };
    launch.session()
}

fn store_writes(session: &mut Session, save: &mut Save) {
    for request in session.take_requests() {
        if let Request::MergeSave(write) = request {
            assert!(save.apply(&write));
        }
    }
}

/// Taps one action until the round is over, and returns the save that this leaves.
fn play_out(program: Arc<Program>, config: &str, action: &str) -> Save {
    let mut actions = program.declaration().action_ids();
    let (action, _) = actions.find(|(_, name)| name == action).unwrap();
    let tap = Input {
        presses: vec![action],
        ..Input::default()
    };
    let mut save = Save::default();
    let mut session = launch(program.clone(), config, &save);
    for _ in 0..3000 {
        session.step(&tap);
    }
    assert!(session.round().over().is_some());
    store_writes(&mut session, &mut save);
    save
}

/// The record that today's build shows. What it writes goes into the save.
fn best(game: &str, config: &str, save: &mut Save) -> i64 {
    let mut session = launch(compile(game), config, save);
    store_writes(&mut session, save);
    session.round_mut().report().unwrap()["best"]
        .as_i64()
        .unwrap()
}

#[test]
fn a_record_of_the_first_puyo_shows_and_then_outlasts_a_change_of_handling() {
    let replay = Replay::parse(&fixture("v1/puyo.replay")).unwrap();
    let old = compile_recorded(replay.rounds[0].source.clone()).unwrap();
    let config = "width = 5 repeat_delay = 3 strength = 'easy' target_points = 9";
    let mut save = play_out(old, config, "down");
    assert_eq!(save.records.len(), 1);
    let record = *save.records.values().next().unwrap();
    assert!(record > 0);

    assert_eq!(best("puyo", "width = 5", &mut save), 0);
    assert_eq!(best("puyo", config, &mut save), record);
    assert_eq!(best("puyo", "width = 5", &mut save), record);
    assert_eq!(
        best("puyo", "width = 5 repeat_delay = 4", &mut save),
        record
    );
    assert_eq!(best("puyo", "repeat_delay = 3", &mut save), 0);
}

#[test]
fn so_does_one_that_is_found_only_under_its_twin_key() {
    let old = Game::in_memory("old", fixture("v1/snake.wasm"));
    let colors = String::from_utf8(fixture("v1/colors.lua")).unwrap();
    let config = format!("{colors}\nwidth = 10 turn_queue = 1");
    let mut save = play_out(old.compile().unwrap(), &config, "right");
    let edited = config.replace("#102030", "#000000");
    assert_eq!(best("snake", &edited, &mut save), 1);
    let other_queue = config.replace("turn_queue = 1", "turn_queue = 5");
    assert_eq!(best("snake", &other_queue, &mut save), 1);
}

#[test]
fn a_former_record_shows_even_if_the_save_has_no_room_to_copy_it() {
    let old = Game::in_memory("old", fixture("v1/snake.wasm"));
    let config = "speed = 0 start = {0, 0} foods = {{1, 0}, {9, 9}} turn_queue = 1";
    let mut save = play_out(old.compile().unwrap(), config, "right");
    save.data.insert("filler".into(), vec![1; 65_536 - 50]);
    let full = save.clone();
    assert_eq!(best("snake", config, &mut save), 1);
    assert_eq!(save, full);
}
