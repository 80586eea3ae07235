//! How a pad's buttons are bound.

use super::*;

/// Those of the actions that have any.
fn buttons(text: &str) -> String {
    let mut spelled = Vec::new();
    for binding in load_text(text).config.unwrap().pad_bindings.all {
        if !binding.buttons.is_empty() {
            let name = binding.path.strip_prefix("host.pad.").unwrap();
            spelled.push(format!("{name}={}", binding.spell_buttons()));
        }
    }
    spelled.join(" ")
}

#[test]
fn binding_keys_leaves_the_buttons_and_binding_buttons_leaves_the_keys() {
    let defaults = "p1.go=South p1.stop=East menu=Start pause=Select rewind=L1";
    assert_eq!(buttons(""), defaults);
    assert_eq!(buttons("keys = { go = 'X', stop = {} }"), defaults);
    let rebound = config("host.pad.p1.go = 'Left' assert(#keys.go == 1)");
    assert_eq!(rebound.bindings, config("").bindings);
    assert!(rebound.overrides.is_empty());
}

#[test]
fn buttons_are_written_as_keys_are() {
    let wanted = config("host.pad.p1.go = { 'South', 'R1' } host.pad.pause = { 'North' }");
    for text in [
        "host = { pad = { p1 = { go = { 'a', 'RB', 'PadSouth' } }, pause = 'triangle' } }",
        "table.insert(host.pad.p1.go, 'r1') host.pad.pause = 'Y' assert(host.pad.pause[1] == 'North')",
    ] {
        assert_eq!(config(text).pad_bindings, wanted.pad_bindings, "{text}");
    }
}

#[test]
fn a_users_button_is_taken_from_whatever_had_it_with_a_warning() {
    let text = "host.pad.p1.go = 'L1' host.pad.pause = 'East'";
    assert_eq!(buttons(text), "p1.go=L1 menu=Start pause=East");
    let said = diagnostics(text);
    assert!(said.contains("`host.pad.rewind` has no button left, because `host.pad.p1.go`"));
    assert!(said.contains("`host.pad.p1.stop` has no button left"));
}

#[test]
fn mistakes_are_explained() {
    for (text, wanted) in [
        ("host.pad.p1.go = 'Suoth'", "did you mean `South`?"),
        ("host.pad.p1.go = 'Escape'", "there is no button `Escape`"),
        ("host.pad.p1.go = 1", "must be a button or a list"),
        ("host.pad.p1.go = South", "\"South\""),
        ("host.pad.go = 'South'", "did you mean `host.pad.p1.go`?"),
        ("host.pad.puase = 'R1'", "there is no action"),
        ("go = 'G'", "did you mean `keys.go`?"),
        ("keys.go = 'PadSouth'", "are bound in `host.pad`"),
        (
            "host.pad = { p1 = { go = 'R1' }, mute = 'R1' }",
            "bound twice",
        ),
    ] {
        let said = diagnostics(text);
        assert!(said.contains(wanted), "{text}\n{said}");
    }
}
