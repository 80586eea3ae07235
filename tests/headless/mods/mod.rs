//! Handlers, timers and `round`, through the real binary.

mod checking;
mod errors;
mod globals;
mod handlers;
mod property;
mod requiring;
mod rewinding;
mod settings;

use serde_json::Value;

use crate::support::{Home, Ran};

/// A snake that takes one step for each press, along an endless row with food at x = 2 and x = 4.
const STEPPER: &str =
    "speed = 0 wrap = true width = 128 start = {0, 0} foods = {{2, 0}, {4, 0}, {0, 5}}";

/// Plays Snake as the stepper, with this text as `mod.lua`.
fn run_in(home: &Home, text: &str, script: &str) -> Ran {
    home.write("game.lua", STEPPER).write("mod.lua", text);
    home.run(
        &["snake", "--config", "game.lua", "--mod", "mod.lua"],
        script,
    )
}

fn run(text: &str, script: &str) -> Ran {
    run_in(&Home::new(), text, script)
}

/// What the mod has printed, with one space between any two words.
#[track_caller]
fn printed(text: &str, script: &str) -> String {
    let stderr = run(text, script).expect(0, &[]).stderr;
    stderr.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What is shown after the script, which must give no warning.
#[track_caller]
fn shown(text: &str, script: &str) -> Value {
    let ran = run(text, &format!("{script}\nreport"));
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    ran.last()["round"]["shown"].take()
}

/// A script that takes so many steps to the right, each in two ticks.
fn steps(count: usize) -> String {
    "1 right\n1\n".repeat(count)
}
