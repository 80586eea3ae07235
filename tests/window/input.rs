//! Keys and the pointer, on their way to the game.

use host_core::round::Entry;
use serde_json::json;

use crate::files::{latest_recorded, verified};
use crate::games::{STEPPER, head, open, tick_passes};
use crate::support::module::Module;
use crate::support::screen::{Bounds, Screen, Window};
use crate::support::wait_until;

#[test]
fn keys_move_the_piece_on_the_screen() {
    const RED: u32 = 0xF5_484F;
    const SCALE: usize = 3;
    const CELL: usize = 16;
    let screen = Screen::new();
    let config = "speed = 0 sequence = 'RG' previews = 0 guide = false";
    let window = open(&screen, "puyo", config);
    // Unlike the screen, a screenshot is never half painted.
    let start = window.screenshot().bounds_of(RED).unwrap();
    let moved = Bounds::new(
        (start.left - CELL) * SCALE,
        start.top * SCALE,
        start.width() * SCALE,
        start.height() * SCALE,
    );

    window.keys("Left");
    window.sees("the pair one cell to the left", |picture| {
        picture.bounds_of(RED) == Some(moved)
    });
    window.keys("x");
    window.reaches("a rotation", |report| {
        report["game"]["pair"]["child"] == json!([2, 1])
    });

    for line in window.quit().expect(0, &[]).stderr.lines() {
        let is_expected = line == "saved puyo-1.png" || line.contains("no sound device");
        assert!(is_expected, "{line}");
    }
    verified(&screen.home, "live.replay");
}

#[test]
fn a_hundred_taps_of_two_milliseconds_count_a_hundred() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    let tap = "keydown --delay 0 Right sleep 0.002 keyup --delay 0 Right sleep 0.002 ";
    screen.xdotool(&tap.repeat(100));
    window.keys("Down");
    let report = window.reaches("the last tap", |report| report["game"]["body"][0][1] == 1);
    assert_eq!(*head(&report), 100);
}

#[test]
fn no_key_sticks_when_focus_is_lost() {
    let screen = Screen::new();
    let other = screen.open(&["snake"]);
    let window = open(
        &screen,
        "puyo",
        "speed = 0 width = 32 repeat_interval = 20 host.pause_unfocused = false",
    );
    let is_released = || {
        let round = latest_recorded(&screen.home).unwrap();
        let mut entries = round.journal.entries().iter();
        entries.any(|entry| matches!(entry, Entry::Release(_)))
    };
    screen.xdotool("keydown Right");
    window.reaches("a move", |report| {
        report["game"]["pair"]["x"].as_u64() > Some(15)
    });
    assert!(!is_released());

    other.focus();
    wait_until("the key's release", is_released);
    let stopped = window.reaches("a report", |_| true);
    let later = tick_passes(&window, stopped["tick"].as_u64().unwrap() + 60);
    assert_eq!(later["game"]["pair"], stopped["game"]["pair"]);
}

/// Opens a game whose first pixel is the place of the latest click.
fn open_click_marker(screen: &Screen) -> Window<'_> {
    // A move (3) is noted at address 8, and a press (1) at address 12.
    let event = "(if (i32.eq (local.get $kind) (i32.const 3)) (then
                     (i32.store8 (i32.const 9) (local.get $a))
                     (i32.store8 (i32.const 8) (local.get $b))))
                 (if (i32.eq (local.get $kind) (i32.const 1)) (then
                     (i32.store (i32.const 12) (i32.const 1))))";
    // The tick of the press copies the place to the first pixel.
    let update = "(if (i32.load (i32.const 12)) (then
                      (i32.store (i32.const 4096) (i32.load (i32.const 8)))
                      (i32.store (i32.const 12) (i32.const 0))))";
    let declaration =
        r#"{"pointer": true, "actions": [{"name": "click", "keys": [["MouseLeft"]]}]}"#;
    let module = Module {
        declaration: declaration.into(),
        event,
        start: "(memory.fill (i32.const 4096) (i32.const 0xFF) (i32.const 20000))",
        draw: "(call $frame (i32.const 4096) (i32.const 100) (i32.const 50))",
        ..Module::updating(update)
    };
    screen.home.write("a.wasm", module.wasm());
    screen.open(&["a.wasm"])
}

#[test]
fn a_click_counts_where_it_happened_though_the_pointer_has_moved_on() {
    let screen = Screen::new();
    let window = open_click_marker(&screen);
    window.process.while_stopped(|| {
        screen.xdotool("mousemove 50 50 click 1 mousemove 255 137 click 1 mousemove 600 300");
    });
    window.sees("the second click's place as a colour", |picture| {
        picture.at(5, 5) == u32::from_be_bytes([0, 0, 25, 13])
    });
}

#[test]
fn the_pointer_arrives_in_frame_pixels() {
    let screen = Screen::new();
    let window = open_click_marker(&screen);
    screen.xdotool("mousemove 255 137 click 1");
    window.sees("the click's place as a colour", |picture| {
        picture.at(5, 5) == u32::from_be_bytes([0, 0, 25, 13])
    });
}
