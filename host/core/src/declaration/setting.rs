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

pub fn parse_color(text: &str) -> Option<u32> {
    let digits = text
        .strip_prefix('#')
        .filter(|d| d.len() == 6 && d.bytes().all(|b| b.is_ascii_hexdigit()))?;
    u32::from_str_radix(digits, 16).ok()
}

impl Setting {
    pub fn is_rule(&self) -> bool {
        self.arguments.is_some()
    }

    pub fn bounds(&self) -> (f64, f64) {
        if self.kind == Kind::Boolean {
            (0.0, 1.0)
        } else {
            (self.min.unwrap_or(0.0), self.max.unwrap_or(0.0))
        }
    }

    /// A rule's answer when the config gives none: NaN if only the game knows it.
    pub fn fallback(&self) -> f64 {
        self.default
            .as_ref()
            .filter(|_| !self.varies)
            .and_then(Value::number)
            .unwrap_or(f64::NAN)
    }

    /// A rule's answer, brought within the bounds.
    pub fn clamp(&self, answer: f64) -> f64 {
        let (min, max) = self.bounds();
        if self.kind == Kind::Number {
            answer
        } else {
            answer.floor()
        }
        .clamp(min, max)
    }

    /// The value's bytes as `docs/abi.md` lays them out, if this setting admits it.
    pub fn encode(&self, value: &Value) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.append(value, self.lists, &mut bytes).map(|()| bytes)
    }

    fn append(&self, value: &Value, lists: usize, bytes: &mut Vec<u8>) -> Option<()> {
        let number = match (value, self.kind, lists) {
            (Value::List(items), _, 1..) => {
                bytes.extend((items.len() as u32).to_le_bytes());
                return items
                    .iter()
                    .try_for_each(|item| self.append(item, lists - 1, bytes));
            }
            (Value::Text(text), Kind::Text, 0) => {
                bytes.extend(
                    (text.len() as u32)
                        .to_le_bytes()
                        .iter()
                        .chain(text.as_bytes()),
                );
                return Some(());
            }
            (Value::Boolean(_), Kind::Boolean, 0) => value.number()?,
            (&Value::Number(number), Kind::Integer | Kind::Number, 0)
                if self.clamp(number) == number =>
            {
                number
            }
            (Value::Text(text), Kind::Color, 0) => parse_color(text)?.into(),
            (Value::Text(text), Kind::Choice, 0) => {
                self.choices.iter().position(|choice| choice == text)? as f64
            }
            _ => return None,
        };
        bytes.extend(number.to_le_bytes());
        Some(())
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
