use serde_json::json;

use crate::support::module::{Module, at_tick};
use crate::*;

#[test]
fn saving_the_config_rebinds_a_key_and_resizes_the_board_in_mid_round() {
    let screen = Screen::new();
    let window = open(&screen, "puyo", "speed = 0");
    window.keys("Left");
    screen
        .home
        .write("game.lua", "speed = 0 width = 20 keys.right = 'L'");
    window
        .says("width 6 → 20")
        .says("keys.right Right → L")
        .sees("borders around a wider frame", |picture| {
            picture.at(5, 300) == 0
        });
    let game = window
        .keys("Right l l Down")
        .reaches("the moves", |report| report["game"]["pair"]["y"] == 2)["game"]
        .take();
    assert_eq!(
        (&game["pair"]["x"], game["board"][0].as_str().unwrap().len()),
        (&json!(3), 20)
    );
    screen.home.write("game.lua", "");
    window.says("speed 0 → 2");
}

#[test]
fn a_broken_config_is_shown_and_the_last_good_one_stays_until_the_next() {
    let screen = Screen::new();
    let window = open(&screen, "snake", "width = 9\nspeed = 99");
    window
        .says("game.lua:2")
        .sees("the error", Picture::shows_error);
    window.reaches("the defaults", |report| report["game"]["width"] == 20);
    screen.home.write("game.lua", STEPPER);
    window.sees("no error", |picture| !picture.shows_error());
    // The replay lags behind the window, and must not still show the snake's random first place.
    head_reaches(&window, 0);
    screen
        .home
        .write("game.lua", "width = 9\n\nwhile true do end");
    window
        .says("game.lua:3")
        .sees("the error", Picture::shows_error);
    assert_eq!(
        head_reaches(window.keys("Right Right"), 2)["game"]["width"],
        128
    );
    screen.home.write("game.lua", STEPPER);
    window.sees("no error", |picture| !picture.shows_error());
}

#[test]
fn a_change_in_the_menu_holds_until_the_file_changes_that_value() {
    let screen = Screen::new();
    let window = open(&screen, "snake", "start = {0, 0} width = 10");
    window
        .keys("Escape Down Down Down Right Right Down Left Down Down Return Escape")
        .says("width 11 → 12")
        .says("wrap false → true");
    let size = |width: u32, height: u32| {
        window.reaches("that size", |report| {
            report["game"]["width"] == width && report["game"]["height"] == height
        })
    };
    size(12, 19);
    screen
        .home
        .write("game.lua", "start = {0, 0} width = 10 height = 8");
    size(12, 8);
    screen
        .home
        .write("game.lua", "start = {0, 0} width = 5 height = 8");
    size(5, 8);
    screen
        .home
        .write("game.lua", "start = {0, 0} height = width");
    size(20, 20);
    window
        .keys("Escape Down Down Down Right Down Right Right Escape")
        .says("height 22 → 23");
    screen
        .home
        .write("game.lua", "start = {0, 0} height = width speed = 1");
    assert!(!window.says("speed 5 → 1").stderr().contains("height 23 →"));
}

#[test]
fn a_player_picks_the_mode_in_the_menu() {
    let screen = Screen::new();
    let window = open(&screen, "puyo", "");
    // With no delay, all of these arrive within one tick.
    window
        .keys("--delay 0 Escape Down Down Down Right Right Down Left Escape")
        .says("mode versus → cpu")
        .says("strength hard → normal");
    window.reaches("the computer to play", |report| {
        report["game"]["rival"]["placed"] == 1
    });
}

fn colored(start: &'static str, update: &str) -> Vec<u8> {
    Module {
        start,
        ..Module::updating(update)
    }
    .wasm()
}

const GREEN: &str = "(i32.store (i32.const 0) (i32.const 0x008000))";
const BLUE: &str = "(i32.store (i32.const 0) (i32.const 0x000080))";

