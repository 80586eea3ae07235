//! Preferences that are remembered, and rules that are saved as a mod.

use super::all_games::{save_shared, under};
use super::*;
use crate::config::{Preferences, Scope};

fn keys(name: &str) -> Value {
    Value::List(vec![Value::Text(name.into())])
}

fn with_preferences() -> ConfigStack {
    let mut stack = stack("", &[]);
    change(&mut stack, "host.volume", Value::Number(0.5)).unwrap();
    change(&mut stack, "host.keys.pause", keys("J")).unwrap();
    change(&mut stack, "width", Value::Number(9.0)).unwrap();
    stack
}

fn restored(mut stack: ConfigStack) -> String {
    stack.restore(with_preferences().preferences().clone());
    assert_eq!(told(&mut stack), "");
    values(&stack)
}

#[test]
fn keys_and_the_volume_come_back_but_rules_do_not() {
    let both = r#"host.keys.pause={ "J" } host.volume=0.5"#;
    assert_eq!(restored(stack("", &[])), both);
    assert_eq!(with_preferences().changes_of_round().len(), 1);
}

#[test]
fn a_flag_or_an_edit_of_any_file_wins_over_what_is_remembered() {
    let louder = r#"host.keys.pause={ "J" } host.volume=0.8"#;
    assert_eq!(restored(stack("", &["host.volume=0.8"])), louder);
    assert_eq!(restored(stack("host.volume = 0.8", &[])), louder);
    assert_eq!(restored(under("host.volume = 0.8", "")), louder);
}

#[test]
fn a_file_may_take_a_key_that_the_menu_has_bound() {
    let text = "host.keys.mute = 'J'";
    let wanted = r#"host.keys.mute={ "J" } host.volume=0.5"#;
    assert_eq!(restored(stack(text, &[])), wanted);

    let mut stack = with_preferences();
    save(&mut stack, text);
    assert_eq!(values(&stack), format!("{wanted} width=9"));
}

#[test]
fn saving_all_lua_takes_a_value_back_from_the_menu_and_it_is_forgotten() {
    let mut stack = under("host.volume = 0.2", "");
    change(&mut stack, "host.volume", Value::Number(0.5)).unwrap();
    save_shared(&mut stack, "host.volume = 0.2 host.scale = 2");
    assert_eq!(stack.config().volume(), 0.5);

    let before = stack.preferences().clone();
    save_shared(&mut stack, "host.volume = 0.25");
    assert_eq!(stack.config().volume(), 0.25);
    let amendments = stack.preferences().amendments_since(&before);
    assert_eq!(amendments.len(), 1);
    assert_eq!(amendments[0].change, None);
}

#[test]
fn a_mod_keeps_a_preference_out_of_force_only_while_it_is_on() {
    let mut stack = with_preferences();
    let before = stack.preferences().clone();
    let quiet = File::preset("quiet", "host.volume = 0.25");
    assert!(stack.reload(vec![file(""), quiet.clone()]));
    assert_eq!(stack.config().volume(), 0.25);
    save(&mut stack, "");
    assert_eq!(stack.config().volume(), 0.5);
    assert_eq!(*stack.preferences(), before);

    // What is chosen over a mod holds without it too.
    assert!(stack.reload(vec![file(""), quiet]));
    change(&mut stack, "host.volume", Value::Number(0.75)).unwrap();
    save(&mut stack, "");
    assert_eq!(stack.config().volume(), 0.75);
}

#[test]
fn a_volume_in_one_games_config_leaves_that_of_all_games_alone() {
    let mut stack = with_preferences();
    let before = stack.preferences().clone();
    save(&mut stack, "host.volume = 0.25");
    assert_eq!(stack.config().volume(), 0.25);
    assert_eq!(*stack.preferences(), before);
}

#[test]
fn the_volume_is_for_all_games_unless_this_one_has_its_own() {
    for (text, scope) in [("", Scope::AllGames), ("host.volume = 1", Scope::ThisGame)] {
        let mut stack = stack(text, &[]);
        change(&mut stack, "host.volume", Value::Number(0.5)).unwrap();
        let amendments = stack
            .preferences()
            .amendments_since(&Preferences::default());
        assert_eq!(amendments[0].scope, scope);
    }
}

#[test]
fn the_saved_mod_gives_the_rules_that_flags_and_the_menu_gave() {
    let own = "height = 7";
    let flags = [
        "width=5",
        "start=width-2",
        "speed=function(n) return n + 1 end",
        "host.volume=0",
    ];
    let mut changed = stack(own, &flags);
    change(&mut changed, "width", Value::Number(9.0)).unwrap();
    changed.change(&[Edit::to_default("height")]).unwrap();
    let lua = changed.changed_rules_as_mod().unwrap();

    let mut layers = layers(own, &[]);
    layers.files.push(File::preset("saved", &lua));
    let with_mod = open(layers);
    assert_eq!(values(&with_mod), "speed=function start=7 width=9");
    assert_eq!(ask(&with_mod, "speed"), Some(2.0));
    assert!(lua.contains("\nstart = 7\n"), "{lua}");
}
