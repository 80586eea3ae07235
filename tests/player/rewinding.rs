//! Holding the rewind key.

use host_core::player::Event;
use host_core::round::Tick;

use crate::rig::{Rig, STEPPER};
use crate::support::in_process::{Launch, compile_module};
use crate::support::module::{Module, SHOW_TICKS, at_tick};

#[test]
fn a_tap_goes_back_one_tick_and_a_second_goes_back_a_second() {
    let mut rig = Rig::play("snake", STEPPER);
    rig.frames(100)
        .tap("Right")
        .frames(100)
        .tap("P Backspace")
        .finish_work();
    assert_eq!(rig.tick(), 199);
    rig.down("Backspace")
        .frames(59)
        .up("Backspace")
        .finish_work();
    assert_eq!(rig.tick(), 139);
    assert_eq!(rig.head(), 1);
    rig.down("Backspace")
        .frames(59)
        .up("Backspace")
        .finish_work();
    assert_eq!(rig.head(), 0);
    assert_eq!(
        rig.tap("P").frames(1).player.round().journal().last_tick(),
        Tick(80)
    );
}

#[test]
fn it_skips_the_time_spent_looking_at_the_end() {
    let mut rig = Rig::play("snake", "speed = 0 start = {0, 0}");
    rig.frames(20)
        .tap("Up")
        .frames(500)
        .tap("Backspace")
        .finish_work();
    assert_eq!(rig.tick(), 20);
    assert_eq!(rig.report()["over"], false);
}

#[test]
fn keys_that_follow_a_tap_in_the_same_frame_find_the_rewind_over() {
    let mut rig = Rig::play("snake", STEPPER);
    rig.frames(50).tap("Backspace Escape End Enter");
    assert!(rig.player.is_closed());
    assert_eq!(rig.tick(), 49);
}

const PLAYED: u32 = 600;

/// It rewrites all of its memory in each tick, so only a few snapshots fit their budget.
fn heavy_game_after_ten_seconds() -> Rig {
    let fill = "(memory.fill (i32.const 4096) (global.get $ticks) (i32.const 520000))".repeat(4);
    let program = compile_module(&Module::updating(&format!("{fill} {SHOW_TICKS}")));
    let mut rig = Rig::launch(Launch::new(program, ""));
    rig.tap("Space").frames(PLAYED).tap("P");
    rig
}

#[test]
fn a_game_that_is_slow_to_replay_goes_back_no_further_than_any_other() {
    let mut rig = heavy_game_after_ten_seconds();
    rig.down("Backspace")
        .frames(59)
        .up("Backspace")
        .finish_work();
    assert_eq!(rig.tick(), PLAYED - 60);
    assert_eq!(
        rig.quit().latest_kept().rounds[0].last_tick(),
        Tick(PLAYED - 60)
    );
}

/// Holds the key until the round lags behind the rewind.
fn lagging_rewind() -> Rig {
    let mut rig = heavy_game_after_ten_seconds();
    rig.down("Backspace");
    for _ in 0..PLAYED {
        if rig.frames(1).player.is_busy() && rig.tick() < PLAYED / 2 {
            rig.up("Backspace");
            return rig;
        }
    }
    panic!("the round never lagged");
}

#[test]
fn quitting_while_a_rewind_lags_keeps_the_whole_round() {
    let mut rig = lagging_rewind();
    let kept = rig.quit().latest_kept();
    assert!(kept.is_complete);
    assert_eq!(kept.rounds[0].last_tick(), Tick(PLAYED));
}

#[test]
fn a_rewind_that_lags_can_be_cancelled() {
    let mut rig = lagging_rewind();
    rig.tap("Escape").finish_work();
    assert_eq!(rig.frames(9).tick(), PLAYED);
}

#[test]
fn it_recovers_from_a_fault() {
    let program = compile_module(&Module::updating(&at_tick(30, "unreachable")));
    let mut rig = Rig::launch(Launch::new(program, ""));
    assert!(rig.frames(60).shows_error());
    assert_eq!(rig.printed.matches("after tick 29").count(), 1);
    rig.tap("P Backspace").finish_work();
    assert!(!rig.shows_error());
    assert_eq!(rig.tick(), 28);
}

#[test]
fn cancelling_it_in_a_round_that_stopped_short_keeps_the_rest() {
    let build = |update: &str| compile_module(&Module::updating(update));
    let mut rig = Rig::launch(Launch::new(build(""), ""));
    rig.frames(200)
        .send(Event::Compiled(Ok(build(&at_tick(100, "unreachable")))))
        .finish_work();
    rig.down("Backspace")
        .frames(9)
        .tap("Escape")
        .frames(9)
        .up("Backspace")
        .frames(9);
    assert_eq!(rig.tick(), 40);
    assert_eq!(rig.player.round().journal().last_tick(), Tick(200));
}
