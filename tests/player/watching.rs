//! The replay viewer.

use host_core::declaration::Overrides;
use host_core::format::replay::Writer;
use host_core::guest::ConfigNumber;
use host_core::player::Event;
use host_core::round::{ActionNumber, Entry, Journal, StoredConfig};
use sdk::abi::save::Save;

use crate::rig::{Rig, STEPPER};
use crate::support::in_process::{Launch, compile_module};
use crate::support::module::Module;

/// Two rounds: two steps right in 100 ticks, and then one step in 50.
fn two_rounds() -> Vec<u8> {
    let mut rig = Rig::play("snake", STEPPER);
    rig.tap("Right").frames(50).tap("Right").frames(50);
    rig.tap("R Right").frames(50).quit();
    rig.replay
}

#[test]
fn it_plays_each_round_in_turn_and_takes_no_input() {
    let mut rig = Rig::watch(&two_rounds());
    assert_eq!(rig.tap("D D D").frames(40).head(), 1);
    assert_eq!(rig.frames(60).head(), 2);
    assert_eq!(rig.frames(500).tick(), 50);
    assert_eq!(rig.head(), 1);
    assert_eq!(rig.tap("Enter").frames(70).head(), 2);
}

#[test]
fn it_pauses_steps_and_rewinds_into_the_round_before_and_loses_nothing_by_that() {
    let mut rig = Rig::watch(&two_rounds());
    assert_eq!(rig.frames(111).tap("P Period Period").frames(9).tick(), 12);
    rig.down("Backspace")
        .frames(30)
        .up("Backspace")
        .finish_work();
    assert!((75..100).contains(&rig.tick()), "{}", rig.tick());
    assert_eq!(rig.head(), 2);
    assert_eq!(rig.tap("P").frames(500).tick(), 50);
}

#[test]
fn each_round_plays_in_the_build_that_recorded_it() {
    let coloured = |start| {
        compile_module(&Module {
            start,
            ..Module::default()
        })
    };
    let mut live = Rig::launch(Launch::new(
        coloured("(i32.store (i32.const 0) (i32.const 1))"),
        "",
    ));
    let second = coloured("(i32.store (i32.const 0) (i32.const 2))");
    live.frames(20)
        .tap("R")
        .send(Event::Compiled(Ok(second)))
        .frames(20)
        .quit();

    let pixel = |rig: &mut Rig| rig.player.round_mut().draw().unwrap().pixels[0];
    let mut rig = Rig::watch(&live.replay);
    assert_eq!(pixel(rig.frames(10)), 1);
    assert_eq!(pixel(rig.frames(50)), 2);
    assert_eq!(pixel(rig.tap("R").frames(5)), 1);
}

#[test]
fn it_writes_no_save() {
    let mut live = Rig::play("snake", "speed = 0 start = {0, 0} foods = {{1, 0}}");
    live.tap("Right Up").frames(9).quit();
    assert_ne!(live.save, Save::default());
    assert_eq!(Rig::watch(&live.replay).frames(20).save, Save::default());
}

/// A small replay that has these entries 100,000 times before its only update.
fn crammed(module: &Module, entries: &[Entry]) -> Vec<u8> {
    let mut journal = Journal::new(0, Save::default());
    journal.actions.insert("go".into());
    let large: Overrides = [(
        "unknown".into(),
        host_core::declaration::Value::Text("x".repeat(100_000)),
    )]
    .into();
    journal.configs.push(StoredConfig::new(&large));
    for &entry in entries.repeat(100_000).iter().chain(&[Entry::Ticks(1)]) {
        journal.push(entry);
    }
    let mut writer = Writer::default();
    writer.sync(&journal, &module.wasm().into()).unwrap();
    writer.take_bytes().unwrap()
}

#[test]
fn a_tick_crammed_with_work_is_played_in_slices_and_can_be_quit() {
    let event = "(memory.fill (i32.const 4096) (i32.const 0) (i32.const 500000))";
    let costly_events = Module {
        event,
        ..Module::default()
    };
    let go = ActionNumber(0);
    for replay in [
        crammed(&costly_events, &[Entry::Press(go), Entry::Release(go)]),
        crammed(&Module::default(), &[Entry::Configure(ConfigNumber(0))]),
    ] {
        let mut rig = Rig::watch(&replay);
        assert_eq!(rig.frames(10).tick(), 0);
        assert!(rig.tap("Escape End Enter").player.is_closed());
    }
}
