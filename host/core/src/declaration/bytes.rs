//! Between a value and its bytes in the game, as `docs/abi.md` lays them out.

use std::collections::BTreeMap;

use super::color::{parse_color, spell_color};
use super::{Kind, Setting, Value};
use crate::limits;

/// A colour's bits. A game may keep anything above them, as it may in a pixel.
const RGB: u32 = 0xFF_FFFF;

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

    /// The inverse of `as_number`. A number need not be within the bounds.
    pub fn of_number(&self, number: f64) -> Option<Value> {
        let whole = number as u32;
        let is_whole = f64::from(whole) == number;
        match self.kind {
            Kind::Integer | Kind::Number => Some(Value::Number(number)),
            Kind::Boolean if is_whole && whole <= 1 => Some(Value::Boolean(whole == 1)),
            Kind::Color if is_whole => Some(Value::Text(spell_color(whole & RGB))),
            Kind::Choice if is_whole => self.choices.get(whole as usize).cloned().map(Value::Text),
            _ => None,
        }
    }

    /// The value that exactly these bytes hold. A number need not be within the bounds.
    pub fn decode(&self, bytes: &[u8]) -> Option<Value> {
        let mut rest = Rest(bytes);
        let value = rest.value(self, self.lists)?;
        rest.finish(value)
    }

    /// The same for the arguments of this rule. An optional one may be `None`.
    pub fn decode_arguments(&self, bytes: &[u8]) -> Option<Vec<Option<Value>>> {
        let mut rest = Rest(bytes);
        let mut arguments = Vec::with_capacity(self.arguments().len());
        for argument in self.arguments() {
            arguments.push(rest.field(argument)?);
        }
        rest.finish(arguments)
    }
}

/// The bytes that have yet to be read. Each method gives `None` if they are malformed.
struct Rest<'a>(&'a [u8]);

impl Rest<'_> {
    fn finish<T>(self, result: T) -> Option<T> {
        if self.0.is_empty() {
            Some(result)
        } else {
            None
        }
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn count(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.take()?) as usize)
    }

    fn value(&mut self, setting: &Setting, lists: usize) -> Option<Value> {
        if lists > 0 {
            // Every item takes some bytes, so a false count soon fails.
            let mut items = Vec::new();
            for _ in 0..self.count()? {
                items.push(self.value(setting, lists - 1)?);
            }
            return Some(Value::List(items));
        }
        match setting.kind {
            Kind::Text => {
                let length = self.count()?;
                let text = str::from_utf8(self.0.split_off(..length)?).ok()?;
                Some(Value::Text(text.into()))
            }
            Kind::Record => {
                let mut record = BTreeMap::new();
                for field in &setting.fields {
                    if let Some(value) = self.field(field)? {
                        record.insert(field.name.clone(), value);
                    }
                }
                Some(Value::Record(record))
            }
            _ => setting.of_number(f64::from_le_bytes(self.take()?)),
        }
    }

    /// The inner `None` is an optional field that is absent.
    fn field(&mut self, field: &Setting) -> Option<Option<Value>> {
        let count = if field.optional { self.count()? } else { 1 };
        match count {
            0 => Some(None),
            1 => self.value(field, field.lists).map(Some),
            _ => None,
        }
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

    fn foe() -> Setting {
        let json = r#"{"name": "foe", "type": "record", "fields": [
            {"name": "x", "type": "integer", "min": 0, "max": 9},
            {"name": "shy", "type": "boolean", "default": true},
            {"name": "tag", "type": "text", "optional": true}
        ]}"#;
        serde_json::from_str(json).unwrap()
    }

    fn foe_bytes(x: f64, shy: f64, tag: &[u8]) -> Vec<u8> {
        [&x.to_le_bytes()[..], &shy.to_le_bytes(), tag].concat()
    }

    #[test]
    fn a_record_is_its_fields_in_order_with_defaults_for_the_absent() {
        let encode = |json| foe().encode(&value(json));
        let untagged = foe_bytes(3.0, 1.0, b"\0\0\0\0");
        assert_eq!(encode(r#"{"x": 3}"#).unwrap(), untagged);
        assert_eq!(encode(r#"{"x": 3, "retired": 1}"#).unwrap(), untagged);
        assert_eq!(
            encode(r#"{"tag": "a", "shy": false, "x": 3}"#).unwrap(),
            foe_bytes(3.0, 0.0, b"\x01\0\0\0\x01\0\0\0a")
        );
        assert_eq!(encode("{}"), None);
        assert_eq!(encode(r#"{"x": 10}"#), None);
    }

    #[test]
    fn decoding_takes_any_number_but_no_malformed_bytes() {
        let decoded = foe().decode(&foe_bytes(99.0, 0.0, b"\0\0\0\0"));
        assert_eq!(decoded, Some(value(r#"{"x": 99, "shy": false}"#)));
        for bytes in [
            foe_bytes(1.0, 2.0, b"\0\0\0\0"),
            foe_bytes(1.0, 0.0, b"\0\0\0"),
            foe_bytes(1.0, 0.0, b"\0\0\0\0\0"),
            foe_bytes(1.0, 0.0, b"\x02\0\0\0\0\0\0\0\0\0\0\0"),
            foe_bytes(1.0, 0.0, b"\x01\0\0\0\x01\0\0\0\xFF"),
            foe_bytes(1.0, 0.0, b"\x01\0\0\0\xFF\xFF\xFF\xFF"),
        ] {
            assert_eq!(foe().decode(&bytes), None, "{bytes:?}");
        }
        assert_eq!(setting(Kind::Choice, 0).decode(&2f64.to_le_bytes()), None);
        assert_eq!(setting(Kind::Number, 1).decode(b"\xFF\xFF\xFF\xFF"), None);
    }

    #[test]
    fn defaults_cannot_swell_a_value_past_the_limit() {
        let mut foes = foe();
        foes.lists = 1;
        foes.fields[2].default = Some(Value::Text("a".repeat(limits::SETTING_BYTES / 2)));
        assert!(foes.admits(&value(r#"[{"x": 1}]"#)));
        assert!(!foes.admits(&value(r#"[{"x": 1}, {"x": 1}]"#)));
    }
}
