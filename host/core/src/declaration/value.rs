//! The value of a setting.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::is_control;

/// A choice or a colour is text here, so that it keeps its meaning in another build.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Boolean(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    /// A Lua function, known by a hash of its source.
    Function {
        function: u64,
    },
}

/// What the user set, by name.
pub type Overrides = BTreeMap<String, Value>;

impl Value {
    pub fn is_function(&self) -> bool {
        matches!(self, Self::Function { .. })
    }

    /// A number, or a boolean as 0 or 1.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Boolean(value) => Some(u8::from(value).into()),
            Self::Number(value) => Some(value),
            _ => None,
        }
    }
}

/// As a Lua literal on one line.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Boolean(value) => write!(f, "{value}"),
            Self::Number(value) => write!(f, "{value}"),
            Self::Text(text) => {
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
            Self::List(items) if items.is_empty() => f.write_str("{}"),
            Self::List(items) => {
                write!(
                    f,
                    "{{ {} }}",
                    items
                        .iter()
                        .map(Self::to_string)
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
            Self::Function { .. } => f.write_str("function"),
        }
    }
}
