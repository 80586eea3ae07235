//! Records, typed rules, events and commands, from a game's source through to Lua.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::{Value, json};
use wasmparser::{Parser, Payload};

use crate::support::{Home, in_repo};
use crate::{build, edit, scaffold};

const SHOOTER: &str = "shooter.wasm";
/// Two ticks, a shot at the middle foe of the first wave, and time for it to arrive.
const SHOOT: &str = "2\n1 fire\n60\n";

/// Built once, since all builds share cargo's folder.
static SHOOTER_MODULE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let home = Home::new();
    build(&home, &in_repo("sdk/examples/shooter"), SHOOTER);
    home.read(SHOOTER)
});

fn home_with_shooter() -> Home {
    let home = Home::new();
    home.write(SHOOTER, &*SHOOTER_MODULE);
    home
}

/// The game's report after the script.
#[track_caller]
fn play(home: &Home, config: &str, script: &str) -> Value {
    let ran = home.configured(SHOOTER, config, &format!("{script}\nreport"));
    assert_eq!(ran.stderr, "");
    ran.last()["game"].take()
}

fn positions(game: &Value) -> Value {
    let foes = game["foes"].as_array().unwrap();
    foes.iter().map(|foe| foe["at"].clone()).collect()
}

fn imports(module: &[u8]) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::ImportSection(section) = payload.unwrap() {
            for import in section.into_imports() {
                names.insert(import.unwrap().name);
            }
        }
    }
    names
}

#[test]
fn a_config_gives_records_by_name_or_by_position() {
    let home = home_with_shooter();
    let config = r##"
        speed = 0
        foes = {
          { at = { x = 10, y = 20 } },
          { { 30, 40 }, "hunter", 5, "#F80" },
        }"##;
    let foes = json!([
        {"at": [10, 20], "health": 1, "color": 0x4CD964},
        {"at": [30, 40], "health": 5, "color": 0xFF8800},
    ]);
    assert_eq!(play(&home, config, "1")["foes"], foes);

    home.configured(SHOOTER, "foes = { { at = { 1, 2 }, health = 10 } }", "1")
        .expect(2, &["health", "from 1 to 9"]);
}

#[test]
fn a_rule_steers_one_foe_and_leaves_the_others_to_the_game() {
    let home = home_with_shooter();
    let unsteered = json!([[60, 30], [160, 50], [260, 30]]);
    assert_eq!(positions(&play(&home, "", "20")), unsteered);

    let config = "
        function heading(foe, ship)
          if foe.id == 1 and foe.x < ship.x then return { x = 1 } end
          return default()
        end";
    let steered = json!([[70, 20], [160, 50], [260, 30]]);
    assert_eq!(positions(&play(&home, config, "20")), steered);
}

#[test]
fn a_rule_builds_on_the_games_own_answer() {
    let home = home_with_shooter();
    assert_eq!(play(&home, "", SHOOT)["score"], 10);
    let doubled = "function points() return 2 * default() end";
    assert_eq!(play(&home, doubled, SHOOT)["score"], 20);
}

#[test]
fn a_fresh_rule_is_asked_the_same_question_again() {
    let home = Home::new();
    // The rule has no arguments, so only a fresh one can give two answers.
    scaffold(&home, "gusty");
    let source = "gusty/src/lib.rs";
    edit(
        &home,
        source,
        "speed: rule(score)",
        "#[fresh] speed: rule()",
    );
    edit(&home, source, "#[example = \"80 + 20 * score\"]", "");
    edit(&home, source, "speed(self.score)", "speed()");
    build(&home, "gusty", "gusty.wasm");
    let config = "
        local asked = 0
        function speed()
          asked = asked + 1
          return asked == 1 and 0 or 120
        end";
    let report = home.configured("gusty.wasm", config, "121\nreport").last();
    assert_eq!(report["game"]["score"], 1);
}

#[test]
fn a_round_with_fresh_rules_and_a_mod_rewinds_and_replays_without_its_lua() {
    let home = home_with_shooter();
    let config = r#"
        function heading(foe) return { x = math.sin(foe.age / 9 + foe.id), y = 0.3 } end
        function speed(foe) return 1 + foe.age / 77 end
        function fires(foe) return foe.age % 50 == foe.id end
        lives = 0
        every(1, function() game.add_foes { foes = { { at = { 9, 9 } } } } end)"#;
    let straight = play(&home, config, "300");
    assert_eq!(straight["foes"].as_array().unwrap().len(), 3 + 5);

    let arguments = [SHOOTER, "--config", "game.lua", "--record", "round.replay"];
    let rewound = home.run(&arguments, "250\nrewind 130\n180\nreport").last();
    assert_eq!(rewound["game"], straight);

    std::fs::remove_file(home.path("game.lua")).unwrap();
    let replayed = home.host(&["replay", "round.replay", "--verify"]).last();
    assert_eq!(replayed["game"], straight);
}

#[test]
fn a_mod_hears_events_and_gives_commands_with_records_in_them() {
    let home = home_with_shooter();
    let config = r#"
        speed = 0
        on("kill", function(e)
          local at = { x = e.foe.id * 10, y = e.score }
          game.add_foes { foes = { { at = at, kind = e.foe.kind, health = 7, color = "navy" } } }
        end)"#;
    let game = play(&home, config, SHOOT);
    let revenge = json!({"at": [20, 10], "health": 7, "color": 0x000080});
    assert_eq!(game["foes"][2], revenge);

    assert_eq!(play(&home, "", "65")["shots"], 3);
    let peace = "every(0, function() game.clear_shots() end)";
    assert_eq!(play(&home, peace, "65")["shots"], 0);
}

#[test]
fn the_shooter_passes_the_hosts_check() {
    home_with_shooter().host(&["check", SHOOTER]).expect(0, &[]);
}

#[test]
fn a_new_game_imports_nothing_for_mods_and_yet_has_one() {
    let home = Home::new();
    scaffold(&home, "plain");
    build(&home, "plain", "plain.wasm");
    let module = home.read("plain.wasm");
    let released = ["frame", "refuse", "reply", "rule", "say", "setting", "tone"];
    assert!(imports(&module).is_subset(&released.into()));

    let race = ["plain.wasm", "--mod", "race"];
    let lost = home.run(&race, "1300 left\nreport").last();
    assert_eq!(lost["round"]["result"], "lose");
    let wide = [&race[..], &["--set", "paddle=320"]].concat();
    let won = home.run(&wide, "1300\nreport").last();
    assert_eq!(won["round"]["result"], "win");
}
