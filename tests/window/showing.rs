//! The window makes room for a mod's lines.

use crate::support::screen::Screen;

const SIDEBAR: u32 = 0x0B_0D14;

#[test]
fn the_same_window_grows_when_a_saved_config_first_shows_a_line() {
    let screen = Screen::new();
    screen.home.write("game.lua", "host.scale = 2");
    let window = screen.open(&["snake", "--config", "game.lua"]);
    let width = || window.bounds().width();
    let before = width();
    let config = r#"host.scale = 2 on("tick", function() round.show("level", "MM") end)"#;
    screen.home.replace("game.lua", config);
    window.sees("the sidebar right of the game", |picture| {
        picture.at(before, 0) == SIDEBAR && picture.at(before - 1, 0) != SIDEBAR
    });
    assert!(width() > before);
    window.quit().expect(0, &[]);
}

#[test]
fn a_mods_lines_stay_on_a_screen_that_has_no_room_to_grow_into() {
    let screen = Screen::new();
    let window = screen.open(&["snake", "--mod", "race"]);
    let size = screen.xdotool("getdisplaygeometry");
    let (screen_width, _) = size.split_once(' ').unwrap();
    let geometry = screen.xdotool(&format!("getwindowgeometry --shell {}", window.id));
    assert!(
        geometry.contains(&format!("WIDTH={screen_width}\n")),
        "{geometry}"
    );
    window.quit().expect(0, &[]);
}
