use std::time::Instant;

use crate::support::eventually;
use crate::support::module::Module;
use crate::*;

const STILL: &str = "speed = 0 sequence = 'RG' previews = 0 guide = false";

#[test]
fn keys_move_the_piece_on_the_screen() {
    let screen = Screen::new();
    let window = open(&screen, "puyo", STILL);
    let (x, y) = eventually("the pair", || red(&window.picture()));
    window
        .keys("Left")
        .sees("the pair one cell to the left", |picture| {
            red(picture) == Some((x - 48, y))
        });
    window.keys("x").reaches("a rotation", |report| {
        report["game"]["pair"]["child"] == serde_json::json!([2, 1])
    });
    assert!(
        window.stderr().lines().count() <= 1,
        "only a missing sound device may be noted: {}",
        window.stderr()
    );
    assert_eq!(window.quit(), 0);
    assert_eq!(
        screen
            .home
            .host(&["replay", "live.replay", "--verify"])
            .expect(0, &[])
            .stderr,
        ""
    );
}

#[test]
fn a_hundred_taps_of_two_milliseconds_count_a_hundred() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    screen.xdotool(
        &"keydown --delay 0 Right sleep 0.002 keyup --delay 0 Right sleep 0.002 ".repeat(100),
    );
    window
        .keys("Down")
        .reaches("the last tap", |report| report["game"]["body"][0][1] == 1);
    assert_eq!(
        window.reaches("a report", |_| true)["game"]["body"][0][0],
        100
    );
}

#[test]
fn no_key_sticks_when_focus_is_lost() {
    let screen = Screen::new();
    let (other, window) = (
        screen.open(&["snake"]),
        open(&screen, "puyo", "speed = 0 width = 32 repeat_interval = 20"),
    );
    screen.xdotool(&format!(
        "keydown Right sleep 0.1 windowfocus --sync {} sleep 0.1 keyup Right",
        other.id
    ));
    pass(600);
    let stopped = window.reaches("a move", |report| report["game"]["pair"]["x"] != 15);
    let later = window.reaches("a second more", |report| {
        report["tick"].as_u64() > stopped["tick"].as_u64().map(|tick| tick + 60)
    });
    assert_eq!(later["game"]["pair"], stopped["game"]["pair"]);
}

#[test]
fn it_runs_sixty_ticks_a_second() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    let paused_at = |x| {
        pass(600);
        head_reaches(&window, x)["tick"].as_f64().unwrap()
    };
    window.keys("Right sleep 0.1 key p");
    let (before, start) = (paused_at(1), Instant::now());
    window.keys("p sleep 4 key p");
    let rate = 1.0 / start.elapsed().as_secs_f64() * (paused_at(1) - before);
    assert!((58.5..=60.5).contains(&rate), "{rate}");
}

#[test]
fn pause_step_restart_and_screenshot() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    window.keys("Right sleep 0.1 key p sleep 0.6");
    let paused = head_reaches(&window, 1)["tick"].as_u64().unwrap();
    window.keys("period period Right period sleep 0.6");
    assert_eq!(head_reaches(&window, 2)["tick"], paused + 3);
    window.keys("F12 F12").says("saved snake-2.png");
    assert!(screen.home.read("snake-1.png").starts_with(b"\x89PNG"));
    head_reaches(window.keys("--delay 0 r Right p Right p Right Right"), 3);
}

#[test]
fn rewinding_from_game_over_goes_on_and_enter_plays_again() {
    let screen = Screen::new();
    let window = open(
        &screen,
        "snake",
        "speed = 0 start = {0, 0} foods = {{0, 5}}",
    );
    window
        .keys("Right Return sleep 1 key Up")
        .reaches("game over", |report| report["game"]["over"] == true);
    screen.xdotool("keydown BackSpace sleep 0.2 keyup BackSpace sleep 0.1");
    assert_eq!(head_reaches(window.keys("Right"), 2)["game"]["over"], false);
    head_reaches(window.keys("Up sleep 0.2 key Return"), 0);
}

