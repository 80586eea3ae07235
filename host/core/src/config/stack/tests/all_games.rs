//! `all.lua` under a game's config.

use super::*;
use crate::config::Role;
use crate::input::Command;

pub fn all_games(text: &str) -> File {
    File::optional("all.lua".into(), Ok(text.into())).in_role(Role::AllGames)
}

pub fn under(shared: &str, own: &str) -> ConfigStack {
    let mut layers = layers(own, &[]);
    layers.files.insert(0, all_games(shared));
    open(layers)
}

pub fn save_shared(stack: &mut ConfigStack, text: &str) {
    let mut files = stack.files();
    files[0] = all_games(text);
    assert!(!stack.reload(files), "the game's files ran again");
}

fn pause_key(stack: &ConfigStack) -> &str {
    stack.config().bindings.key(Command::Pause).unwrap().name()
}

#[test]
fn it_binds_the_buttons_that_the_game_and_its_config_leave() {
    let buttons = |stack: &ConfigStack| {
        let mut bindings = stack.config().pad_bindings.all.iter();
        let pause = bindings.find(|binding| binding.path == "host.pad.pause");
        pause.unwrap().spell_buttons()
    };
    assert_eq!(buttons(&under("host.pad.pause = 'R3'", "")), "R3");
    assert_eq!(buttons(&under("host.pad.pause = {}", "")), "none");
    for (shared, own, left) in [
        ("host.pad.pause = { 'South', 'R3' }", "", "R3"),
        ("host.pad.pause = 'R3'", "host.pad.mute = 'R3'", "Select"),
    ] {
        let stack = under(shared, own);
        assert_eq!(buttons(&stack), left);
        assert!(shown(&stack).starts_with("warning: `host.pad.pause` does not get"));
    }
}

#[test]
fn it_gives_what_the_games_config_does_not() {
    let shared = "host.volume = 0.5 host.scale = 2 host.keys.pause = 'O'";
    let stack = under(shared, "host.scale = 3");
    assert_eq!(stack.config().volume(), 0.5);
    assert_eq!(stack.config().scale(), Some(3));
    assert_eq!(pause_key(&stack), "O");
    assert_eq!(shown(&stack), "");
    assert_eq!(under(shared, "host.volume = nil").config().volume(), 1.0);

    let rebuilt = stack.for_build(game(64));
    assert_eq!(rebuilt.config().volume(), 0.5);
}

#[test]
fn no_config_can_tell_that_it_is_there() {
    let own = "width = 10 + host.scale speed = function(n) return math.abs(host.volume) end";
    let shared = "host.volume = 0.5 host.scale = 2 math.abs = nil width = 5 height = 5";
    let stack = under(shared, own);
    assert_eq!(stack.config().overrides, under("", own).config().overrides);
    assert_eq!(ask(&stack, "speed"), Some(1.0));
}

#[test]
fn anything_but_the_hosts_settings_is_a_warning_that_says_where_it_belongs() {
    for line in [
        "speed = 3",
        "keys.go = 'G'",
        "keys.p2.go = 'G'",
        "width = width + 1",
    ] {
        let stack = under(&format!("\n{line}"), "height = 9");
        let text = shown(&stack);
        assert!(text.starts_with("warning: "), "{text}");
        assert!(text.contains("all.lua:2"), "{text}");
        assert!(text.contains("holds only `host.*` settings"), "{text}");
        assert_eq!(values(&stack), "height=9");
    }
    let misplaced = shown(&under("volume = 0.5", ""));
    assert!(misplaced.contains("did you mean `host.volume`?"));
}

#[test]
fn an_invalid_value_is_passed_over_alone() {
    let stack = under("host.volume = 7 host.scale = 2", "");
    assert!(shown(&stack).starts_with("warning: `host.volume` is passed over"));
    assert_eq!(values(&stack), "host.scale=2");
}

#[test]
fn it_takes_no_key_from_a_game_or_its_config() {
    for (keys, own, expected) in [
        ("'Space'", "", "P"),
        ("{'Space', 'O'}", "", "O"),
        ("'O'", "keys.go = 'O'", "P"),
        ("'O'", "host.keys.mute = 'O'", "P"),
    ] {
        let stack = under(&format!("host.keys.pause = {keys}"), own);
        assert_eq!(pause_key(&stack), expected);
        assert!(shown(&stack).starts_with("warning: `host.keys.pause` does not get"));
    }
    let freed = under("host.keys.pause = 'Space'", "keys.go = 'P'");
    assert_eq!((pause_key(&freed), shown(&freed)), ("Space", "".into()));
}

#[test]
fn saving_it_leaves_the_games_lua_running() {
    let own = "local asked = 0 speed = function() asked = asked + 1 return asked end";
    let mut stack = under("", own);
    assert_eq!(ask(&stack, "speed"), Some(1.0));
    save_shared(&mut stack, "host.volume = 0.5 host.keys.pause = 'O'");
    assert_eq!(
        told(&mut stack),
        "host.volume 1 → 0.5, host.keys.pause P → O"
    );
    assert_eq!(ask(&stack, "speed"), Some(2.0));
    save_shared(&mut stack, "");
    assert_eq!((stack.config().volume(), pause_key(&stack)), (1.0, "P"));
}

#[test]
fn it_and_the_games_config_break_and_mend_apart() {
    let mut stack = under("host.volume = 0.5", "width = =");
    assert_eq!(values(&stack), "host.volume=0.5");
    save_shared(&mut stack, "host.volume = 0.25");
    assert_eq!(values(&stack), "host.volume=0.25");

    save_shared(&mut stack, "host.volume = 0.75 error('no')");
    assert!(stack.reload(vec![stack.files().remove(0), file("width = 8")]));
    assert_eq!(values(&stack), "host.volume=0.25 width=8");
    assert!(shown(&stack).starts_with("warning: all.lua is passed over: no"));
    save_shared(&mut stack, "host.volume = 0.75");
    assert_eq!(shown(&stack), "");
}
