//! Which rounds are kept for `--resume`.

use crate::files::{kept_rounds, verified};
use crate::games::{
    STEPPER, head, head_reaches, open, open_counter, play, resume, shows_tick, tick_in_screenshot,
};
use crate::support::screen::Screen;

#[test]
fn kill_9_loses_less_than_a_second() {
    let screen = Screen::new();
    let window = open_counter(&screen);
    let pressed = tick_in_screenshot(window.keys("space"));
    let seen = shows_tick(&window, |tick| tick > pressed + 150);
    drop(window);

    let window = resume(&screen, &["counter.wasm", "--resume"]);
    let resumed = window.number_after("resumed at tick");
    assert!(resumed > seen - 60, "{resumed} of {seen} ticks were kept");
}

#[test]
fn after_kill_9_the_round_resumes_paused_and_under_the_edited_config() {
    let screen = Screen::new();
    let home = &screen.home;
    let window = open(&screen, "snake", STEPPER);
    head_reaches(window.keys("Right Right Right"), 3);
    drop(window);

    home.write("game.lua", format!("{STEPPER} height = 9"));
    let window = resume(&screen, &["snake", "--resume"]);
    let resumed = window.number_after("resumed at tick");
    window.says("height 20 → 9");
    head_reaches(&window, 3);
    window.keys("Right period");
    window.quit().expect(0, &[]);

    let report = verified(home, "live.replay");
    assert_eq!(report["tick"], resumed + 1);
    assert_eq!(report["game"]["height"], 9);
    assert_eq!(*head(&report), 4);
    assert_eq!(kept_rounds(home, "snake").len(), 1);
}

#[test]
fn a_slip_of_the_finger_loses_nothing_and_rounds_without_input_displace_none() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    play(&window, "Right Right");
    play(window.keys("r"), "Right");
    for _ in 0..12 {
        play(window.keys("r"), "");
    }
    window.quit().expect(0, &[]);
    screen.open(&["snake"]).quit().expect(0, &[]);
    assert_eq!(kept_rounds(&screen.home, "snake").len(), 2);

    head_reaches(&resume(&screen, &["snake", "--resume"]), 1);
    let window = resume(&screen, &["snake", "--resume=2"]);
    head_reaches(&window, 2);
    for _ in 0..12 {
        play(window.keys("r"), "Right");
    }
    window.quit().expect(0, &[]);
    assert_eq!(kept_rounds(&screen.home, "snake").len(), 10);
}
