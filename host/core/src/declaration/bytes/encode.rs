//! From a value to its bytes for the game.

use crate::declaration::color::parse_color;
use crate::declaration::{Kind, Setting, Value};
use crate::limits;

impl Setting {
    /// The value's bytes, if this setting admits it. A record's absent fields get their defaults.
    /// Fields that this build lacks are passed over, so that a journal outlives them.
    pub fn encode(&self, value: &Value) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.append(value, self.lists, &mut bytes)?;
        Some(bytes)
    }

    /// Whether this may be one of the innermost values.
    pub fn admits_leaf(&self, value: &Value) -> bool {
        self.append(value, 0, &mut Vec::new()).is_some()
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
            Value::Record(given) if self.kind == Kind::Record => {
                for field in &self.fields {
                    field.append_field(given.get(&field.name), bytes)?;
                }
                // Defaults can make a short value long.
                if bytes.len() > limits::SETTING_BYTES {
                    return None;
                }
            }
            _ => bytes.extend(self.as_number(value)?.to_le_bytes()),
        }
        Some(())
    }

    /// Appends this field of a record, or this argument of a rule. `None` if it is not admitted.
    pub fn append_field(&self, given: Option<&Value>, bytes: &mut Vec<u8>) -> Option<()> {
        let value = given.or(self.default.as_ref());
        if self.optional {
            bytes.extend(u32::from(value.is_some()).to_le_bytes());
            if value.is_none() {
                return Some(());
            }
        }
        self.append(value?, self.lists, bytes)
    }

    /// The game gets every kind but text and records as a number.
    pub fn as_number(&self, value: &Value) -> Option<f64> {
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
}
