//! The checks on a declaration. They also make its free text safe to show.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};

use super::names::{
    ACTION_NAMES, ARGUMENT_NAMES, CHOICE_NAMES, COMMAND_NAMES, EVENT_NAMES, FIELD_NAMES,
    SETTING_NAMES,
};
use super::{Action, Declaration, Kind, LARGEST_BOUND, Setting, defaults};
use crate::input::Key;
use crate::input::pad::Button;
use crate::limits;
use crate::text::{one_line, quote};

pub fn check(declaration: &mut Declaration) -> Result<()> {
    SETTING_NAMES.check(names_of(&declaration.settings))?;
    ACTION_NAMES.check(declaration.actions.iter().map(|action| &action.name))?;
    EVENT_NAMES.check(names_of(&declaration.events))?;
    COMMAND_NAMES.check(names_of(&declaration.commands))?;
    let mut checker = Checker::default();
    for setting in &mut declaration.settings {
        let checked = checker.check_setting(setting);
        checked.with_context(|| format!("setting `{}`", setting.name))?;
    }
    for event in &mut declaration.events {
        let checked = checker.check_event_or_command(event);
        checked.with_context(|| format!("event `{}`", event.name))?;
    }
    for command in &mut declaration.commands {
        let checked = checker.check_event_or_command(command);
        checked.with_context(|| format!("command `{}`", command.name))?;
    }
    let mut bound_keys = BTreeSet::new();
    for action in &mut declaration.actions {
        action.doc = one_line(&action.doc, limits::LINE_BYTES);
        check_keys(action, &mut bound_keys)?;
    }
    check_buttons(&declaration.actions)
}

fn names_of(settings: &[Setting]) -> impl ExactSizeIterator<Item = &String> {
    settings.iter().map(|setting| &setting.name)
}

#[derive(Default)]
struct Checker {
    /// How many records lie around what is being checked.
    depth: usize,
    /// The size of the defaults so far that are records.
    default_bytes: usize,
}

impl Checker {
    fn check_setting(&mut self, setting: &mut Setting) -> Result<()> {
        setting.optional = false;
        setting.varies &= setting.is_rule();
        setting.fresh &= setting.is_rule();
        if let Some(example) = &mut setting.example {
            *example = one_line(example, limits::LINE_BYTES);
        }
        if matches!(setting.kind, Kind::Integer | Kind::Number) {
            let has_bounds = setting.min.is_some() && setting.max.is_some();
            ensure!(has_bounds, "a number needs `min` and `max`");
        }
        self.check_type(setting)?;
        if let Some(arguments) = &mut setting.arguments {
            ARGUMENT_NAMES.check(names_of(arguments))?;
            for argument in arguments {
                let checked = self.check_field(argument);
                checked.with_context(|| format!("argument `{}`", argument.name))?;
            }
        }
        let has_default = setting.default.is_some() || setting.varies;
        ensure!(has_default, "it needs a `default`");
        // Released fingerprints depend on the case of the digits in a plain colour's default.
        let is_admitted = |default| setting.encode(default).is_some();
        if setting.kind != Kind::Record && setting.default.as_ref().is_some_and(is_admitted) {
            return Ok(());
        }
        self.complete_default(setting)
    }

    fn check_event_or_command(&mut self, record: &mut Setting) -> Result<()> {
        record.doc = one_line(&record.doc, limits::LINE_BYTES);
        self.check_fields(&mut record.fields)
    }

    fn check_field(&mut self, field: &mut Setting) -> Result<()> {
        ensure!(!field.is_rule(), "only a setting can be a rule");
        field.example = None;
        self.check_type(field)?;
        self.complete_default(field)
    }

