//! Files made by the first release of each format. They are never made again: every later release
//! must open them as they are.

use host::game::Game;
use host::round::{Journal, Round};
use host_core::config;
use serde_json::json;

use crate::support::{Home, in_repo};

const FRAME: &str = "5b9d1cb4f99a6cf5";

fn fixture(name: &str) -> String {
    in_repo(&format!("tests/fixtures/v1/{name}"))
}

#[test]
fn a_version_1_module_plays_with_its_config_and_script() {
    let report = Home::new()
        .host(&[
            "run",
            &fixture("snake.wasm"),
            "--script",
            &fixture("script.txt"),
        ])
        .last();
    assert_eq!(
        (&report["frame"], &report["game"]["score"]),
        (&json!(FRAME), &json!(2))
    );
}

#[test]
fn a_version_1_replay_verifies() {
    assert_eq!(
        Home::new()
            .host(&["replay", &fixture("snake.replay"), "--verify"])
            .last()["frame"],
        FRAME
    );
}

#[test]
fn a_version_1_save_still_holds_the_record_for_its_config() {
    let save =
        host::storage::save_file::decode(&std::fs::read(fixture("snake.save")).unwrap()).unwrap();
    let program = Game::open(fixture("snake.wasm").as_ref())
        .unwrap()
        .compile()
        .unwrap();
    let path = fixture("snake.lua");
    let file = config::File::required(path.clone().into(), std::fs::read(path));
    let config = crate::support::load_config(&*program, file).config.unwrap();
    let journal = Journal::new(0, save, vec![config.overrides]);
    let report = Round::start(program, journal, None)
        .unwrap()
        .report()
        .unwrap();
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&report).unwrap()["best"],
        2
    );
}

#[test]
fn a_version_1_replay_with_rules_and_rewinds_verifies_and_its_script_plays_the_same() {
    let home = Home::new();
    let verified = home
        .host(&["replay", &fixture("puyo.replay"), "--verify"])
        .last();
    assert_eq!(verified["frame"], "4cd1967153d71fed");
    assert_eq!(verified["game"]["score"], 2374);

    let config = fixture("puyo.lua");
    let script = fixture("puyo-script.txt");
    let played = home
        .host(&[
            "run", "puyo", "--seed=7", "--config", &config, "--script", &script,
        ])
        .last();
    for field in ["score", "placed", "board"] {
        assert_eq!(played["game"][field], verified["game"][field], "{field}");
    }
}
