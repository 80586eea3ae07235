//! What a mod has the window show: its lines beside the game, and its result.

use std::collections::BTreeSet;

use host_core::frame::{Region, Scaling, Size};
use host_core::player::Event;
use host_core::shell::colors::KEY_CAP;

use crate::rig::Rig;
use crate::support::in_process::{Launch, compile_module};
use crate::support::module::Module;

const WHITE: u32 = 0xFF_FFFF;
const FRAME: Size = Size {
    width: 160,
    height: 120,
};
/// By then the first notices have gone.
const QUIET: u32 = 600;
/// All of the rig's window above the bar.
const STAGE: Region = Region {
    left: 0,
    top: 0,
    size: Size {
        width: 480,
        height: 360,
    },
};
const SHOWS_A_LINE: &str = r#"on("start", function() round.show("level", "MM") end)"#;

/// A game that is all white, in a window that it fills.
fn play(config: &str) -> Rig {
    let module = Module {
        start: "(memory.fill (i32.const 4096) (i32.const 0xFF) (i32.const 76800))",
        draw: "(call $frame (i32.const 4096) (i32.const 160) (i32.const 120))",
        ..Module::default()
    };
    let mut rig = Rig::launch(Launch::new(compile_module(&module), config));
    rig.frames(QUIET);
    rig
}

fn resize(rig: &mut Rig, width: usize, height: usize) {
    rig.send(Event::Resized(Size { width, height })).frames(1);
}

/// The colour of a value, also at a letter's soft edge. No other text above the bar has it.
fn is_gold(pixel: u32) -> bool {
    let [_, red, _, blue] = pixel.to_be_bytes();
    red.saturating_sub(blue) > 0x30
}

fn places_of(rig: &Rig, has_color: fn(u32) -> bool) -> Vec<(usize, usize)> {
    let canvas = rig.player.canvas();
    let indices =
        (0..rig.bar_top() * canvas.size.width).filter(|&index| has_color(canvas.pixels[index]));
    let width = canvas.size.width;
    indices
        .map(|index| (index % width, index / width))
        .collect()
}

/// Where the game is. It must be whole.
#[track_caller]
fn game(rig: &Rig) -> Region {
    let white = places_of(rig, |pixel| pixel == WHITE);
    let ((left, top), (right, bottom)) = (white[0], white[white.len() - 1]);
    let size = Size {
        width: right - left + 1,
        height: bottom - top + 1,
    };
    assert_eq!(
        white.len(),
        size.width * size.height,
        "something covers the game"
    );
    // The side that does not fill the room is rounded down.
    let with_one_more = |width, height| {
        Scaling::Fill
            .place(
                FRAME,
                Size {
                    width: size.width + width,
                    height: size.height + height,
                },
            )
            .size
    };
    assert!(
        size == with_one_more(1, 0) || size == with_one_more(0, 1),
        "a part of the game is missing"
    );
    Region { left, top, size }
}

/// For each row of text that has a value, from the top: how wide the value is.
fn value_widths(rig: &Rig) -> Vec<usize> {
    let mut rows: Vec<(usize, BTreeSet<usize>)> = Vec::new();
    for (x, y) in places_of(rig, is_gold) {
        match rows.last_mut() {
            Some((last_y, columns)) if y <= *last_y + 1 => {
                *last_y = y;
                columns.insert(x);
            }
            _ => rows.push((y, [x].into())),
        }
    }
    let width = |columns: &BTreeSet<usize>| columns.last().unwrap() - columns.first().unwrap();
    rows.iter().map(|(_, columns)| width(columns)).collect()
}

#[test]
fn the_window_grows_for_a_line_and_the_game_stays_as_it_was() {
    let plain = play("");
    let modded = play(SHOWS_A_LINE);
    assert_eq!(game(&modded), game(&plain));
    assert_eq!(game(&plain), STAGE);
    let (x, _) = places_of(&modded, is_gold)[0];
    assert!(x >= game(&modded).size.width);
}

