//! When a rule's journalled answers still hold.

use super::*;
use crate::declaration::{Overrides, Value};

const MAZE: &str = "wall = function() return math.random(9) end";

fn keeps_answers(config: &str, change: &str) -> bool {
    let mut stack = stack(config, &[]);
    let old = stack.config().overrides.clone();
    set(&mut stack, change);
    stack.config().keeps_answers("wall", &old)
}

#[test]
fn answers_outlast_a_change_that_the_rule_cannot_read() {
    for (config, change) in [
        (MAZE, "host.volume=0.5"),
        (MAZE, "speed=8"),
        (MAZE, "speed=function() return math.random(9) end"),
        (MAZE, "keys.go=J"),
        (
            "height = width wall = function() return start end",
            "width=9",
        ),
        ("wall = function() return width end", "width=20"),
        ("wall = function() return host.scale end", "host.volume=0.5"),
    ] {
        assert!(keeps_answers(config, change), "{config}: {change}");
    }
}

#[test]
fn answers_end_with_a_change_that_the_rule_can_read() {
    for (config, change) in [
        (MAZE, "wall=function() return 1 end"),
        ("wall = function() return width end", "width=9"),
        (
            "local half = width // 2 wall = function() return half end",
            "width=9",
        ),
        (
            "height = width wall = function() return height end",
            "width=9",
        ),
        (
            "function speed() return width end function wall() return speed() end",
            "width=9",
        ),
        ("wall = function() return _G['wid' .. 'th'] end", "width=9"),
        (
            "wall = function() return host.volume end",
            "host.volume=0.5",
        ),
        ("wall = function() return #keys.go end", "keys.go={}"),
    ] {
        assert!(!keeps_answers(config, change), "{config}: {change}");
    }
}

#[test]
fn a_save_gives_a_failed_rule_another_chance() {
    let text = "wall = function() error('boom') end";
    let mut stack = stack(text, &[]);
    let old = stack.config().overrides.clone();
    ask(&stack, "wall");
    assert!(!stack.config().keeps_answers("wall", &old));
    save(&mut stack, text);
    assert!(!stack.config().keeps_answers("wall", &old));
    save(&mut stack, text);
    assert!(stack.config().keeps_answers("wall", &old));
}

#[test]
fn a_function_from_version_1_is_known_by_its_hash() {
    for (config, wanted) in [
        ("local unused = 1 wall = function() end", true),
        ("wall = function() return host.volume end", false),
    ] {
        let stack = stack(config, &[]);
        let mut old = Overrides::clone(&stack.config().overrides);
        if let Some(Value::Function(function)) = old.get_mut("wall") {
            function.essence = None;
        }
        assert_eq!(
            stack.config().keeps_answers("wall", &old),
            wanted,
            "{config}"
        );
    }
}
