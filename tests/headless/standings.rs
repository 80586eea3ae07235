//! What the host learns of a game for its library and its results.

use std::fs;

use host::game::Game;
use host_core::guest::{Side, Standing};

use crate::support::in_process::{Launch, compile, compile_module, runner};
use crate::support::module::{Module, SHOW_TICKS};
use crate::support::{Home, root};

/// A module whose `ph_standing` does `first`, and then replies with `json`.
fn telling(json: &'static str, first: &str) -> Module {
    let reply = format!("(call $reply (i32.const 16) (i32.const {}))", json.len());
    Module {
        text: json,
        items: format!(r#"(func (export "ph_standing") {first} {reply})"#),
        ..Module::updating(SHOW_TICKS)
    }
}

fn check(module: &Module) -> crate::support::Ran {
    Home::new()
        .write("a.wasm", module.wasm())
        .host(&["check", "a.wasm"])
}

#[test]
fn the_shipped_games_name_themselves() {
    for (game, title) in [("puyo", "Puyo"), ("snake", "Snake")] {
        let program = compile(game);
        let declared = program.declaration();
        assert_eq!(program.warning(), None);
        assert_eq!(declared.title.as_deref(), Some(title));
        assert_eq!(declared.author.as_deref(), Some("Pixelhost"));
        assert_eq!(declared.id, Some(format!("pixelhost.{game}")));
        for setting in &declared.settings {
            assert!(setting.group.is_some(), "{}", setting.name);
            assert!(!setting.doc.contains('`'), "{}", setting.name);
        }
    }
}

#[test]
fn the_computer_beats_a_person_who_only_drops() {
    let mut runner = runner("puyo", "mode = 'cpu'", 0);
    assert_eq!(runner.player().round_mut().standing().winner, None);
    runner.play_line("1500 down").unwrap();
    let round = runner.player().round_mut();
    let report = round.report().unwrap();
    let person = Side {
        player: Some(0),
        score: report["score"].as_i64(),
    };
    let computer = Side {
        player: None,
        score: report["rival"]["score"].as_i64(),
    };
    assert_eq!(round.standing().sides, [person, computer]);
    assert_eq!(round.standing().winner, Some(1));
}

#[test]
fn in_a_game_of_the_first_release_one_person_has_the_reports_score() {
    let module = fs::read(root().join("tests/fixtures/v1/snake.wasm")).unwrap();
    let program = Game::in_memory("old", module).compile().unwrap();
    let config = "speed = 0 start = {0, 0} foods = {{1, 0}}";
    let mut runner = Launch::new(program, config).runner();
    runner.play_line("1 right").unwrap();
    let standing = runner.player().round_mut().standing();
    assert_eq!(standing, Standing::alone(Some(1)));
}

#[test]
fn a_malformed_standing_stops_the_round() {
    let module = telling(r#"{"sides": [{}], "winner": 3}"#, "");
    let mut session = Launch::new(compile_module(&module), "").session();
    assert_eq!(session.round_mut().standing(), Standing::alone(None));
    let fault = session.round().require_no_fault().unwrap_err();
    assert!(fault.to_string().contains("its winner is 3"), "{fault}");
}

#[test]
fn check_finds_a_standing_that_is_wrong_or_changes_the_game() {
    let sound = r#"{"sides": [{"player": 0}]}"#;
    check(&telling(sound, "")).expect(0, &[]);
    check(&telling("{}", "")).expect(1, &["standing is malformed", "`sides`"]);
    for (first, said) in [
        (
            "(global.set $ticks (i32.add (global.get $ticks) (i32.const 1)))",
            "not deterministic",
        ),
        ("(loop $again (br $again))", "`ph_standing`: it ran out"),
        (
            "(call $reply (i32.const 0) (i32.const 5000))",
            "limit of 4 KiB",
        ),
        (
            "(drop (call $save_max (i32.const 16) (i32.const 3) (i64.const 1)))",
            "`save_max` is closed here",
        ),
    ] {
        check(&telling(sound, first)).expect(1, &[said]);
    }
}

#[test]
fn check_finds_a_standing_that_depends_on_how_often_it_is_asked() {
    // The score's digit flips between 0 and 1.
    let flip = "(i32.store8 (i32.const 37) (i32.xor (i32.load8_u (i32.const 37)) (i32.const 1)))";
    let module = telling(r#"{"sides": [{"score": 0}]}"#, flip);
    check(&module).expect(1, &["not deterministic"]);
}

#[test]
fn a_released_module_may_hold_anything_under_the_later_names() {
    let declaration = r#"{"id": "My Game/2", "title": 3, "settings": [
        {"name": "n", "type": "boolean", "default": true, "group": 1, "when": "never"}]}"#;
    let raise = r#"(import "pixelhost" "raise" (func (param i32 i32 i32)))"#;
    for imports in ["", raise] {
        let module = Module {
            declaration: declaration.into(),
            imports,
            ..Module::default()
        };
        Home::new()
            .write("a.wasm", module.wasm())
            .run(&["a.wasm", "--set=n=false"], "9\nreport")
            .expect(
                0,
                &["without its id", "without the title, labels and marks"],
            );
    }
}