#[test]
fn the_frame_is_scaled_by_whole_numbers_and_follows_the_window() {
    let screen = Screen::new();
    let module = Module {
        start: "(memory.fill (i32.const 4096) (i32.const 0xFF) (i32.const 20000))",
        draw: "(call $frame (i32.const 4096) (i32.const 100) (i32.const 50))",
        ..Module::default()
    };
    screen.home.write("white.wasm", module.wasm());
    let window = screen.open(&["white.wasm"]);
    let white = |wanted| {
        window.sees("the frame in its place", |picture| {
            picture.bounds(|pixel| pixel == 0xFF_FFFF) == Some(wanted)
        })
    };
    white([0, 0, 999, 499]);
    for (size, wanted) in [
        ("450 600", [25, 200, 424, 399]),
        ("1 1", [0, 0, 0, 0]),
        ("60 300", [0, 135, 59, 164]),
    ] {
        screen.xdotool(&format!(
            "windowsize {} {size} key F3 Escape sleep 0.1 key Escape F3",
            window.id
        ));
        if size != "1 1" {
            white(wanted);
        }
    }
    screen.home.write("white.lua", "host.scale = 7");
    window.sees("a window of that scale", |picture| {
        picture
            .bounds(|pixel| pixel == 0xFF_FFFF)
            .is_some_and(|[left, _, right, _]| right - left == 699)
    });
}

#[test]
fn the_pointer_arrives_in_frame_pixels() {
    let screen = Screen::new();
    let event = "(if (i32.eq (local.get $kind) (i32.const 3)) (then (i32.store (i32.const 8) (i32.add (i32.shl (local.get $a) (i32.const 8)) (local.get $b)))))
                 (if (i32.eq (local.get $kind) (i32.const 1)) (then (i32.store (i32.const 4096) (i32.load (i32.const 8)))))";
    let declaration =
        r#"{"pointer": true, "actions": [{"name": "click", "keys": [["MouseLeft"]]}]}"#.into();
    screen.home.write(
        "a.wasm",
        Module {
            declaration,
            event,
            draw: "(call $frame (i32.const 4096) (i32.const 100) (i32.const 50))",
            ..Module::default()
        }
        .wasm(),
    );
    let window = screen.open(&["a.wasm"]);
    screen.xdotool("mousemove 255 137 sleep 0.1 mousedown 1 sleep 0.03 mouseup 1");
    window.sees("the click's place as a colour", |picture| {
        picture.at(5, 5) == 25 << 8 | 13
    });
}

#[test]
fn a_paused_game_and_its_watcher_cost_almost_nothing() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    let hundredths = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", window.pid())).unwrap();
        stat.split(' ')
            .skip(13)
            .take(2)
            .map(|field| field.parse::<u32>().unwrap())
            .sum::<u32>()
    };
    window.keys("p sleep 0.5");
    let before = hundredths();
    pass(3000);
    assert!(hundredths() - before <= 9, "{}", hundredths() - before);
}

#[test]
fn a_replay_can_be_watched_paused_stepped_and_rewound() {
    let screen = Screen::new();
    let script = "30\n1 left\n1\n1 left\n30";
    screen
        .home
        .write("game.lua", STILL)
        .run(&["puyo", "--config", "game.lua", "--record", "r"], script)
        .expect(0, &[]);
    let window = screen.open(&["replay", "r"]);
    let sees_column = |column: usize| {
        window.sees("the pair's column", |picture| {
            red(picture).is_some_and(|(x, _)| (x - 336) / 48 == column)
        })
    };
    sees_column(0);
    screen.xdotool("key p keydown BackSpace sleep 1.5 keyup BackSpace");
    sees_column(2);
    window.keys(&"period ".repeat(31));
    pass(300);
    sees_column(1);
    window.keys("p");
    sees_column(0);
    assert_eq!(window.quit(), 0);
}
