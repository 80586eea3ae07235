//! Games whose state is easy to steer and to see.

use std::process::Command;

use serde_json::Value;

use crate::support::eventually;
use crate::support::menu::keys_to;
use crate::support::module::Module;
use crate::support::screen::{Picture, Screen, Window};

/// A snake that takes one step for each press, along an endless row.
pub const STEPPER: &str = "speed = 0 wrap = true width = 128 start = {0, 0} foods = {{0, 5}}";
/// A snake that scores 1 with Right, and then dies with Up.
pub const ONE_BITE: &str = "speed = 0 start = {0, 0} foods = {{1, 0}, {9, 9}}";

/// The counter's colour at tick 0. Black would look like a window with no frame yet.
const COUNTER_BASE: u32 = 0x20_0000;
/// As x and as y, this is inside a frame of one pixel and clear of the host's overlays.
const IN_FRAME: usize = 300;

/// Opens a game with this text as `game.lua`, and records it to `live.replay`.
pub fn open<'a>(screen: &'a Screen, game: &str, config: &str) -> Window<'a> {
    screen.home.write("game.lua", config);
    screen.open(&[
        game,
        "--config=game.lua",
        "--record=live.replay",
        "--seed=0",
    ])
}

/// Resumes a round, records it to `live.replay`, and waits until it has caught up.
#[track_caller]
pub fn resume<'a>(screen: &'a Screen, arguments: &[&str]) -> Window<'a> {
    let window = screen.open_with(screen.host(arguments).arg("--record=live.replay"));
    window.says("resumed at tick");
    window
}

/// Plays these presses in a single step of a running game. So they are in the round before any
/// key that follows, such as a restart, which drops presses that still wait for their tick.
pub fn play(window: &Window, presses: &str) {
    window.keys(&format!("p {presses} period p"));
}

/// Opens the menu of Snake, selects a setting, presses these keys there, and closes the menu.
pub fn change(window: &Window, setting: &str, keys: &str) {
    let way = keys_to("snake", &format!("Settings/{setting}"));
    window.keys(&format!("{way} {keys} F1"));
}

/// The column of the snake's head.
pub fn head(report: &Value) -> &Value {
    &report["game"]["body"][0][0]
}

#[track_caller]
pub fn head_reaches(window: &Window, x: u32) -> Value {
    window.reaches(&format!("the head to be at {x}"), |report| {
        *head(report) == x
    })
}

#[track_caller]
pub fn tick_passes(window: &Window, tick: u64) -> Value {
    window.reaches(&format!("tick {tick} to pass"), |report| {
        report["tick"].as_u64() > Some(tick)
    })
}

/// The colour of a game whose frame is one pixel.
pub fn color(picture: &Picture) -> u32 {
    picture.at(IN_FRAME, IN_FRAME)
}

/// A game that shows its tick as its colour.
pub fn counter() -> Module {
    Module {
        draw: "(i32.store (i32.const 0) (i32.add (global.get $ticks) (i32.const 0x200000)))
               (call $frame (i32.const 0) (i32.const 1) (i32.const 1))",
        ..Module::default()
    }
}

pub fn open_counter(screen: &Screen) -> Window<'_> {
    screen.home.write("counter.wasm", counter().wasm());
    open(screen, "counter.wasm", "")
}

/// Waits until the counter shows a tick that fits, and returns that.
#[track_caller]
pub fn shows_tick(window: &Window, wanted: impl Fn(u32) -> bool) -> u32 {
    eventually("the counter to show a certain tick", || {
        let color = window.screen.pixel(IN_FRAME, IN_FRAME);
        let tick = color.checked_sub(COUNTER_BASE);
        tick.filter(|&tick| wanted(tick))
    })
}

/// The counter's tick, once the host has seen all keys so far.
#[track_caller]
pub fn tick_in_screenshot(window: &Window) -> u32 {
    window.screenshot().at(0, 0) - COUNTER_BASE
}

/// The command for a game that compiles for far longer than any test looks at its window.
pub fn slow_to_compile(screen: &mut Screen) -> Command {
    let branch = "(if (call $setting (i32.const 0) (i32.const 0) (i32.const 0))
                  (then (call $say (i32.const 0) (i32.const 0) (i32.const 0))))";
    let function = format!("(func {})", branch.repeat(2000));
    let module = Module {
        items: function.repeat(100),
        ..Module::default()
    };
    screen.home.use_own_cache();
    screen.home.write("slow.wasm", module.wasm());
    screen.host(&["slow.wasm"])
}
