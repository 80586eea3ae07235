//! What a game declares for the menu, the records and the results.

use sdk::prelude::*;
use sdk::{Harness, Side, Standing};
use serde_json::{Value, json};

sdk::types! { enum Foe { #[label = "Vampire"] Bat, Rat } }

sdk::settings! {
    enum Mode { Calm, #[label = "Wild \"and\" fast"] Wild, Mad }

    struct Settings {
        #[mode]
        mode: Mode = Calm;
        #[group = "Foes"]
        #[label = "Kind of foe"]
        foe: Foe = Rat;
        #[when(mode = Wild | Mode::Mad, foe = Bat)]
        #[when(flies = true)]
        #[with_mods]
        leap: rule() -> u8 = 1, 0..=9;
        flies: bool = true;
        #[group = "Handling"]
        #[handling]
        delay: u8 = 1, 0..=9;
    }
}
sdk::actions! { enum Action { #[label = "Hop"] Jump = ["Space"], Duck = ["Down"] } }

struct Probe {
    fingerprint: u64,
}

impl Game for Probe {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        let fingerprint = cx.fingerprint();
        Self { fingerprint }
    }
    fn update(&mut self, _: &mut Context<Self>) {}
    fn draw(&self, _: &Settings, _: &mut Screen) {}
    fn settings_changed(&mut self, _: &Settings, cx: &mut Context<Self>) {
        self.fingerprint = cx.fingerprint();
    }
}

/// One member of each setting.
fn declared(member: &str) -> Value {
    let json = <Settings as sdk::Settings>::declare();
    let settings: Vec<Value> = serde_json::from_str(&json).unwrap();
    Value::from_iter(settings.iter().map(|setting| setting[member].clone()))
}

#[test]
fn a_group_runs_until_the_next() {
    let groups = json!([null, "Foes", "Foes", "Foes", "Handling"]);
    assert_eq!(declared("group"), groups);
}

#[test]
fn labels_and_marks_reach_the_declaration() {
    assert_eq!(declared("label")[1], "Kind of foe");
    let choice_labels = declared("choice_labels");
    assert_eq!(choice_labels[0], json!({"wild": "Wild \"and\" fast"}));
    assert_eq!(choice_labels[1], json!({"bat": "Vampire"}));
    assert_eq!(declared("mode"), json!([true, null, null, null, null]));
    assert_eq!(declared("with_mods"), json!([null, null, true, null, null]));
    assert_eq!(declared("handling"), json!([null, null, null, null, true]));
    let when = json!({"mode": ["wild", "mad"], "foe": ["bat"], "flies": [true]});
    assert_eq!(declared("when"), json!([null, null, when, null, null]));

    let members = format!("{{{}}}", <Action as sdk::Actions>::JSON);
    let members: Value = serde_json::from_str(&members).unwrap();
    assert_eq!(members["actions"][0]["label"], "Hop");
    assert_eq!(members["actions"][1]["label"], Value::Null);
}

#[test]
fn the_harness_leaves_handling_and_what_does_not_apply_out_of_the_fingerprint() {
    let mut probe = Harness::<Probe>::with(0, |settings| settings.mode = Mode::Mad);
    let first = probe.game().fingerprint;
    probe
        .set(|settings| settings.delay = 5)
        .rule("leap", |_| 2.0);
    assert_eq!(probe.game().fingerprint, first);

    let with_bats = probe.set(|s| s.foe = Foe::Bat).game().fingerprint;
    assert_ne!(probe.rule("leap", |_| 3.0).game().fingerprint, with_bats);
}

#[test]
fn a_standing_is_empty_unless_the_game_tells_one() {
    assert_eq!(Harness::<Probe>::new().standing().sides(), []);
}

#[test]
fn a_standing_is_spelled_as_the_abi_has_it() {
    let standing = Standing::new()
        .with(Side::computer())
        .with(Side::computer().scoring(-1))
        .with(Side::person(3).scoring(u32::MAX));
    let sides = json!([
        {"player": null, "score": null},
        {"player": null, "score": -1},
        {"player": 3, "score": u32::MAX},
    ]);
    let json: Value = serde_json::from_str(&standing.won_by(2).json()).unwrap();
    assert_eq!(json, json!({"sides": sides, "winner": 2}));
}

#[test]
#[should_panic = "has a side already"]
fn a_player_has_only_one_side() {
    let _ = Standing::new().with(Side::person(1)).with(Side::person(1));
}
