//! Switching to another window, and back.

use host_core::player::Event;

use crate::rig::{Rig, STEPPER};
use crate::support::in_process::{Launch, compile_module};
use crate::support::module::{Module, at_tick};

/// The countdown, in frames.
const COUNTDOWN: u32 = 90;

fn away_after_ten_ticks(config: &str) -> Rig {
    let mut rig = Rig::play("snake", &format!("{STEPPER} {config}"));
    rig.frames(10).send(Event::FocusLost).frames(50);
    rig
}

#[test]
fn the_game_waits_shows_a_saved_change_and_goes_on_after_a_countdown_that_is_not_game_time() {
    let mut rig = away_after_ten_ticks("");
    let before = rig.player.canvas().clone();
    rig.save_config(&format!("{STEPPER} width = 30"))
        .frames(300);
    assert_eq!((rig.tick(), &rig.report()["width"]), (10, &30.into()));
    assert!(rig.player.canvas().pixels != before.pixels);

    let before = rig.player.canvas().clone();
    assert_eq!(
        rig.send(Event::FocusGained).frames(COUNTDOWN - 1).tick(),
        10
    );
    let in_digit = 40;
    assert!(rig.player.canvas().row(in_digit) != before.row(in_digit));
    assert!(rig.shows_status());
    assert_eq!(rig.frames(5).tick(), 15);
}

#[test]
fn leaving_again_stops_the_countdown_and_the_pause_key_skips_it() {
    let mut rig = away_after_ten_ticks("");
    rig.send(Event::FocusGained)
        .frames(30)
        .send(Event::FocusLost);
    assert_eq!(rig.frames(200).tick(), 10);
    assert_eq!(rig.send(Event::FocusGained).tap("P").frames(5).tick(), 15);
    assert_eq!(rig.tap("P").frames(200).tick(), 15);
}

#[test]
fn a_pause_that_was_asked_for_outlasts_coming_back() {
    let mut rig = Rig::play("snake", STEPPER);
    rig.frames(10)
        .tap("P")
        .send(Event::FocusLost)
        .send(Event::FocusGained);
    assert_eq!(rig.frames(200).tick(), 10);
}

#[test]
fn the_game_runs_on_if_the_config_says_so() {
    assert_eq!(
        away_after_ten_ticks("host.pause_unfocused = false").tick(),
        60
    );
}

#[test]
fn a_game_that_is_mended_from_an_editor_waits_for_the_countdown() {
    let broken = compile_module(&Module::updating(&at_tick(5, "unreachable")));
    let mut rig = Rig::launch(Launch::new(broken, ""));
    assert!(rig.frames(10).player.round().fault().is_some());
    let mended = compile_module(&Module::default());
    rig.send(Event::FocusLost)
        .send(Event::Compiled(Ok(mended)))
        .finish_work();
    let tick = rig.tick();
    assert!(rig.player.round().fault().is_none());
    assert_eq!(rig.frames(100).tick(), tick);
    rig.send(Event::FocusGained);
    assert_eq!(rig.frames(COUNTDOWN - 1).tick(), tick);
    assert!(rig.frames(5).tick() > tick);
}
