//! One setting: the values it admits, and their bytes for the game.

use serde::Deserialize;

use super::Value;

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
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Setting {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    /// Only a rule that `varies` may lack it.
    pub default: Option<Value>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// Present for a rule.
    pub arguments: Option<Vec<String>>,
    pub example: Option<String>,
    #[serde(default)]
    pub doc: String,
    #[serde(default)]
    pub choices: Vec<String>,
    /// How many lists lie around the values.
    #[serde(default)]
    pub lists: usize,
    #[serde(default)]
    pub cosmetic: bool,
    /// The game computes this rule's default, and `default` is only where it starts.
    #[serde(default)]
    pub varies: bool,
}

/// Reads `#RRGGBB`.
pub fn parse_color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#')?;
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    u32::from_str_radix(digits, 16).ok()
}

impl Setting {
    pub fn is_rule(&self) -> bool {
        self.arguments.is_some()
    }

    /// The least and the most that a number may be.
    pub fn bounds(&self) -> (f64, f64) {
        if self.kind == Kind::Boolean {
            (0.0, 1.0)
        } else {
            (self.min.unwrap_or(0.0), self.max.unwrap_or(0.0))
        }
    }

    /// A rule's answer when the config gives none: NaN if only the game knows it.
    pub fn fallback(&self) -> f64 {
        match &self.default {
            Some(default) if !self.varies => default.number().unwrap_or(f64::NAN),
            _ => f64::NAN,
        }
    }

    /// A rule's answer, brought within the bounds.
    pub fn clamp(&self, answer: f64) -> f64 {
        let (min, max) = self.bounds();
        match self.kind {
            Kind::Number => answer.clamp(min, max),
            _ => answer.floor().clamp(min, max),
        }
    }

    /// The value's bytes as `docs/abi.md` lays them out, if this setting admits it.
    pub fn encode(&self, value: &Value) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.append(value, self.lists, &mut bytes)?;
        Some(bytes)
    }

    /// Appends a value that lies inside `lists` lists. `None` if it is not admitted.
    fn append(&self, value: &Value, lists: usize, bytes: &mut Vec<u8>) -> Option<()> {
        match value {
            Value::List(items) if lists > 0 => {
                bytes.extend((items.len() as u32).to_le_bytes());
                for item in items {
                    self.append(item, lists - 1, bytes)?;
                }
            }
            _ if lists > 0 => return None,
            Value::Text(text) if self.kind == Kind::Text => {
                bytes.extend((text.len() as u32).to_le_bytes());
                bytes.extend(text.as_bytes());
            }
            _ => bytes.extend(self.as_number(value)?.to_le_bytes()),
        }
        Some(())
    }

    /// The game gets every kind but text as a number.
    fn as_number(&self, value: &Value) -> Option<f64> {
        match (self.kind, value) {
            (Kind::Boolean, Value::Boolean(_)) => value.number(),
            (Kind::Integer | Kind::Number, &Value::Number(number))
                if self.clamp(number) == number =>
            {
                Some(number)
            }
            (Kind::Color, Value::Text(text)) => parse_color(text).map(f64::from),
            (Kind::Choice, Value::Text(text)) => {
                let index = self.choices.iter().position(|choice| choice == text)?;
                Some(index as f64)
            }
            _ => None,
        }
    }

    pub fn admits(&self, value: &Value) -> bool {
        if value.is_function() {
            self.is_rule()
        } else {
            self.encode(value).is_some()
        }
    }

    /// Whether this may be one of the innermost values.
    pub fn admits_leaf(&self, value: &Value) -> bool {
        self.append(value, 0, &mut Vec::new()).is_some()
    }

    /// What a value inside `lists` lists must be, in words.
    pub fn expectation(&self, lists: usize) -> String {
        let (min, max) = self.bounds();
        let leaf = match self.kind {
            Kind::Boolean => "true or false".into(),
            Kind::Integer => format!("a whole number from {min} to {max}"),
            Kind::Number => format!("a number from {min} to {max}"),
            Kind::Text => "text in quotes".into(),
            Kind::Color => "a colour such as \"#FF8800\"".into(),
            Kind::Choice => format!("one of \"{}\"", self.choices.join("\", \"")),
        };
        "a list, each item ".repeat(lists) + &leaf
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setting(kind: Kind, lists: usize) -> Setting {
        Setting {
            kind,
            lists,
            min: Some(-2.0),
            max: Some(9.0),
            choices: vec!["solo".into(), "versus".into()],
            ..Setting::default()
        }
    }

    fn value(json: &str) -> Value {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn every_kind_but_text_is_encoded_as_a_float() {
        for (kind, json, number) in [
            (Kind::Boolean, "true", 1.0),
            (Kind::Integer, "-2", -2.0),
            (Kind::Number, "0.5", 0.5),
            (Kind::Color, "\"#0001fF\"", 511.0),
            (Kind::Choice, "\"versus\"", 1.0),
        ] {
            let bytes = setting(kind, 0).encode(&value(json)).unwrap();
            assert_eq!(bytes, f64::to_le_bytes(number), "{json}");
        }
    }

    #[test]
    fn lists_and_text_begin_with_their_length() {
        let bytes = setting(Kind::Text, 1)
            .encode(&value(r#"["é", ""]"#))
            .unwrap();
        assert_eq!(bytes, b"\x02\0\0\0\x02\0\0\0\xC3\xA9\0\0\0\0");
    }

    #[test]
    fn a_value_of_the_wrong_kind_range_or_depth_is_not_admitted() {
        for (kind, lists, json) in [
            (Kind::Boolean, 0, "1"),
            (Kind::Integer, 0, "1.5"),
            (Kind::Number, 0, "9.5"),
            (Kind::Color, 0, "\"#+12345\""),
            (Kind::Choice, 0, "\"cpu\""),
            (Kind::Integer, 0, "[1]"),
            (Kind::Integer, 2, "[1]"),
        ] {
            assert!(!setting(kind, lists).admits(&value(json)), "{json}");
        }
    }

    #[test]
    fn a_rules_answer_is_brought_within_bounds_and_rounded_down_if_whole() {
        assert_eq!(setting(Kind::Number, 0).clamp(2.5), 2.5);
        assert_eq!(setting(Kind::Integer, 0).clamp(-0.5), -1.0);
        assert_eq!(setting(Kind::Integer, 0).clamp(f64::INFINITY), 9.0);
        assert_eq!(setting(Kind::Boolean, 0).clamp(5.0), 1.0);
    }
}
