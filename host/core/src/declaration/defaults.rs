//! What a default in a declaration may look like, beyond the values that its setting admits.

use anyhow::{Result, bail};

use super::{Kind, Setting, Value, normal_color};
use crate::text::quote;

/// Spells each colour as `#RRGGBB`, and refuses a field that its record lacks.
pub fn tidy(setting: &Setting, default: &mut Value) -> Result<()> {
    match default {
        Value::Text(text) if setting.kind == Kind::Color => {
            if let Some(color) = normal_color(text) {
                *text = color;
            }
        }
        Value::List(items) => {
            for item in items {
                tidy(setting, item)?;
            }
        }
        Value::Record(given) if setting.kind == Kind::Record => {
            for (name, value) in given {
                let Some(field) = setting.field(name) else {
                    bail!("its default has the unknown field {}", quote(name));
                };
                tidy(field, value)?;
            }
        }
        _ => {}
    }
    Ok(())
}