#[test]
fn a_mod_that_shows_nothing_takes_no_room() {
    let modded = play("every(1, function() round.state.n = 1 end)");
    assert_eq!(modded.player.canvas(), play("").player.canvas());
}

#[test]
fn lines_stand_in_the_order_of_first_use_and_follow_a_rewind() {
    let mut rig = play(
        r#"on("start", function() round.show("z", "M") round.show("a", "MMMMM") end)
        on("press", function() round.show("z", nil) round.show("m", "MMMMMMMMM") end)"#,
    );
    let before = value_widths(&rig);
    assert!(matches!(before[..], [z, a] if z < a), "{before:?}");
    let after = value_widths(rig.tap("Space").frames(2));
    assert!(
        matches!(after[..], [a, m] if a == before[1] && a < m),
        "{after:?}"
    );

    rig.down("Backspace")
        .frames(20)
        .up("Backspace")
        .finish_work();
    assert_eq!(value_widths(rig.frames(QUIET)), before);
}

#[test]
fn at_any_size_the_game_is_whole_and_the_lines_are_outside_it() {
    let mut rig = play(SHOWS_A_LINE);
    for (width, height) in [
        (320, 240),
        (200, 700),
        (1500, 200),
        (640, 480),
        (1920, 1080),
    ] {
        resize(&mut rig, width, height);
        assert_eq!(rig.player.canvas().size, Size { width, height });
        game(&rig);
        assert_eq!(value_widths(&rig).len(), 1, "{width} by {height}");
    }
    resize(&mut rig, 1, 1);
}

#[test]
fn an_unchanged_line_is_not_presented_again() {
    let mut rig = play(r#"on("tick", function() round.show("level", 1) end)"#);
    let presents = rig.presented.len();
    assert_eq!(rig.frames(30).presented.len(), presents);
}

#[test]
fn the_game_stays_in_place_when_the_lines_go() {
    let mut rig = play(r#"after(1, function() round.show("level", "MM") end)"#);
    let place = game(&rig);
    rig.tap("R").frames(5);
    assert!(value_widths(&rig).is_empty());
    assert_eq!(game(&rig), place);
}

/// The colour behind the card's heading, or white without a card.
fn band(rig: &Rig) -> [u8; 3] {
    let canvas = rig.player.canvas();
    let down_the_middle = (0..STAGE.size.height).map(|y| canvas.row(y)[STAGE.size.width / 2]);
    let mut from_border = down_the_middle.skip_while(|&pixel| pixel != KEY_CAP);
    let inside_border = from_border.find(|&pixel| pixel != KEY_CAP);
    let [_, red, green, blue] = inside_border.unwrap_or(WHITE).to_be_bytes();
    [red, green, blue]
}

#[test]
fn a_win_and_a_loss_show_with_their_text_until_the_next_round() {
    let ended = |call: &str| {
        let mut rig = play(&format!(r#"on("press", function() round.{call} end)"#));
        rig.tap("Space").frames(2);
        rig
    };
    let mut won = ended("win('Well done')");
    let [red, green, _] = band(&won);
    assert!(green > red);
    let [red, green, _] = band(&ended("lose('Well done')"));
    assert!(red > green);
    assert_ne!(won.player.canvas(), ended("win('Good')").player.canvas());
    ended("win(string.rep('long ', 200))");

    won.tap("Enter").frames(2);
    assert_eq!(game(&won), STAGE);
}

#[test]
fn a_replay_shows_the_lines_and_the_result() {
    let config = format!("{SHOWS_A_LINE} after(20, function() round.win('Done') end)");
    let mut live = play(&config);
    let shown = (value_widths(&live), game(&live));
    assert_eq!(shown.0.len(), 1);
    live.frames(2 * QUIET).quit();

    let mut viewer = Rig::watch(&live.replay);
    viewer.frames(QUIET);
    assert_eq!((value_widths(&viewer), game(&viewer)), shown);
    assert_eq!(band(viewer.frames(2 * QUIET)), band(&live));
    assert_ne!(band(&viewer), [0xFF; 3]);
}