#[test]
fn a_rebuild_takes_the_round_over_and_a_broken_module_does_not() {
    let screen = Screen::new();
    screen.home.write("a.wasm", colored(GREEN, ""));
    let window = open(&screen, "a.wasm", "");
    let before = window.reaches("a second of play", |report| {
        report["tick"].as_u64() > Some(60)
    })["tick"]
        .as_u64();
    screen.home.write("a.wasm", &colored(BLUE, "")[..99]);
    window
        .says("the old build plays on")
        .sees("the old build", |picture| {
            picture.shows_error() && picture.at(300, 500) == 0x8000
        });
    screen.home.write("a.wasm", colored(BLUE, ""));
    window.sees("the new build", |picture| {
        !picture.shows_error() && picture.at(300, 500) == 0x80
    });
    let tick = window
        .says("taken over at tick ")
        .stderr()
        .rsplit(' ')
        .next()
        .unwrap()
        .trim()
        .parse()
        .ok();
    assert!(tick >= before, "{tick:?}");
}

#[test]
fn a_long_catch_up_can_be_cancelled() {
    let screen = Screen::new();
    screen.home.write("a.wasm", colored(GREEN, ""));
    let window = open(&screen, "a.wasm", "");
    window.reaches("two seconds of play", |report| {
        report["tick"].as_u64() > Some(120)
    });
    let slow = "(loop $again (drop (memory.grow (i32.const 0))) (i32.store (i32.const 8) (i32.add (i32.load (i32.const 8)) (i32.const 1)))
                (br_if $again (i32.and (i32.load (i32.const 8)) (i32.const 0x1FFFFF))))";
    screen.home.write("a.wasm", colored(BLUE, slow));
    window.sees("progress", |picture| {
        picture
            .bounds(|pixel| pixel == 0xFF_D75E)
            .is_some_and(|[left, _, right, _]| right - left > 120)
    });
    window.keys("Escape").says("cancelled");
    assert_eq!(window.picture().at(300, 300), 0x8000);
}

#[test]
fn the_window_outlives_a_fault_and_each_way_out_recovers() {
    let screen = Screen::new();
    // It fails at a press while its setting `n` is 1.
    let event = "(drop (call $setting (i32.const 0) (i32.const 8) (i32.const 8)))
                 (if (i32.and (i32.eq (local.get $kind) (i32.const 1)) (f64.eq (f64.load (i32.const 8)) (f64.const 1))) (then unreachable))";
    screen.home.write(
        "a.wasm",
        Module {
            event,
            start: GREEN,
            ..Module::default()
        }
        .wasm(),
    );
    let window = open(&screen, "a.wasm", "");
    let ways: [&dyn Fn(); 4] = [
        &|| _ = window.keys("BackSpace"),
        &|| _ = window.keys("r"),
        &|| _ = screen.home.write("game.lua", "r = 2"),
        &|| {
            _ = screen
                .home
                .write("a.wasm", colored(BLUE, &at_tick(9999, "unreachable")))
        },
    ];
    for way in ways {
        window
            .keys("space")
            .says("unreachable")
            .sees("the fault", Picture::shows_error);
        way();
        window.sees("the game again", |picture| !picture.shows_error());
    }
    assert_eq!(window.quit(), 0);
}

#[test]
fn a_module_that_is_slow_to_compile_does_not_freeze_the_window() {
    let screen = Screen::new();
    let body = "(if (call $setting (i32.const 0) (i32.const 0) (i32.const 0)) (then (call $say (i32.const 0) (i32.const 0) (i32.const 0))))".repeat(2000);
    // The unique name keeps it out of the cache.
    let items = format!(
        "(func $unique{}) {}",
        std::process::id(),
        format!("(func {body})").repeat(100)
    );
    screen.home.write(
        "slow.wasm",
        Module {
            items,
            ..Module::default()
        }
        .wasm(),
    );
    let window = screen.open(&["slow.wasm"]);
    let start = std::time::Instant::now();
    window.keys("Escape");
    assert_eq!(window.status(), 0);
    assert!(start.elapsed() < Duration::from_secs(1));
}
