//! A replay's timeline and speeds, slowing a game, and the clip.

use std::rc::Rc;
use std::time::Duration;

use host_core::player::Event;
use host_core::round::Tick;
use host_core::stopwatch::Stopwatch;

use crate::rig::{Rig, STEPPER};
use crate::support::in_process::{Launch, compile_module};
use crate::support::module::Module;

/// Work takes no time, so a frame has room for any number of ticks.
struct FastMachine;

impl Stopwatch for FastMachine {
    fn wall_time(&self) -> Duration {
        Duration::ZERO
    }
}

/// Twenty seconds, with a step to the right at the start of each, and then a round of one second.
fn replay() -> Vec<u8> {
    let mut rig = Rig::play("snake", STEPPER);
    for _ in 0..20 {
        rig.tap("Right").frames(60);
    }
    rig.tap("R Right").frames(60).quit();
    rig.replay
}

fn watch() -> Rig {
    Rig::watch(&replay())
}

fn after(rig: &mut Rig, keys: &str) -> u32 {
    rig.tap(keys).finish_work();
    rig.tick()
}

#[test]
fn keys_seek_within_the_round_and_turn_to_its_neighbours() {
    let mut rig = watch();
    assert_eq!(after(&mut rig, "P Right Right"), 600);
    assert_eq!(rig.head(), 10);
    assert_eq!(after(&mut rig, "Left"), 300);
    assert_eq!(after(&mut rig, "Left Left Left"), 0);
    assert_eq!(after(&mut rig, "End Right"), 1200);
    assert_eq!(after(&mut rig, "PageDown PageDown End"), 60);
    assert_eq!(after(&mut rig, "PageUp End"), 1200);
    assert_eq!(after(&mut rig, "Home"), 0);
    assert_eq!(rig.frames(9).tick(), 0);
}

#[test]
fn the_pointer_seeks_only_from_a_click_on_the_timeline_until_it_is_let_go() {
    let mut rig = watch();
    let size = rig.player.canvas().size;
    let at = |across: f32, down: f32| Event::PointerMoved {
        x: size.width as f32 * across,
        y: size.height as f32 * down,
    };
    assert_eq!(after(rig.send(at(0.5, 0.5)), "P MouseLeft"), 0);
    rig.send(at(0.5, 0.99)).down("MouseLeft").finish_work();
    assert_eq!(rig.tick(), 600);
    rig.tap("Q").send(at(2.0, 0.5)).finish_work();
    assert_eq!(rig.tick(), 1200);
    rig.up("MouseLeft").send(at(0.0, 0.99)).finish_work();
    assert_eq!(rig.tick(), 1200);
}

#[test]
fn a_replay_runs_from_a_quarter_to_eight_times_as_fast() {
    let replay = replay();
    let ticks_in_20_frames = |keys| {
        let mut rig = Rig::watch_timed_by(&replay, Rc::new(FastMachine));
        let start = rig.tap(keys).frames(4).tick();
        rig.frames(20).tick() - start
    };
    assert_eq!(ticks_in_20_frames("Down Down Down Down"), 5);
    assert_eq!(ticks_in_20_frames("Down Up"), 20);
    assert_eq!(ticks_in_20_frames("Up Up"), 80);
    assert_eq!(ticks_in_20_frames("Up Up Up"), 160);
    assert_eq!(ticks_in_20_frames("Up Up Up Up Down"), 80);
}

#[test]
fn playing_on_gives_the_round_up_to_there() {
    let mut rig = watch();
    after(&mut rig, "P Right");
    assert!(rig.player.take_over().is_none());
    assert!(rig.tap("Space").player.is_closed());
    let (_, journal) = rig.player.take_over().unwrap();
    assert_eq!(journal.last_tick(), Tick(300));
}

#[test]
fn a_key_that_is_pressed_during_a_seek_counts_at_its_goal() {
    let slow = Module::updating(
        "(loop $again
            (i32.store (i32.const 8) (i32.add (i32.load (i32.const 8)) (i32.const 1)))
            (br_if $again (i32.and (i32.load (i32.const 8)) (i32.const 0x1FFFF))))",
    );
    let mut live = Rig::launch(Launch::new(compile_module(&slow), ""));
    live.tap("Space").frames(400).quit();

    let mut rig = Rig::watch(&live.replay);
    assert!(rig.tap("P Right Space").player.is_busy());
    rig.finish_work();
    let (_, journal) = rig.player.take_over().unwrap();
    assert_eq!(journal.last_tick(), Tick(300));

    let mut rig = Rig::watch(&live.replay);
    rig.tap("P Right Space Escape").finish_work();
    assert!(rig.player.take_over().is_none());
}

#[test]
fn a_slowed_game_gets_fewer_ticks_and_loses_no_press() {
    let mut rig = Rig::play("snake", &format!("{STEPPER} host.speed = 0.25"));
    for _ in 0..10 {
        rig.tap("Right").frames(4);
    }
    assert_eq!((rig.tick(), rig.head()), (10, 10));
    assert_eq!(rig.save_config(STEPPER).frames(10).tick(), 20);
}

#[test]
fn a_clip_is_the_last_ten_seconds_without_the_wait_after_the_end() {
    let mut rig = Rig::play("snake", "speed = 0 start = {0, 0}");
    rig.frames(100)
        .tap("F9")
        .frames(800)
        .tap("Up")
        .frames(500)
        .tap("F9")
        .frames(1);
    let stretches: Vec<_> = rig
        .clips
        .iter()
        .map(|clip| (clip.from.0, clip.to.0))
        .collect();
    assert_eq!(stretches, [(0, 100), (361, 961)]);
}
