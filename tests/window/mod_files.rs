//! Saving a mod, a file that it requires, or `all.lua`, in mid-round.

use std::fs;

use crate::games::{STEPPER, head_reaches, open};
use crate::support::in_repo;
use crate::support::module::with_packed_files;
use crate::support::screen::{Picture, Screen};

#[test]
fn one_of_the_users_mods_is_reloaded_on_each_save() {
    let own = "config/pixelhost/mods/snake/wide.lua";
    let screen = Screen::new();
    screen.home.write(own, "speed = 0 width = 30");
    let window = screen.open(&["snake", "--mod=wide"]);
    screen.home.replace(own, "speed = 0\nwidth = =");
    window.says("wide.lua:2");
    window.sees("the error", Picture::shows_error);
    screen.home.replace(own, "speed = 0 width = 31");
    window.says("width 30 → 31");
    window.sees("no error", |picture| !picture.shows_error());
}

#[test]
fn a_new_build_brings_its_own_version_of_a_preset() {
    let screen = Screen::new();
    let module = fs::read(in_repo("tests/fixtures/v1/snake.wasm")).unwrap();
    let build = |lua: &str| with_packed_files(&module, &[("wide.lua", lua.as_bytes())]);
    screen
        .home
        .write("game.wasm", build("speed = 0 width = 30"));
    let window = screen.open(&["game.wasm", "--mod=wide"]);
    screen
        .home
        .replace("game.wasm", build("speed = 0 width = 31"));
    window.says("width 30 → 31").says("has taken over");
}

#[test]
fn a_key_for_every_game_works_once_its_file_is_written_and_outlasts_an_error_in_it() {
    let all_games = "config/pixelhost/all.lua";
    let screen = Screen::new();
    let window = open(&screen, "snake", STEPPER);
    fs::create_dir_all(screen.home.path("config/pixelhost")).unwrap();
    screen.home.replace(all_games, "host.keys.screenshot = 'O'");
    window.says("host.keys.screenshot F12 → O");
    window.keys("o").says("saved snake-1.png");

    screen.home.replace(all_games, "host.keys.screenshot = =");
    window.says("all.lua is passed over");
    window.keys("o").says("saved snake-2.png");
    window.keys("Right Right");
    head_reaches(&window, 2);
}
