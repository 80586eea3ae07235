//! The real window under Xvfb, driven by xdotool. Both exist on Linux only; `tests/run` says so elsewhere.

#![cfg(target_os = "linux")]

mod keeping;
mod playing;
mod reloading;
#[path = "../support/mod.rs"]
mod support;

use std::time::Duration;

use support::screen::{Picture, Screen, Window};

/// A snake that takes one step for each press, along an endless row.
const STEPPER: &str = "speed = 0 wrap = true width = 128 start = {0, 0} foods = {{0, 5}}";

fn open<'a>(screen: &'a Screen, game: &str, config: &str) -> Window<'a> {
    screen.home.write("game.lua", config);
    screen.open(&[
        game,
        "--config",
        "game.lua",
        "--record",
        "live.replay",
        "--seed",
        "0",
    ])
}

#[track_caller]
fn head_reaches(window: &Window, x: u32) -> serde_json::Value {
    window.reaches(&format!("the head to be at {x}"), |report| {
        report["game"]["body"][0][0] == x
    })
}

/// The middle of Puyo's red pixels.
fn red(picture: &Picture) -> Option<(usize, usize)> {
    picture
        .bounds(|pixel| pixel == 0xF5_484F)
        .map(|[left, top, right, bottom]| ((left + right) / 2, (top + bottom) / 2))
}

fn pass(milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}
