//! The checks on a declaration. They also make its free text safe to show.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use sdk::abi::names;

use super::{Action, Declaration, Kind, Setting};
use crate::input::Key;
use crate::limits;
use crate::text::{one_line, quote};

/// Every whole number up to here is exact as a float.
const LARGEST_BOUND: f64 = 1e15;

/// What the names of one kind of thing must satisfy.
struct NameRules {
    noun: &'static str,
    most: usize,
    objection: fn(&str) -> Option<&'static str>,
}

const SETTING_NAMES: NameRules = NameRules {
    noun: "setting",
    most: limits::SETTINGS,
    objection: names::setting_objection,
};
const ACTION_NAMES: NameRules = NameRules {
    noun: "action",
    most: limits::ACTIONS,
    objection: names::action_objection,
};
const CHOICE_NAMES: NameRules = NameRules {
    noun: "choice",
    most: limits::SETTINGS,
    objection: names::choice_objection,
};
const ARGUMENT_NAMES: NameRules = NameRules {
    noun: "rule argument",
    most: limits::RULE_ARGUMENTS,
    objection: names::argument_objection,
};

impl NameRules {
    fn check<'a>(&self, names: impl ExactSizeIterator<Item = &'a String>) -> Result<()> {
        let Self {
            noun,
            most,
            objection,
        } = *self;
        let count = names.len();
        ensure!(
            count <= most,
            "{count} {noun}s are more than the limit of {most}"
        );
        let mut seen = BTreeSet::new();
        for name in names {
            let is_new = seen.insert(name);
            let why = match objection(name) {
                Some(why) => why,
                None if is_new => continue,
                None => "it is declared twice",
            };
            bail!("{} cannot be the name of any {noun}: {why}", quote(name));
        }
        Ok(())
    }
}

pub fn check(declaration: &mut Declaration) -> Result<()> {
    SETTING_NAMES.check(declaration.settings.iter().map(|setting| &setting.name))?;
    ACTION_NAMES.check(declaration.actions.iter().map(|action| &action.name))?;
    for setting in &mut declaration.settings {
        tidy_setting(setting);
        check_setting(setting).with_context(|| format!("setting `{}`", setting.name))?;
    }
    let mut bound_keys = BTreeSet::new();
    for action in &mut declaration.actions {
        action.doc = one_line(&action.doc, limits::LINE_BYTES);
        check_keys(action, &mut bound_keys)?;
    }
    Ok(())
}

fn tidy_setting(setting: &mut Setting) {
    setting.doc = one_line(&setting.doc, limits::LINE_BYTES);
    if let Some(example) = &mut setting.example {
        *example = one_line(example, limits::LINE_BYTES);
    }
    if !setting.is_rule() {
        setting.varies = false;
    }
}

fn check_setting(setting: &Setting) -> Result<()> {
    ensure!(
        setting.lists <= limits::LIST_DEPTH,
        "lists nest deeper than the limit of {}",
        limits::LIST_DEPTH
    );
    CHOICE_NAMES.check(setting.choices.iter())?;
    check_bounds(setting)?;
    if setting.kind == Kind::Choice {
        ensure!(!setting.choices.is_empty(), "a choice needs `choices`");
    }
    if let Some(arguments) = &setting.arguments {
        ARGUMENT_NAMES.check(arguments.iter())?;
        let is_numeric = matches!(setting.kind, Kind::Boolean | Kind::Integer | Kind::Number);
        ensure!(
            is_numeric && setting.lists == 0,
            "a rule yields a number or a boolean"
        );
    }
    check_default(setting)
}

fn check_bounds(setting: &Setting) -> Result<()> {
    let (min, max) = setting.bounds();
    ensure!(
        -LARGEST_BOUND <= min && min <= max && max <= LARGEST_BOUND,
        "its bounds must be in order, and within {LARGEST_BOUND:e} of 0"
    );
    if matches!(setting.kind, Kind::Integer | Kind::Number) {
        let has_bounds = setting.min.is_some() && setting.max.is_some();
        ensure!(has_bounds, "a number needs `min` and `max`");
    }
    if setting.kind == Kind::Integer {
        let are_whole = min.fract() == 0.0 && max.fract() == 0.0;
        ensure!(are_whole, "its bounds must be whole numbers");
    }
    Ok(())
}

