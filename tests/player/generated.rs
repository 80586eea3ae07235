//! The file that `host config` prints: uncommenting a default changes nothing.

use std::sync::Arc;

use host_core::frame::Size;
use host_core::guest::Program;
use host_core::input::Bindings;
use host_core::player::Event;
use sdk::abi::save::Save;
use serde_json::Value;

use crate::rig::Rig;
use crate::support::in_process::{Launch, compile, compile_module, config_file};
use crate::support::{Home, awkward, load_config};

struct Generated {
    program: Arc<Program>,
    text: String,
}

fn shipped(game: &str) -> Generated {
    Generated {
        program: compile(game),
        text: Home::new().host(&["config", game]).expect(0, &[]).stdout,
    }
}

fn fixtures() -> [Generated; 2] {
    [awkward::module(), awkward::namesake()].map(|module| {
        let home = Home::new();
        home.write("a.wasm", module.wasm());
        Generated {
            program: compile_module(&module),
            text: home.host(&["config", "a.wasm"]).expect(0, &[]).stdout,
        }
    })
}

/// The file with each default uncommented alone, and then with all of them.
fn uncommented(text: &str) -> Vec<(&str, String)> {
    let mut files = Vec::new();
    for (offset, dashes) in text.match_indices("\n-- ") {
        let (before, after) = (&text[..offset], &text[offset + dashes.len()..]);
        let line = after.lines().next().unwrap();
        files.push((line, format!("{before}\n{after}")));
    }
    assert!(files.len() > 10);
    files.push(("all lines", text.replace("\n-- ", "\n")));
    files
}

#[derive(Debug, PartialEq)]
struct Outcome {
    report: Value,
    /// The shipped games keep their records under the fingerprint.
    save: Save,
    bindings: Bindings,
    warnings: Vec<String>,
}

fn outcome(program: &Arc<Program>, seed: u64, config: &str) -> Outcome {
    let loaded = load_config(&**program, config_file(config));
    let mut rig = Rig::launch(Launch {
        seed,
        ..Launch::new(program.clone(), config)
    });
    // Without a window, nothing is painted.
    rig.send(Event::Resized(Size::default()));
    rig.down("Down").frames(900);
    Outcome {
        report: rig.report(),
        save: rig.save,
        bindings: loaded.config.unwrap().bindings,
        warnings: loaded.diagnostics.iter().map(ToString::to_string).collect(),
    }
}

fn assert_defaults_change_nothing(Generated { program, text }: &Generated, seed: u64) -> Outcome {
    let wanted = outcome(program, seed, "");
    assert_eq!(outcome(program, seed, text), wanted);
    for (line, config) in uncommented(text) {
        assert_eq!(outcome(program, seed, &config), wanted, "{line}");
    }
    wanted
}

#[test]
fn no_default_of_a_shipped_game_changes_the_play_the_keys_the_warnings_or_the_records() {
    for game in ["puyo", "snake"] {
        let generated = shipped(game);
        let sets_a_record =
            |&seed: &u64| outcome(&generated.program, seed, "").save != Save::default();
        let seed = (0..1000).find(sets_a_record).unwrap();
        assert_defaults_change_nothing(&generated, seed);
    }
}

#[test]
fn no_default_of_an_awkward_game_changes_the_keys_the_warnings_or_the_fingerprint() {
    let [awkward, namesake] = fixtures();
    assert_eq!(
        assert_defaults_change_nothing(&awkward, 0).warnings.len(),
        1
    );
    assert_defaults_change_nothing(&namesake, 0);
}

#[test]
fn no_default_changes_the_fingerprint_of_a_file_that_has_a_rule_and_a_handler() {
    let [Generated { program, text }, _] = fixtures();
    let code = "bonus = function() return 1 end\non('tick', function() end)";
    let text = text.replace("-- bonus = nil", code);
    let wanted = outcome(&program, 0, &text);
    for (line, config) in uncommented(&text) {
        assert_eq!(
            outcome(&program, 0, &config).report,
            wanted.report,
            "{line}"
        );
    }
}

#[test]
fn puyos_speed_still_rises_with_every_default_uncommented() {
    let home = Home::new();
    let play = |config: &str| {
        home.write("game.lua", config);
        let flags = ["puyo", "--config=game.lua", "--set=level_pairs=1"];
        home.run(&flags, "600\nreport").last()
    };
    let all_defaults = shipped("puyo").text.replace("\n-- ", "\n");
    assert_eq!(play(&all_defaults), play(""));
    assert_ne!(play("speed = 2"), play(""));
}

#[test]
fn saving_with_the_defaults_uncommented_announces_no_change() {
    let [awkward, _] = fixtures();
    for Generated { program, text } in [shipped("puyo"), shipped("snake"), awkward] {
        let printed_after_saving = |config: &str| {
            let mut rig = Rig::launch(Launch::new(program.clone(), ""));
            rig.frames(5).save_config(config).frames(5);
            rig.printed
        };
        assert_eq!(
            printed_after_saving(&text.replace("\n-- ", "\n")),
            printed_after_saving(&text)
        );
    }
}
