//! Carrying a round over into another build.

use crate::support::Home;
use crate::support::module::{Module, at_tick};

fn integer(name: &str, max: u32, default: u32) -> String {
    format!(
        r#"{{"name": "{name}", "type": "integer", "min": 0, "max": {max}, "default": {default}}}"#
    )
}

/// Leaves the setting with this index on the stack, as an `i32`.
fn read_setting(index: u32) -> String {
    format!(
        "(drop (call $setting (i32.const {index}) (i32.const 8) (i32.const 8)))
         (i32.trunc_f64_u (f64.load (i32.const 8)))"
    )
}

/// Each press of the action with this index adds the setting with that index to its pixel.
fn adder(settings: &[String], actions: &[&str], action: u32, setting: u32) -> Module {
    let actions: Vec<String> = actions
        .iter()
        .map(|name| format!(r#"{{"name": "{name}"}}"#))
        .collect();
    let items = format!(
        "(func $add (param $kind i32) (param $action i32)
            (br_if 0 (i32.ne (local.get $kind) (i32.const 1)))
            (br_if 0 (i32.ne (local.get $action) (i32.const {action})))
            (i32.const 0) {} (i32.load (i32.const 0)) i32.add i32.store)",
        read_setting(setting)
    );
    Module {
        declaration: format!(
            r#"{{"settings": [{}], "actions": [{}]}}"#,
            settings.join(","),
            actions.join(",")
        ),
        items,
        event: "(call $add (local.get $kind) (local.get $a))",
        ..Module::default()
    }
}

/// The frame of an adder whose sum is this.
fn frame_of_sum(sum: u32) -> serde_json::Value {
    let home = Home::new();
    home.write(
        "a.wasm",
        adder(&[integer("n", 999, sum)], &["go"], 0, 0).wasm(),
    );
    home.run(&["a.wasm"], "1 go\nreport").last()["frame"].take()
}

#[test]
fn a_new_build_matches_settings_and_actions_by_name_and_brings_its_own_defaults() {
    let old = adder(
        &[integer("n", 99, 1), integer("lost", 99, 0)],
        &["go", "gone"],
        0,
        0,
    );
    let new = adder(
        &[integer("added", 99, 0), integer("n", 99, 2)],
        &["new", "also", "go"],
        2,
        1,
    );
    let home = Home::new();
    home.write("old.wasm", old.wasm())
        .write("new.wasm", new.wasm());
    let script = "1 go\n1 gone\nset n=10\nset lost=5\n1 go\nload new.wasm\n1 new\nreport";
    let swapped = home.run(&["old.wasm", "--record", "r"], script).last();
    assert_eq!(swapped["frame"], frame_of_sum(2 + 10));
    assert_eq!(home.host(&["replay", "r", "--verify"]).last(), swapped);
}

/// An adder of `n` whose `ph_check` does this if `n` is over 9.
fn picky(objection: &str) -> Module {
    let mut module = adder(
        &[integer("n", 99, 1), integer("other", 99, 0)],
        &["go"],
        0,
        0,
    );
    module.imports = r#"(import "pixelhost" "refuse" (func $refuse (param i32 i32 i32)))"#;
    module.items += &format!(
        r#"(func (export "ph_check") {} (i32.const 9) i32.gt_u (if (then {objection})))"#,
        read_setting(0)
    );
    module
}

#[test]
fn a_new_build_is_not_given_settings_that_it_rejects_and_a_mended_one_gets_them_back() {
    let refuse =
        |index: u32| format!("(call $refuse (i32.const {index}) (i32.const 16) (i32.const 3))");
    // It names the setting, or names another because of it, or crashes on it.
    for objection in [refuse(0), refuse(1), "unreachable".into()] {
        let home = Home::new();
        home.write("lenient.wasm", picky("").wasm())
            .write("picky.wasm", picky(&objection).wasm());
        let play = "1 go\n1\nset n=5\n1 go\n1\nset n=30\n1 go\n1\nload picky.wasm\nreport";
        let flags = ["lenient.wasm", "--set=n=20", "--record", "r"];

        let report = home
            .run(&flags, play)
            .expect(0, &["rejects a value that `n` had"])
            .last();
        assert_eq!(report["frame"], frame_of_sum(1 + 5 + 1), "{objection}");
        assert_eq!(home.host(&["replay", "r", "--verify"]).last(), report);

        let report = home
            .run(&flags, &format!("{play}\nrestart\n1 go\nreport"))
            .last();
        assert_eq!(report["frame"], frame_of_sum(1), "{objection}");

        let report = home
            .run(&flags, &format!("{play}\nload lenient.wasm\nreport"))
            .last();
        assert_eq!(report["frame"], frame_of_sum(20 + 5 + 30), "{objection}");
        assert_eq!(home.host(&["replay", "r", "--verify"]).last(), report);
    }
}

#[test]
fn a_build_that_fails_or_ends_sooner_stops_short_and_a_mended_one_gets_the_whole_round_back() {
    let home = Home::new();
    let chatty = Module::updating("(call $say (i32.const 0) (i32.const 16) (i32.const 3))");
    home.write("good.wasm", Module::default().wasm())
        .write("chatty.wasm", chatty.wasm());
    let script = "500 go\nload bad.wasm\nreport
                  set n=2\nload chatty.wasm\nreport
                  load bad.wasm\n5\nload good.wasm\nreport";
    for (action, said) in [
        ("unreachable", "fails at tick 300"),
        ("(return (i32.const 1))", "over at tick 300"),
    ] {
        home.write("bad.wasm", Module::updating(&at_tick(300, action)).wasm());
        let ran = home.run(&["good.wasm", "--record", "r"], script);
        assert!(
            !ran.stderr.contains("key"),
            "catching up is silent: {}",
            ran.stderr
        );
        let reports = ran.expect(0, &[said]).reports();
        let ticks: Vec<_> = reports
            .iter()
            .map(|report| report["tick"].clone())
            .collect();
        assert_eq!(ticks, [240, 500, 245]);
        assert_eq!(home.host(&["replay", "r", "--verify"]).last()["tick"], 245);
    }
}
