//! Changes to the config, from its file and from the menu, in mid-round.

use crate::games::{STEPPER, change, head_reaches, open};
use crate::support::menu::keys_to;
use crate::support::screen::{Picture, Screen, Window};

fn save_config(window: &Window, lua: &str) {
    window.screen.home.replace("game.lua", lua);
}

#[track_caller]
fn size_reaches(window: &Window, width: u32, height: u32) {
    window.reaches(&format!("a board of {width}x{height}"), |report| {
        report["game"]["width"] == width && report["game"]["height"] == height
    });
}

#[test]
fn saving_the_config_rebinds_a_key_and_resizes_the_board_in_mid_round() {
    let screen = Screen::new();
    let window = open(&screen, "puyo", "speed = 0");
    window.keys("Left");
    window.reaches("a move", |report| report["game"]["pair"]["x"] == 1);

    save_config(&window, "speed = 0 width = 20 keys.right = 'L'");
    window.says("width 6 → 20").says("keys.right Right → L");
    window.sees("borders around a wider frame", |picture| {
        picture.at(5, 300) == 0
    });
    window.keys("Right l l");
    // Down moves the pair for as long as it is held.
    window.keys_at_once("Down");
    let report = window.reaches("the moves", |report| report["game"]["pair"]["y"] == 2);
    assert_eq!(report["game"]["pair"]["x"], 3);
    assert_eq!(report["game"]["board"][0].as_str().unwrap().len(), 20);

    save_config(&window, "");
    window.says("speed 0 → 2");
}

#[test]
fn a_broken_config_is_shown_and_the_last_good_one_stays_until_the_next() {
    let screen = Screen::new();
    let window = open(&screen, "snake", "width = 9\nspeed = 99");
    window.says("game.lua:2");
    window.sees("the error", Picture::shows_error);
    size_reaches(&window, 20, 20);

    save_config(&window, STEPPER);
    window.sees("no error", |picture| !picture.shows_error());
    // The replay lags behind the window, and must not still show the snake's random first place.
    size_reaches(&window, 128, 20);

    save_config(&window, "width = 9\n\nwhile true do end");
    window.says("game.lua:3");
    window.sees("the error", Picture::shows_error);
    window.keys("Right Right");
    assert_eq!(head_reaches(&window, 2)["game"]["width"], 128);

    save_config(&window, STEPPER);
    window.sees("no error", |picture| !picture.shows_error());
}

#[test]
fn a_change_in_the_menu_holds_until_the_file_changes_that_value() {
    let screen = Screen::new();
    let window = open(&screen, "snake", "start = {0, 0} width = 10");
    change(&window, "width", "Right Right Down Left");
    change(&window, "wrap", "Return");
    window.says("width 11 → 12").says("wrap false → true");
    size_reaches(&window, 12, 19);

    save_config(&window, "start = {0, 0} width = 10 height = 8");
    size_reaches(&window, 12, 8);
    save_config(&window, "start = {0, 0} width = 5 height = 8");
    size_reaches(&window, 5, 8);
    save_config(&window, "start = {0, 0} height = width");
    size_reaches(&window, 20, 20);

    change(&window, "width", "Right Down Right Right");
    window.says("height 22 → 23");
    save_config(&window, "start = {0, 0} height = width speed = 1");
    window.says("speed 5 → 1");
    let stderr = window.quit().stderr;
    assert!(!stderr.contains("height 23 →"), "{stderr}");
}

#[test]
fn a_player_picks_the_mode_in_the_menu() {
    let screen = Screen::new();
    let window = open(&screen, "puyo", "");
    let to_mode = keys_to("puyo", "mode");
    window.keys_at_once(&format!("{to_mode} Right Right Down Left Escape"));
    window.says("mode versus → cpu");
    window.says("strength hard → normal");
    window.reaches("the computer to play", |report| {
        report["game"]["rival"]["placed"].as_u64() >= Some(1)
    });
}

#[test]
fn a_handler_that_is_added_to_the_config_takes_effect_in_that_round() {
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    window.keys("Right");
    head_reaches(&window, 1);

    let handler = "on('start', function() round.say('The mod is in') end)
        on('step', function(e) game.add_score { points = e.x } round.show('x', e.x) end)";
    save_config(&window, &format!("{STEPPER}\n{handler}"));
    window.says("The mod is in").keys("Right");
    let report = window.reaches("the score", |report| report["game"]["score"] == 2);
    assert_eq!(report["round"]["shown"]["x"], 2);
}
