//! The window's size, and full screen.

use host_core::frame::Size;
use host_core::input::Key;
use host_core::player::{Event, Placement};

use crate::rig::{Rig, STEPPER};
use crate::support::in_process::{Launch, compile_module};
use crate::support::module::Module;

const SECOND: u32 = 60;
const DESKTOP: Size = size(1920, 1080);
/// Its height in a small window.
const BAR: usize = 48;
/// At `host.scale = 4`.
const NARROW: Size = size(400, 200 + BAR);
const WIDE: Size = size(800, 200 + BAR);

const fn size(width: usize, height: usize) -> Size {
    Size { width, height }
}

fn place(rig: &mut Rig, is_fullscreen: bool) {
    rig.send(Event::Placed(Placement {
        desktop: Some(DESKTOP),
        is_fullscreen,
    }));
}

/// A white frame, 50 high. Each press of one of `keys` changes its width between 100 and 200.
fn play(keys: &str, config: &str) -> Rig {
    let module = Module {
        declaration: format!(r#"{{"actions": [{{"name": "go", "keys": [[{keys}]]}}]}}"#),
        start: "(memory.fill (i32.const 4096) (i32.const 0xFF) (i32.const 40000))",
        event: "(if (i32.eq (local.get $kind) (i32.const 1)) (then
                    (i32.store (i32.const 12) (i32.xor (i32.load (i32.const 12)) (i32.const 100)))))",
        draw: "(call $frame (i32.const 4096)
                   (i32.add (i32.const 100) (i32.load (i32.const 12))) (i32.const 50))",
        ..Module::default()
    };
    let mut rig = Rig::launch(Launch::new(compile_module(&module), config));
    place(&mut rig, false);
    let window = rig.player.window_size(Some(DESKTOP));
    rig.send(Event::Resized(window)).frames(20 * SECOND);
    rig.resizes.clear();
    rig
}

fn play_at_scale_4() -> Rig {
    play(r#""Space""#, "host.scale = 4")
}

#[test]
fn the_window_follows_a_frame_that_changes_size() {
    let mut rig = play_at_scale_4();
    rig.tap("Space").frames(SECOND);
    rig.tap("Space").frames(SECOND);
    assert_eq!(rig.resizes, [WIDE, NARROW]);
}

#[test]
fn the_window_soon_stands_still_for_a_frame_that_keeps_changing() {
    for (period, most_resizes) in [(1, 0), (10, 0), (SECOND, 2), (3 * SECOND, 3)] {
        let mut rig = play_at_scale_4();
        for _ in 0..11 {
            rig.tap("Space").frames(period);
        }
        assert!(rig.resizes.len() <= most_resizes, "{:?}", rig.resizes);
        assert_eq!(rig.frames(4 * SECOND).player.canvas().size, WIDE);
    }
}

#[test]
fn a_size_that_the_user_gave_holds_until_the_scale_changes() {
    let mut rig = play_at_scale_4();
    rig.send(Event::Resized(size(555, 333)));
    assert_eq!(rig.tap("Space").frames(2 * SECOND).resizes, []);
    assert_eq!(
        rig.save_config("host.scale = 3").resizes,
        [size(600, 150 + BAR)]
    );
}

#[test]
fn the_window_stays_within_the_desktop() {
    let mut rig = play(r#""Space""#, "host.scale = 12");
    assert_eq!(
        rig.tap("Space").frames(SECOND).resizes,
        [size(1920, 480 + BAR)]
    );
}

#[test]
fn a_change_during_full_screen_waits_for_its_end() {
    let mut rig = play_at_scale_4();
    place(&mut rig, true);
    rig.send(Event::Resized(DESKTOP)).tap("Space");
    assert_eq!(rig.save_config("host.scale = 3").frames(SECOND).resizes, []);
    place(&mut rig, false);
    rig.frames(5).send(Event::Resized(NARROW)).frames(SECOND);
    assert_eq!(rig.resizes, [size(600, 150 + BAR)]);
}

#[test]
fn the_frame_fills_the_window_unless_whole_multiples_are_asked_for() {
    let white_pixels = |rig: &mut Rig| {
        let pixels = rig.frames(20 * SECOND).player.canvas().pixels.iter();
        pixels.filter(|&&pixel| pixel == 0xFF_FFFF).count()
    };
    let mut rig = play(r#""Space""#, "");
    rig.send(Event::Resized(size(290, 300)));
    assert_eq!(white_pixels(&mut rig), 290 * 145);
    rig.save_config("host.whole_scale = true");
    assert_eq!(white_pixels(&mut rig), 200 * 100);
}

#[test]
fn f11_and_alt_enter_toggle_full_screen_in_the_menu_too() {
    let mut rig = Rig::play("snake", STEPPER);
    rig.tap("F11 Escape F11").menu("Quit");
    rig.down("RightAlt").tap("Enter Enter").frames(1);
    assert_eq!(rig.fullscreens, [true, false, true, false]);
    assert!(!rig.player.is_closed());
}

#[test]
fn the_enter_of_alt_enter_never_reaches_the_game() {
    let mut rig = play(r#""Enter""#, "host.scale = 4");
    rig.down("LeftAlt").down("Enter").down("Enter").frames(2);
    rig.up("LeftAlt").down("Enter").frames(2).up("Enter");
    assert_eq!(rig.fullscreens, [true]);
    assert_eq!(rig.player.window_size(None), NARROW);
    assert_eq!(rig.tap("Enter").frames(2).player.window_size(None), WIDE);
}

#[test]
fn alt_enter_does_not_restart_a_round_that_is_over() {
    let mut rig = play(r#""Space""#, "after(9, function() round.win('Done') end)");
    let end = rig.tick();
    rig.down("LeftAlt").tap("Enter").up("LeftAlt").frames(2);
    assert_eq!(rig.tick(), end);
    assert!(rig.send(Event::KeyDown(Key::ENTER)).frames(2).tick() < end);
}

#[test]
fn a_game_keeps_f11_alt_and_enter_and_gets_no_warning() {
    let mut rig = play(r#""F11", "LeftAlt", "Enter""#, "host.scale = 4");
    rig.tap("F11").down("LeftAlt").tap("Enter").frames(SECOND);
    assert_eq!(rig.resizes, [WIDE]);
    assert!(rig.fullscreens.is_empty());
    assert_eq!(rig.printed, "");
}

#[test]
fn the_setting_starts_in_full_screen_and_a_key_overrules_it() {
    let mut rig = Rig::play("snake", "host.fullscreen = true");
    rig.tap("F11").frames(5);
    rig.save_config("host.fullscreen = true host.volume = 0");
    assert_eq!(rig.fullscreens, [true, false]);
}
