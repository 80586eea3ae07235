//! How keys are written.

use super::*;
use crate::input::{Command, Key, Target};

#[test]
fn keys_take_any_case_and_the_usual_aliases() {
    let plain = "keys.go = { 'Space', '1' } keys.stop = { 'Enter' } host.keys.pause = { 'F2' }";
    let wanted = config(plain).bindings;
    for text in [
        "keys = { go = { 'space', 1 }, stop = 'Return' } host = { keys = { pause = 'f2' } }",
        "keys = keys or {} keys.p1.go = { 'SPACE', 'Digit1', 'Space' }
            keys = { p1 = { stop = 'enter' } } host.keys.pause = 'F2'",
        "keys.go[2] = 'Key1'
            return { keys = { stop = 'RETURN' }, host = { keys = { pause = 'F2' } } }",
    ] {
        assert_eq!(config(text).bindings, wanted, "{text}");
    }
}

#[test]
fn a_users_key_is_taken_from_whatever_had_it() {
    let bindings = config("keys.go = 'F5' keys.stop = {} host.keys.stats = 'F1'").bindings;
    let target = |key| bindings.target(Key::parse(key).unwrap());
    assert!(matches!(target("F5"), Some(Target::Game(action)) if action.index == 0));
    assert_eq!(target("F1"), Some(Target::Host(Command::Stats)));
    assert_eq!(target("Space"), None);
    assert_eq!(target("S"), None);
}

#[test]
fn an_action_may_have_a_name_and_its_place() {
    let bindings = config("keys.go = { 'w', '@w' }").bindings;
    assert_eq!(bindings.0[0].spell_keys(), "W / @W");
}
