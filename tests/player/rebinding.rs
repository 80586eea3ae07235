//! Binding keys and buttons in the menu.

use host_core::config::{ConfigStack, Preferences, Scope};
use host_core::format::preferences::StoredPreferences;
use host_core::player::{Event, Placement};
use host_core::shell::page::Control;

use crate::rig::{Rig, STEPPER};
use crate::support::in_process::{Launch, compile};

impl Rig {
    /// As `Right D`.
    #[track_caller]
    fn caps(&self, path: &str) -> String {
        match self.row(path).control {
            Control::Caps(caps) => caps.join(" "),
            other => panic!("{other:?}"),
        }
    }
}

fn at_right(config: &str) -> Rig {
    let mut rig = Rig::play("snake", &format!("{STEPPER} {config}"));
    rig.menu("Controls/keys.right");
    rig
}

#[test]
fn the_pressed_key_is_bound_and_does_nothing_else() {
    let mut rig = at_right("");
    assert_eq!(rig.tap("Enter F11").frames(1).caps("keys.right"), "F11");
    assert!(rig.fullscreens.is_empty());
    assert_eq!(rig.tap("F1 Right D").frames(1).head(), 0);
    assert_eq!(rig.tap("F11").frames(1).head(), 1);
}

#[test]
fn keys_are_added_removed_and_reset() {
    let mut rig = at_right("");
    for (keys, wanted) in [
        ("Right @J", "Right D J"),
        ("Right J", "Right D J"),
        ("Left Left", "Right"),
        ("Enter Escape", "Right"),
        ("Left", ""),
        ("Delete", "Right D"),
    ] {
        assert_eq!(rig.tap(keys).caps("keys.right"), wanted, "{keys}");
    }
    let stack = next_launch(rig.frames(1));
    assert_eq!(stack.config().given("keys.right"), None);
}

#[test]
fn the_repeat_of_the_enter_that_asks_is_not_the_answer() {
    let mut rig = at_right("");
    rig.down("Enter").down("Enter").up("Enter");
    assert_eq!(rig.tap("J").caps("keys.right"), "J");
}

#[test]
fn a_key_is_taken_from_its_action_and_a_last_one_is_swapped() {
    let mut rig = at_right("keys.left = { 'Left', 'J' }");
    assert_eq!(rig.tap("Enter @J").caps("keys.left"), "Left");
    rig.tap("Enter P");
    assert_eq!(
        [rig.caps("keys.right"), rig.caps("host.keys.pause")],
        ["P", "J"]
    );
    assert!(rig.page().note.unwrap().contains("swapped"));
    assert!(
        !rig.frames(1).printed.contains("warning"),
        "{}",
        rig.printed
    );

    rig.menu("Back to defaults").tap("Enter");
    assert_eq!(
        [rig.caps("keys.right"), rig.caps("host.keys.pause")],
        ["Right D", "P"]
    );
}

#[test]
fn the_menu_keeps_a_key() {
    let mut rig = at_right("host.keys.menu = { 'Escape', 'Tab' }");
    rig.menu("host.keys.menu").tap("Left Left");
    assert_eq!(rig.caps("host.keys.menu"), "Escape");
    assert!(rig.page().note.unwrap().contains("has to keep one"));
}

#[test]
fn a_button_is_bound_on_its_players_pad_alone() {
    let mut rig = Rig::play("puyo", "");
    rig.plug(0, "red").menu("Controls/Gamepad/host.pad.p2.left");
    let first_players = rig.caps("host.pad.p1.right");
    rig.push(0, "South Right");
    assert_eq!(rig.caps("host.pad.p2.left"), "Right");
    assert_eq!(rig.caps("host.pad.p2.right"), "StickRight");
    assert_eq!(rig.caps("host.pad.p1.right"), first_players);
    // A key cancels the question for a button.
    assert_eq!(
        rig.push(0, "South").tap("J").caps("host.pad.p2.left"),
        "Right"
    );
}

#[test]
fn the_question_for_a_button_ends_by_itself() {
    let mut rig = Rig::play("snake", "");
    rig.plug(0, "red").menu("Controls/Gamepad/host.pad.p1.left");
    rig.push(0, "South").frames(7 * 60).push(0, "East");
    assert_eq!(rig.page().title, "Controls");
}

fn next_launch(rig: &Rig) -> ConfigStack {
    let mut stack = Launch::new(compile("snake"), "").stack();
    let mut preferences = Preferences::default();
    for scope in [Scope::AllGames, Scope::ThisGame] {
        let mut file = StoredPreferences::default();
        for amendment in rig.remembered.iter().filter(|it| it.scope == scope) {
            file.amend(amendment.clone());
        }
        preferences.add(scope, file.changes);
    }
    stack.restore(preferences);
    stack
}

#[test]
fn keys_and_handling_are_remembered_and_keys_stay_out_of_the_round() {
    let mut rig = at_right("");
    rig.tap("Enter J")
        .menu("turn_queue")
        .tap("Right F1 J")
        .frames(50);
    let stack = next_launch(&rig);
    assert_eq!(
        stack.config().given("keys.right").unwrap().to_string(),
        r#"{ "J" }"#
    );
    assert_eq!(stack.config().given("turn_queue").unwrap().to_string(), "3");
    let kept = rig.latest_kept().setup.unwrap().changes;
    assert_eq!(
        Vec::from_iter(kept.iter().map(|it| &it.path)),
        ["turn_queue"]
    );
}

#[test]
fn full_screen_is_remembered_once_the_window_has_it() {
    let placed = |is_fullscreen| {
        Event::Placed(Placement {
            is_fullscreen,
            ..Placement::default()
        })
    };
    let mut rig = Rig::play("snake", "");
    assert!(
        rig.tap("F11")
            .send(placed(false))
            .frames(5)
            .remembered
            .is_empty()
    );
    rig.send(placed(true)).frames(5);
    assert_eq!(rig.remembered[0].scope, Scope::AllGames);
    assert!(next_launch(&rig).config().is_fullscreen());
    assert_eq!(rig.fullscreens, [true]);
}
