//! The value of a setting.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::text::is_control;

/// A choice or a colour is text here, so that it keeps its meaning in another build.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Boolean(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    /// By field. No field is named `function`, which is how JSON tells it from the next.
    Record(BTreeMap<String, Value>),
    Function(Function),
}

/// A Lua function, known by two hashes of its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Function {
    /// Covers nearly all of the config. The fingerprint uses it, so it must never change.
    #[serde(rename = "function")]
    pub hash: u64,
    /// The same hash without the statements that cannot affect the function. It equals `hash` if
    /// there are none. Version 1 replays lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub essence: Option<u64>,
}

/// What the user set, by name.
pub type Overrides = BTreeMap<String, Value>;

impl Value {
    pub fn is_function(&self) -> bool {
        matches!(self, Self::Function(_))
    }

    /// A number, or a boolean as 0 or 1.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Boolean(value) => Some(u8::from(value).into()),
            Self::Number(value) => Some(value),
            _ => None,
        }
    }

    /// Like `==`, but a function stays the same through an edit that cannot affect it.
    pub fn means_the_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Function(one), Self::Function(other)) => {
                one.hash == other.hash || (one.essence.is_some() && one.essence == other.essence)
            }
            _ => self == other,
        }
    }
}

/// As a Lua literal on one line.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Boolean(value) => write!(f, "{value}"),
            Self::Number(value) => write!(f, "{value}"),
            Self::Text(text) => write_lua_string(text, f),
            Self::List(items) if items.is_empty() => f.write_str("{}"),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "{{ {} }}", items.join(", "))
            }
            Self::Record(fields) if fields.is_empty() => f.write_str("{}"),
            Self::Record(fields) => {
                let fields: Vec<String> = fields.iter().map(spell_field).collect();
                write!(f, "{{ {} }}", fields.join(", "))
            }
            Self::Function(_) => f.write_str("function"),
        }
    }
}

/// A stored file may hold any text as a field's name.
fn spell_field((name, value): (&String, &Value)) -> String {
    match sdk::abi::names::field_objection(name) {
        None => format!("{name} = {value}"),
        Some(_) => format!("[{}] = {value}", Value::Text(name.clone())),
    }
}

fn write_lua_string(text: &str, f: &mut fmt::Formatter) -> fmt::Result {
    f.write_str("\"")?;
    for c in text.chars() {
        match c {
            '"' | '\\' => write!(f, "\\{c}")?,
            _ if is_control(c) => write!(f, "{}", c.escape_unicode())?,
            _ => write!(f, "{c}")?,
        }
    }
    f.write_str("\"")
}

/// serde's own reader for untagged enums copies a list once for each level that lies around it.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a boolean, a number, text, a list or an object")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Boolean(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Number(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut fields = BTreeMap::new();
        while let Some(name) = map.next_key::<String>()? {
            if name == "function" && fields.is_empty() {
                return read_function(map).map(Value::Function);
            }
            fields.insert(name, map.next_value()?);
        }
        Ok(Value::Record(fields))
    }
}

/// Reads the rest of an object whose first key was `function`.
fn read_function<'de, A: MapAccess<'de>>(mut map: A) -> Result<Function, A::Error> {
    #[derive(Deserialize)]
    struct Rest {
        essence: Option<u64>,
    }
    let hash = map.next_value()?;
    let Rest { essence } = Rest::deserialize(MapAccessDeserializer::new(map))?;
    Ok(Function { hash, essence })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_and_functions_both_survive_json() {
        let json = r#"[{"essence":1.0,"x":{}},{"function":18446744073709551615,"essence":7}]"#;
        let value: Value = serde_json::from_str(json).unwrap();
        assert_eq!(value.to_string(), "{ { essence = 1, x = {} }, function }");
        assert_eq!(serde_json::to_string(&value).unwrap(), json);
    }

    #[test]
    fn an_odd_name_of_a_field_stays_text() {
        let value: Value = serde_json::from_str(r#"{"a\n} b": 1}"#).unwrap();
        assert_eq!(value.to_string(), r#"{ ["a\u{a}} b"] = 1 }"#);
    }
}