    fn check_fields(&mut self, fields: &mut [Setting]) -> Result<()> {
        ensure!(
            self.depth < limits::RECORD_DEPTH,
            "records nest deeper than the limit of {}",
            limits::RECORD_DEPTH
        );
        FIELD_NAMES.check(names_of(fields))?;
        self.depth += 1;
        for field in fields {
            let checked = self.check_field(field);
            checked.with_context(|| format!("field `{}`", field.name))?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// What settings and fields have in common.
    fn check_type(&mut self, setting: &mut Setting) -> Result<()> {
        setting.doc = one_line(&setting.doc, limits::LINE_BYTES);
        setting.single &= setting.kind == Kind::Number;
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
        if setting.kind != Kind::Record {
            setting.fields.clear();
            return Ok(());
        }
        ensure!(!setting.fields.is_empty(), "a record needs `fields`");
        self.check_fields(&mut setting.fields)
    }

    /// Gives a default the form that the same value has when it comes from Lua.
    fn complete_default(&mut self, setting: &mut Setting) -> Result<()> {
        let Some(mut default) = setting.default.take() else {
            return Ok(());
        };
        defaults::check(setting, &mut default)?;
        // Only its size can keep a checked value from being encoded.
        let bytes = setting.encode(&default);
        if setting.kind == Kind::Record {
            self.default_bytes += bytes.as_ref().map_or(limits::SETTING_BYTES, Vec::len);
            ensure!(
                self.default_bytes <= limits::RECORD_DEFAULT_BYTES,
                "the defaults of records are larger than the limit of {} in all",
                limits::size(limits::RECORD_DEFAULT_BYTES)
            );
        }
        setting.default = bytes.and_then(|bytes| setting.decode(&bytes));
        Ok(())
    }
}

fn check_bounds(setting: &Setting) -> Result<()> {
    let (min, max) = setting.bounds();
    ensure!(
        -LARGEST_BOUND <= min && min <= max && max <= LARGEST_BOUND,
        "its bounds must be in order, and within {LARGEST_BOUND:e} of 0"
    );
    if setting.kind == Kind::Integer {
        let are_whole = min.fract() == 0.0 && max.fract() == 0.0;
        ensure!(are_whole, "its bounds must be whole numbers");
    }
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
        if Button::declared_as(key_name).is_some() {
            continue;
        }
        let Some(key) = Key::parse(key_name) else {
            bail!("action `{name}` has the unknown key {}", quote(key_name));
        };
        let is_new = bound_keys.insert(key.on_us_layout());
        ensure!(is_new, "the key `{key}` is bound twice");
    }
    Ok(())
}

/// Each player has a pad, so two players may have the same button.
fn check_buttons(actions: &[Action]) -> Result<()> {
    let mut bound = BTreeSet::new();
    for action in actions {
        for (player, names) in action.keys.iter().enumerate() {
            for button in names.iter().filter_map(|name| Button::declared_as(name)) {
                let is_new = bound.insert((player, button));
                ensure!(is_new, "the button `Pad{button}` is bound twice");
            }
        }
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
            (json!({"type": "record"}), "needs `fields`"),
            (
                json!({"arguments": [{"name": "x"}]}),
                "missing field `type`",
            ),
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
                json!({"name": "go", "keys": [["PadR1", "padr1"]]}),
                "the button `PadR1` is bound twice",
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
    fn each_mistake_in_an_event_or_a_command_is_named() {
        let go = |field: Value| json!([{"name": "go", "fields": [field]}]);
        let mut deep = json!({"name": "x", "type": "integer"});
        for _ in 0..limits::RECORD_DEPTH {
            deep = json!({"name": "x", "type": "record", "fields": [deep]});
        }
        for (list, reason) in [
            (json!([{"name": "go"}, {"name": "go"}]), "declared twice"),
            (go(json!({"name": "end", "type": "text"})), "a keyword"),
            (
                go(json!({"name": "x", "type": "text", "default": 1})),
                "`go`: field `x`: its default must be text",
            ),
            (
                go(json!({"name": "x", "type": "text", "arguments": []})),
                "only a setting can be a rule",
            ),
            (go(deep), "records nest deeper than the limit of 4"),
        ] {
            assert_refused(&json!({"events": list}), reason);
            assert_refused(&json!({"commands": list}), reason);
        }
        assert_refused(&json!({"events": [{"name": "tick"}]}), "the host raises");
        assert_refused(&json!({"commands": [{"name": "end"}]}), "a keyword");
    }

    fn with_foes(default: &Value) -> Value {
        with_setting(
            &json!({"type": "record", "lists": 1, "default": default, "fields": [
                {"name": "x", "type": "integer"},
                {"name": "tint", "type": "color", "default": "red"},
            ]}),
        )
    }

    #[test]
    fn a_records_default_is_filled_in_and_has_no_unknown_field() {
        let declaration = parse(&with_foes(&json!([{"x": 1}, {"x": 2, "tint": "#f80"}]))).unwrap();
        assert_eq!(
            declaration.settings[0]
                .default
                .as_ref()
                .unwrap()
                .to_string(),
            r##"{ { tint = "#FF0000", x = 1 }, { tint = "#FF8800", x = 2 } }"##
        );
        let misspelt = with_foes(&json!([{"x": 1, "tnit": "red"}]));
        assert_refused(&misspelt, "`n[1]` has no field `tnit`");
        assert_refused(&with_foes(&json!([{}])), "`n[1]` needs the field `x`");
        let halved = with_foes(&json!([{"x": 1}, {"x": 0.5}]));
        assert_refused(&halved, "`n[2].x` must be a whole number, not 0.5");
        let many = with_foes(&vec![json!({"x": 1}); 20_000].into());
        assert_refused(&many, "limit of 256 KiB");
    }

    #[test]
    fn a_plain_colours_default_keeps_its_released_spelling() {
        for (written, kept) in [("#ff8800", "#ff8800"), ("#f80", "#FF8800")] {
            let changes = json!({"type": "color", "default": written});
            let declaration = parse(&with_setting(&changes)).unwrap();
            assert_eq!(json!(declaration.settings[0].default), kept);
        }
    }

    #[test]
    fn a_rule_that_varies_needs_no_default() {
        let changes = json!({"default": null, "varies": true, "arguments": []});
        let declaration = parse(&with_setting(&changes)).unwrap();
        assert_eq!(declaration.settings[0].fixed_default(), None);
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
