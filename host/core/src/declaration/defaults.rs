//! Checks a default in a declaration, and says which part of it is wrong.

use anyhow::{Result, bail, ensure};

use super::{Kind, Setting, Value, normal_color};
use crate::text::{one_line, quote};

/// A message shows this much of a wrong value.
pub const VALUE_CHARACTERS: usize = 40;

/// It also spells each colour as `#RRGGBB`.
pub fn check(setting: &Setting, default: &mut Value) -> Result<()> {
    check_part(setting, setting.lists, default, &setting.name)
}

/// The value lies inside `lists` lists. `path` leads to it, as in `foes[2].speed`.
fn check_part(setting: &Setting, lists: usize, value: &mut Value, path: &str) -> Result<()> {
    if let Value::Text(text) = value
        && setting.kind == Kind::Color
        && let Some(color) = normal_color(text)
    {
        *text = color;
    }
    match value {
        Value::List(items) if lists > 0 => {
            for (index, item) in items.iter_mut().enumerate() {
                check_part(setting, lists - 1, item, &format!("{path}[{}]", index + 1))?;
            }
        }
        Value::Record(given) if lists == 0 && setting.kind == Kind::Record => {
            for (name, value) in given.iter_mut() {
                let Some(field) = setting.field(name) else {
                    bail!("in its default, `{path}` has no field {}", quote(name));
                };
                check_part(field, field.lists, value, &format!("{path}.{name}"))?;
            }
            for field in setting.fields.iter().filter(|field| field.is_required()) {
                let name = &field.name;
                ensure!(
                    given.contains_key(name),
                    "in its default, `{path}` needs the field `{name}`"
                );
            }
        }
        _ if lists == 0 && setting.admits_leaf(value) => {}
        _ => {
            let wanted = setting.expectation(lists);
            let found = one_line(&value.to_string(), VALUE_CHARACTERS);
            if path.contains(['.', '[']) {
                bail!("in its default, `{path}` must be {wanted}, not {found}");
            }
            bail!("its default must be {wanted}, not {found}");
        }
    }
    Ok(())
}
