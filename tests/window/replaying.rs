//! Playing on from a replay, and a GIF of the last seconds.

use crate::games::{STEPPER, head, head_reaches, open};
use crate::support::screen::Screen;

#[test]
fn one_key_saves_a_gif_of_play_even_if_the_window_closes_at_once() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    window.keys("Right");
    head_reaches(&window, 1);
    window.keys("F9").says("writing a GIF");
    window.quit().expect(0, &["saved snake-1.gif"]);
    assert!(screen.home.read("snake-1.gif").starts_with(b"GIF89a"));
}

#[test]
fn play_goes_on_from_a_place_in_a_replay_under_its_settings_and_is_kept() {
    let screen = Screen::new();
    let home = &screen.home;
    home.write("game.lua", STEPPER);
    let arguments = ["snake", "--config=game.lua", "--record=a.replay"];
    home.run(&arguments, &"1 right\n599\n".repeat(6))
        .expect(0, &[]);
    let before = home.read("a.replay");

    let window = screen.open(&["replay", "a.replay"]);
    window.keys("p Home Right Right Right space");
    window.says("resumed at tick 900");
    window.quit().expect(0, &[]);

    let window = crate::games::resume(&screen, &["snake", "--resume"]);
    window.keys("p Right");
    let report = window.reaches("a step", |report| head(report) == 3);
    assert_eq!(report["game"]["width"], 128);
    assert_eq!(home.read("a.replay"), before);
}
