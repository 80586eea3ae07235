//! What one row of the menu changes: a setting, or a field of a record.

use super::stepping;
use crate::declaration::{Kind, Setting, Value};
use crate::shell::page::Direction;

#[derive(Clone)]
pub struct Knob<'a> {
    pub setting: &'a Setting,
    /// The way from the setting down to the field.
    fields: Vec<&'a Setting>,
}

impl<'a> Knob<'a> {
    /// One for each part of the setting that arrows can change. `value` is the one in force.
    pub fn all_of(setting: &'a Setting, value: Option<&Value>) -> Vec<Self> {
        let whole = Self {
            setting,
            fields: Vec::new(),
        };
        let mut knobs = Vec::new();
        whole.collect(stepping::starting_point(setting, value), &mut knobs);
        knobs
    }

    fn collect(self, value: Option<&Value>, knobs: &mut Vec<Self>) {
        let part = self.part();
        if stepping::can_step(part) {
            knobs.push(self);
        } else if let (Kind::Record, Some(Value::Record(given))) = (part.kind, value) {
            for field in &part.fields {
                // An optional field that is absent has no value to step from.
                if let Some(value) = given.get(&field.name) {
                    let mut inner = self.clone();
                    inner.fields.push(field);
                    inner.collect(Some(value), knobs);
                }
            }
        }
    }

    fn part(&self) -> &'a Setting {
        self.fields.last().copied().unwrap_or(self.setting)
    }

    /// As in `spawn.x`.
    pub fn label(&self) -> String {
        let mut label = self.setting.name.clone();
        for field in &self.fields {
            label += &format!(".{}", field.name);
        }
        label
    }

    pub fn help(&self) -> &'a str {
        match self.part().doc.as_str() {
            "" => &self.setting.doc,
            doc => doc,
        }
    }

    /// Its part of the setting's value. A function has no parts.
    pub fn value_in<'v>(&self, whole: &'v Value) -> &'v Value {
        let mut value = whole;
        for field in &self.fields {
            if let Value::Record(given) = value {
                value = given.get(&field.name).unwrap_or(value);
            }
        }
        value
    }

    /// The setting's whole value after one press.
    pub fn turn(&self, whole: Option<&Value>, direction: Direction) -> Value {
        let start = stepping::starting_point(self.setting, whole);
        turn_within(self.setting, start, &self.fields, direction)
    }
}

fn turn_within(
    part: &Setting,
    value: Option<&Value>,
    fields: &[&Setting],
    direction: Direction,
) -> Value {
    let (Some(Value::Record(given)), [field, deeper @ ..]) = (value, fields) else {
        return stepping::step(part, value, direction);
    };
    let mut record = given.clone();
    let turned = turn_within(field, given.get(&field.name), deeper, direction);
    record.insert(field.name.clone(), turned);
    Value::Record(record)
}
