//! Layouts, places and twins, as the player meets them.

use host_core::input::{Key, Layout, Legend};
use host_core::player::Event;

use crate::rig::{Rig, STEPPER};
use crate::support::menu::keys_to;

/// The US layout, but with W and Z swapped as on a French keyboard.
fn swapped() -> Event {
    let mut legends = Vec::new();
    for letter in 'a'..='z' {
        let plain = match letter {
            'w' => 'z',
            'z' => 'w',
            other => other,
        };
        let legend = Legend {
            plain: Some(plain),
            shifted: None,
        };
        legends.push((Key::parse(&format!("@{letter}")).unwrap(), legend));
    }
    Event::LayoutChanged(Layout::new(legends.into_iter().collect()))
}

fn with_right(key: &str) -> Rig {
    Rig::play(
        "snake",
        &format!("{STEPPER} keys.up = 'Up' keys.right = '{key}'"),
    )
}

fn pixels(rig: &mut Rig) -> Vec<u32> {
    rig.frames(1).player.canvas().pixels.clone()
}

#[test]
fn the_first_hint_and_the_menu_follow_a_change_of_layout() {
    for keys in ["", &keys_to("snake", "Controls/keys.right")] {
        let mut changed = with_right("@W");
        changed.send(swapped()).tap(keys);
        let changed = pixels(&mut changed);
        assert!(changed == pixels(with_right("Z").tap(keys)), "{keys}");
        assert!(changed != pixels(with_right("@W").tap(keys)), "{keys}");
    }
}

#[test]
fn the_keypad_works_the_menu() {
    let mut rig = with_right("Right");
    rig.tap("Escape NumPad2 NumPad8 NumPadEnter Right");
    assert_eq!(rig.frames(1).head(), 1);
}

#[test]
fn either_enter_starts_a_new_round_unless_it_is_bound() {
    let restarts = |binding: &str, key: &str| {
        let mut rig = Rig::play("snake", &format!("speed = 0 start = {{0, 0}} {binding}"));
        assert_eq!(rig.tap("Up").frames(120).report()["over"], true);
        rig.tap(key).frames(1).report()["over"] == false
    };
    assert!(restarts("", "NumPadEnter"));
    assert!(restarts("keys.left = 'NumPadEnter'", "Enter"));
    assert!(!restarts("keys.left = 'NumPadEnter'", "NumPadEnter"));
    assert!(!restarts("keys.left = 'Enter'", "NumPadEnter"));
}
