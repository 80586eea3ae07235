//! The host's own keys, in a game and in a replay.

use crate::games::{
    STEPPER, counter, head_reaches, open, open_counter, play, shows_tick, tick_in_screenshot,
    tick_passes,
};
use crate::support::screen::Screen;

#[test]
fn a_pause_holds_the_game_and_each_step_plays_one_tick() {
    let screen = Screen::new();
    let window = open_counter(&screen);
    let paused = tick_in_screenshot(window.keys("p"));
    window.keys("period period period");
    shows_tick(&window, |tick| tick == paused + 3);
    assert_eq!(tick_in_screenshot(&window), paused + 3);
    assert_eq!(
        window.screenshot_names(),
        ["counter-1.png", "counter-2.png"]
    );

    window.keys("p");
    shows_tick(&window, |tick| tick > paused + 3);
}

#[test]
fn a_press_in_a_pause_counts_for_a_step_but_not_when_play_goes_on() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    head_reaches(window.keys("p Right period"), 1);

    window.keys_at_once("r Right p Right p Right Right Down");
    let report = window.reaches("the last press", |report| report["game"]["body"][0][1] == 1);
    assert_eq!(report["game"]["body"][0][0], 3);
}

#[test]
fn rewinding_from_game_over_goes_on_and_enter_plays_again() {
    let screen = Screen::new();
    let window = open(
        &screen,
        "snake",
        "speed = 0 start = {0, 0} foods = {{0, 5}}",
    );
    play(&window, "Right");
    // Before the end, Enter does nothing.
    window.keys("Return Up");
    let over = window.reaches("game over", |report| report["game"]["over"] == true);
    // The time spent looking at the end is skipped.
    tick_passes(&window, over["tick"].as_u64().unwrap());

    window.keys_at_once("BackSpace Right");
    assert_eq!(head_reaches(&window, 2)["game"]["over"], false);

    play(&window, "Up");
    head_reaches(window.keys("Return"), 0);
}

#[test]
fn a_game_goes_back_for_as_long_as_the_key_is_held() {
    let screen = Screen::new();
    let window = open_counter(&screen);
    shows_tick(&window, |tick| tick > 30);
    screen.xdotool("keydown BackSpace");
    shows_tick(&window, |tick| tick == 0);
    screen.xdotool("keyup BackSpace");
    shows_tick(&window, |tick| tick > 0);
}

#[test]
fn a_replay_can_be_watched_paused_stepped_and_rewound() {
    let screen = Screen::new();
    screen.home.write("a.wasm", counter().wasm());
    let recorded = screen.home.run(&["a.wasm", "--record=a.replay"], "60");
    recorded.expect(0, &[]);
    let window = screen.open(&["replay", "a.replay"]);
    shows_tick(&window, |tick| tick == 60);

    screen.xdotool("key p keydown BackSpace");
    shows_tick(&window, |tick| tick == 0);
    screen.xdotool("keyup BackSpace");
    window.keys("period period period");
    shows_tick(&window, |tick| tick == 3);
    assert_eq!(tick_in_screenshot(&window), 3);

    window.keys("p");
    shows_tick(&window, |tick| tick == 60);
    window.quit().expect(0, &[]);
}
