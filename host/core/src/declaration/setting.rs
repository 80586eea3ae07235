//! One setting, and the values that it admits. A field, a rule's argument, an event and a command
//! are described in the same way.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Condition, Value};

/// Every whole number up to here is exact as a float.
pub const LARGEST_BOUND: f64 = 1e15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Boolean,
    Integer,
    Number,
    Text,
    Color,
    Choice,
    Record,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Setting {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    /// A field may lack it, and so may a rule that `varies`.
    pub default: Option<Value>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// Present for a rule.
    #[serde(default, deserialize_with = "read_arguments")]
    pub arguments: Option<Vec<Setting>>,
    pub example: Option<String>,
    #[serde(default)]
    pub doc: String,
    #[serde(default)]
    pub choices: Vec<String>,
    /// The fields of a record, in the order of their bytes.
    #[serde(default)]
    pub fields: Vec<Setting>,
    /// How many lists lie around the values.
    #[serde(default)]
    pub lists: usize,
    /// This field or argument may be absent.
    #[serde(default)]
    pub optional: bool,
    #[serde(default)]
    pub cosmetic: bool,
    /// The game computes this rule's default, and `default` is only where it starts.
    #[serde(default)]
    pub varies: bool,
    /// This rule is asked afresh each time.
    #[serde(default)]
    pub fresh: bool,
    /// The game keeps only an `f32` of this number.
    #[serde(default)]
    pub single: bool,

    // `presentation.rs` reads the rest, and only for a setting.
    /// As declared. [`Setting::label`] is the one to show.
    #[serde(skip)]
    pub label: Option<String>,
    /// As declared. [`Setting::choice_label`] is the one to show.
    #[serde(skip)]
    pub choice_labels: BTreeMap<String, String>,
    /// The heading under which a menu lists it.
    #[serde(skip)]
    pub group: Option<String>,
    /// It is one of the few that choose what is played.
    #[serde(skip)]
    pub mode: bool,
    /// It suits the controls to a player's hands, and has no bearing on records.
    #[serde(skip)]
    pub handling: bool,
    /// The game ignores it unless this holds.
    #[serde(skip)]
    pub when: Condition,
    /// While a mod runs, it applies even if `when` does not hold.
    #[serde(skip)]
    pub with_mods: bool,
}

/// An argument is a field, or else the bare name of a number.
fn read_arguments<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Vec<Setting>>, D::Error> {
    let Some(items) = Option::<Vec<serde_json::Value>>::deserialize(json)? else {
        return Ok(None);
    };
    let mut arguments = Vec::new();
    for item in items {
        arguments.push(match item {
            serde_json::Value::String(name) => Setting {
                name,
                kind: Kind::Number,
                ..Setting::default()
            },
            field => Setting::deserialize(field).map_err(D::Error::custom)?,
        });
    }
    Ok(Some(arguments))
}

impl Setting {
    pub fn is_rule(&self) -> bool {
        self.arguments.is_some()
    }

    /// Whether its values are tables in Lua.
    pub fn is_table(&self) -> bool {
        self.lists > 0 || self.kind == Kind::Record
    }

    /// A rule's arguments. Other settings have none.
    pub fn arguments(&self) -> &[Setting] {
        self.arguments.as_deref().unwrap_or_default()
    }

    /// As a function's head lists them: `x, y`.
    pub fn spell_arguments(&self) -> String {
        spell_names(self.arguments())
    }

    pub fn field(&self, name: &str) -> Option<&Setting> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Whether a record must give this field.
    pub fn is_required(&self) -> bool {
        !self.optional && self.default.is_none()
    }

    /// The least and the most that a number may be.
    pub fn bounds(&self) -> (f64, f64) {
        if self.kind == Kind::Boolean {
            return (0.0, 1.0);
        }
        let min = self.min.unwrap_or(-LARGEST_BOUND);
        let max = self.max.unwrap_or(LARGEST_BOUND);
        (min, max)
    }

    /// A rule's answer when the config gives none, unless only the game knows that.
    pub fn fixed_default(&self) -> Option<&Value> {
        self.default.as_ref().filter(|_| !self.varies)
    }

    /// A rule's answer, brought within the bounds.
    pub fn clamp(&self, answer: f64) -> f64 {
        let (min, max) = self.bounds();
        match self.kind {
            Kind::Number => answer.clamp(min, max),
            _ => answer.floor().clamp(min, max),
        }
    }

    pub fn admits(&self, value: &Value) -> bool {
        if value.is_function() {
            self.is_rule()
        } else {
            self.encode(value).is_some()
        }
    }

    /// What a value inside `lists` lists must be, in words.
    pub fn expectation(&self, lists: usize) -> String {
        let leaf = match self.kind {
            Kind::Boolean => "true or false".into(),
            Kind::Integer => format!("a whole number{}", self.spell_bounds()),
            Kind::Number => format!("a number{}", self.spell_bounds()),
            Kind::Text => "text in quotes".into(),
            Kind::Color => "a colour such as \"#FF8800\"".into(),
            Kind::Choice => format!("one of \"{}\"", self.choices.join("\", \"")),
            Kind::Record if self.fields.is_empty() => "an empty table".into(),
            Kind::Record => format!("a table of {}", spell_names(&self.fields)),
        };
        "a list, each item ".repeat(lists) + &leaf
    }

    fn spell_bounds(&self) -> String {
        match (self.min, self.max) {
            (Some(min), Some(max)) => format!(" from {min} to {max}"),
            (Some(min), None) => format!(" of at least {min}"),
            (None, Some(max)) => format!(" of at most {max}"),
            (None, None) => String::new(),
        }
    }
}

fn spell_names(fields: &[Setting]) -> String {
    let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
    names.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setting(kind: Kind) -> Setting {
        Setting {
            kind,
            min: Some(-2.0),
            max: Some(9.0),
            ..Setting::default()
        }
    }

    #[test]
    fn a_rules_answer_is_brought_within_bounds_and_rounded_down_if_whole() {
        assert_eq!(setting(Kind::Number).clamp(2.5), 2.5);
        assert_eq!(setting(Kind::Integer).clamp(-0.5), -1.0);
        assert_eq!(setting(Kind::Integer).clamp(f64::INFINITY), 9.0);
        assert_eq!(setting(Kind::Boolean).clamp(5.0), 1.0);
    }
}
