use std::time::Instant;

use host_core::format::save::decode;

use crate::support::eventually;
use crate::support::module::{Module, at_tick};
use crate::*;

fn resume<'a>(screen: &'a Screen, flag: &str) -> Window<'a> {
    let window = screen.open(&[
        "snake",
        "--config",
        "game.lua",
        "--record",
        "live.replay",
        flag,
    ]);
    window.says("resumed at tick");
    window
}

fn kept(screen: &Screen) -> usize {
    screen
        .home
        .host(&["rounds", "snake"])
        .expect(0, &[])
        .stdout
        .lines()
        .count()
}

#[test]
fn after_kill_9_the_round_resumes_paused_with_at_most_a_second_lost() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    let start = Instant::now();
    window.keys("Right Right Right sleep 2");
    let played = start.elapsed().as_secs_f64() * 60.0;
    drop(window);
    screen
        .home
        .write("game.lua", format!("{STEPPER} height = 9"));
    let window = resume(&screen, "--resume");
    let report = head_reaches(window.says("height 20 → 9"), 3);
    assert!(
        report["tick"].as_f64().unwrap() > played - 60.0 && report["game"]["height"] == 9,
        "{report}"
    );
    pass(600);
    assert_eq!(head_reaches(&window, 3)["tick"], report["tick"]);
    head_reaches(window.keys("p Right"), 4);
    assert_eq!(window.quit(), 0);
    assert_eq!(kept(&screen), 1);
}

#[test]
fn a_slip_of_the_finger_loses_nothing_and_rounds_without_input_displace_none() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    window
        .keys("Right Right sleep 0.1 key r sleep 0.1 key Right sleep 0.1 key")
        .keys(&"r sleep 0.03 key ".repeat(12));
    assert_eq!(window.quit(), 0);
    assert_eq!(screen.open(&["snake"]).quit(), 0);
    assert_eq!(kept(&screen), 2);
    head_reaches(&resume(&screen, "--resume"), 1);
    let window = resume(&screen, "--resume=2");
    head_reaches(&window, 2);
    window.keys(&"r sleep 0.05 key Right sleep 0.05 key ".repeat(12));
    assert_eq!(window.quit(), 0);
    assert_eq!(kept(&screen), 10);
}

#[test]
fn the_best_score_outlives_the_host() {
    let screen = Screen::new();
    let config = "speed = 0 start = {0, 0} foods = {{1, 0}}";
    open(&screen, "snake", config)
        .keys("Right Up")
        .reaches("game over", |report| report["game"]["over"] == true);
    open(&screen, "snake", config).reaches("the record", |report| {
        report["game"]["best"] == 1 && report["game"]["score"] == 0
    });
}

#[test]
fn a_write_survives_the_hang_that_follows_it_and_is_filed_under_the_files_name() {
    let screen = Screen::new();
    let update = at_tick(
        3,
        "(drop (call $save_set (i32.const 16) (i32.const 9) (i32.const 16) (i32.const 2))) (loop $again (br $again))",
    );
    screen.home.write(
        "mine.wasm",
        Module {
            text: "../other/",
            ..Module::updating(&update)
        }
        .wasm(),
    );
    let window = screen.open(&["mine.wasm"]);
    window.says("out of fuel");
    let save = eventually("the save", || {
        decode(&std::fs::read(screen.home.path("data/pixelhost/mine.save")).ok()?).ok()
    });
    assert_eq!(save.data["../other/"], b"..");
    assert_eq!(window.quit(), 1);
}

#[test]
fn the_game_goes_on_when_nothing_can_be_written() {
    let screen = Screen::new();
    screen.home.write("data", "a file in the way");
    let window = open(
        &screen,
        "snake",
        "speed = 0 start = {0, 0} foods = {{1, 0}}",
    );
    window
        .keys("Right Up")
        .says("goes on without saving")
        .says("not kept for `--resume`");
    window
        .keys("r")
        .reaches("a new round that knows the record", |report| {
            report["game"]["best"] == 1 && report["game"]["over"] == false
        });
    assert_eq!(window.quit(), 0);
}

#[test]
fn builds_that_stop_short_displace_no_round_and_a_mended_one_gets_it_back() {
    let screen = Screen::new();
    screen.home.write("snake.wasm", Module::default().wasm());
    let window = open(&screen, "snake.wasm", "");
    window
        .keys("space")
        .reaches("two seconds of play", |report| {
            report["tick"].as_u64() > Some(120)
        });
    for tick in 70..73 {
        screen.home.write(
            "snake.wasm",
            Module::updating(&at_tick(tick, "unreachable")).wasm(),
        );
        window.says(&format!("fails at tick {tick}"));
        pass(500);
    }
    screen.home.write("game.lua", "n = 2");
    window.says("n 1 → 2");
    screen.home.write("snake.wasm", Module::default().wasm());
    window
        .says("taken over")
        .reaches("the whole round", |report| {
            report["tick"].as_u64() > Some(120)
        });
    assert_eq!(window.quit(), 0);
    let listing = screen.home.host(&["rounds", "snake.wasm"]).stdout;
    assert_eq!(listing.lines().count(), 1);
}