fn check_default(setting: &Setting) -> Result<()> {
    let Some(default) = &setting.default else {
        ensure!(setting.varies, "it needs a `default`");
        return Ok(());
    };
    ensure!(
        setting.encode(default).is_some(),
        "its default must be {}",
        setting.expectation(setting.lists)
    );
    Ok(())
}

fn check_keys(action: &Action, bound_keys: &mut BTreeSet<Key>) -> Result<()> {
    let name = &action.name;
    ensure!(
        action.keys.len() <= limits::PLAYERS,
        "action `{name}` has keys for more than the limit of {} players",
        limits::PLAYERS
    );
    for key_name in action.keys.iter().flatten() {
        let Some(key) = Key::parse(key_name) else {
            bail!("action `{name}` has the unknown key {}", quote(key_name));
        };
        let is_new = bound_keys.insert(key);
        ensure!(is_new, "the key `{key}` is bound twice");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn parse(declaration: &Value) -> Result<Declaration> {
        Declaration::parse(declaration.to_string().as_bytes())
    }

    #[track_caller]
    fn assert_refused(declaration: &Value, reason: &str) {
        let message = format!("{:#}", parse(declaration).unwrap_err());
        assert!(message.contains(reason), "{message}");
    }

    /// Declares one valid setting, with some of its fields replaced.
    fn with_setting(changes: &Value) -> Value {
        let mut setting = json!({"name": "n", "type": "integer", "min": 0, "max": 9, "default": 1});
        for (field, value) in changes.as_object().unwrap() {
            setting[field] = value.clone();
        }
        json!({"settings": [setting]})
    }

    #[test]
    fn each_mistake_in_a_setting_is_named() {
        for (changes, reason) in [
            (json!({"name": "end"}), "a keyword in Lua"),
            (json!({"min": 10}), "in order"),
            (json!({"max": 1e16}), "within 1e15 of 0"),
            (json!({"min": null}), "needs `min` and `max`"),
            (json!({"max": 9.5}), "must be whole numbers"),
            (json!({"default": 10}), "a whole number from 0 to 9"),
            (json!({"default": null}), "needs a `default`"),
            (
                json!({"default": null, "varies": true}),
                "needs a `default`",
            ),
            (json!({"type": "choice"}), "needs `choices`"),
            (json!({"lists": 5}), "limit of 4"),
            (json!({"lists": 1, "arguments": []}), "a rule yields"),
            (json!({"arguments": ["x", "x"]}), "declared twice"),
        ] {
            assert_refused(&with_setting(&changes), reason);
        }
    }

    #[test]
    fn each_mistake_in_an_action_is_named() {
        for (action, reason) in [
            (json!({"name": "p2"}), "the name of a player"),
            (
                json!({"name": "go", "keys": [["Lefft"]]}),
                "unknown key `Lefft`",
            ),
            (
                json!({"name": "go", "keys": [["a"], ["A"]]}),
                "`A` is bound twice",
            ),
            (
                json!({"name": "go", "keys": [[], [], [], [], []]}),
                "4 players",
            ),
        ] {
            assert_refused(&json!({"actions": [action]}), reason);
        }
    }

    #[test]
    fn a_rule_that_varies_needs_no_default() {
        let changes = json!({"default": null, "varies": true, "arguments": []});
        let declaration = parse(&with_setting(&changes)).unwrap();
        assert!(declaration.settings[0].fallback().is_nan());
    }

    #[test]
    fn free_text_is_kept_to_one_plain_line() {
        let changes = json!({"doc": "a\nb", "example": "\u{1b}c"});
        let declaration = parse(&with_setting(&changes)).unwrap();
        let setting = &declaration.settings[0];
        assert_eq!(setting.doc, r"a\nb");
        assert_eq!(setting.example.as_deref(), Some(r"\u{1b}c"));
    }
}
