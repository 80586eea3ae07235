//! Between Lua's values and a setting's. The setting's type leads the way down a table, so a
//! cyclic or very deep one is simply of the wrong type.

use mlua::{Lua, Table};

use crate::config::diagnostic::Diagnostic;
use crate::declaration::{Kind, Setting, Value, parse_color};
use crate::input::Key;
use crate::limits;
use crate::text::{nearest, one_line, quote};

pub fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    Ok(match value {
        Value::Boolean(value) => mlua::Value::Boolean(*value),
        Value::Number(value) => number_to_lua(*value),
        Value::Text(text) => mlua::Value::String(lua.create_string(text)?),
        Value::List(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            items
                .iter()
                .try_for_each(|item| table.raw_push(to_lua(lua, item)?))?;
            mlua::Value::Table(table)
        }
        Value::Function(_) => mlua::Value::Nil,
    })
}

/// A whole number becomes a Lua integer.
pub fn number_to_lua(number: f64) -> mlua::Value {
    if number as i64 as f64 == number {
        mlua::Value::Integer(number as i64)
    } else {
        mlua::Value::Number(number)
    }
}

pub fn describe(value: &mlua::Value) -> String {
    match value {
        mlua::Value::String(text) => {
            format!("the text \"{}\"", one_line(&text.to_string_lossy(), 40))
        }
        mlua::Value::Table(_) | mlua::Value::Function(_) => format!("a {}", value.type_name()),
        mlua::Value::Number(number) if number.is_nan() => "NaN".into(),
        _ => value.to_string().unwrap_or_default(),
    }
}

/// A single value, if it can be read as one of this kind. Bounds are not checked.
pub fn scalar(setting: &Setting, value: &mlua::Value) -> Option<Value> {
    let text = value.as_string().map(|text| text.to_string_lossy());
    let word = text.as_ref().map(|text| text.trim().to_ascii_lowercase());
    match setting.kind {
        Kind::Boolean => value
            .as_boolean()
            .or_else(|| word?.parse().ok())
            .map(Value::Boolean),
        Kind::Integer | Kind::Number => {
            let number = value
                .as_number()
                .or(value.as_integer().map(|whole| whole as f64))
                .or_else(|| word?.parse().ok());
            // Adding zero turns -0 into 0.
            number
                .filter(|number| !number.is_nan())
                .map(|number| Value::Number(number + 0.0))
        }
        Kind::Text => text.map(Value::Text),
        Kind::Color => parse_color(&word?).map(|rgb| Value::Text(format!("#{rgb:06X}"))),
        Kind::Choice => word.map(Value::Text),
    }
}

/// The items of a table whose keys are 1 to n and nothing else.
fn items(table: &Table) -> Option<Vec<mlua::Value>> {
    let items: Vec<mlua::Value> = table
        .sequence_values()
        .take(limits::SETTING_BYTES / 8)
        .collect::<mlua::Result<_>>()
        .ok()?;
    table
        .pairs::<mlua::Value, mlua::Value>()
        .nth(items.len())
        .is_none()
        .then_some(items)
}

struct Reader<'a> {
    setting: &'a Setting,
    /// One table can stand in a list many times over, so the size of the source is no bound.
    bytes: usize,
}

impl Reader<'_> {
    fn read(
        &mut self,
        value: &mlua::Value,
        lists: usize,
        name: &dyn Fn() -> String,
    ) -> Result<Value, Diagnostic> {
        self.bytes += 8 + value.as_string().map_or(0, |text| text.as_bytes().len());
        if self.bytes > limits::SETTING_BYTES {
            return Err(Diagnostic::error(format!(
                "`{}` is larger than the limit of {}",
                self.setting.name,
                limits::size(limits::SETTING_BYTES)
            )));
        }
        let setting = self.setting;
        let wrong = |found: String| {
            let or_function = if setting.is_rule() {
                ", or a function"
            } else {
                ""
            };
            Diagnostic::error(format!(
                "`{}` must be {}{or_function}, not {found}",
                name(),
                setting.expectation(lists)
            ))
        };
        if lists > 0 {
            let table = value.as_table().ok_or_else(|| {
                wrong(describe(value)).help("write a list in braces: { first, second }")
            })?;
            let items = items(table)
                .ok_or_else(|| wrong("a table with names, gaps or too many items in it".into()))?;
            let read = |(index, item): (usize, &mlua::Value)| {
                self.read(item, lists - 1, &|| format!("{}[{}]", name(), index + 1))
            };
            return items
                .iter()
                .enumerate()
                .map(read)
                .collect::<Result<_, _>>()
                .map(Value::List);
        }
        scalar(setting, value)
            .filter(|leaf| setting.admits_leaf(leaf))
            .ok_or_else(|| {
                let text = value
                    .as_string()
                    .map(|text| text.to_string_lossy())
                    .unwrap_or_default();
                let fault = wrong(describe(value));
                match nearest(&text, setting.choices.iter().map(String::as_str)) {
                    Some(choice) => fault.help(format!("did you mean \"{choice}\"?")),
                    None if setting.kind == Kind::Boolean || !text.contains(',') => fault,
                    None => fault.help("write decimals with a point, as in 2.5"),
                }
            })
    }
}

pub fn setting(setting: &Setting, value: &mlua::Value) -> Result<Value, Diagnostic> {
    if setting.is_rule() && value.is_function() {
        return Ok(Value::Function(Default::default()));
    }
    Reader { setting, bytes: 0 }.read(value, setting.lists, &|| setting.name.clone())
}

/// One key or a list of keys, as a list of their proper names.
pub fn keys(path: &str, value: &mlua::Value) -> Result<Value, Diagnostic> {
    let wrong = |found| {
        Diagnostic::error(format!(
            "`{path}` must be a key or a list of keys, not {found}"
        ))
        .help("write \"Left\", or { \"Left\", \"A\" }")
    };
    let listed = value
        .as_table()
        .map_or(Some(vec![value.clone()]), items)
        .ok_or_else(|| wrong("a table with names or gaps in it".into()))?;
    let mut keys = Vec::new();
    for item in listed {
        let name = match &item {
            mlua::Value::String(text) => one_line(&text.to_string_lossy(), 64),
            mlua::Value::Integer(digit) => digit.to_string(),
            other => return Err(wrong(describe(other))),
        };
        let key = Key::parse(&name).ok_or_else(|| {
            let help =
                nearest(&name, sdk::abi::names::keys()).map(|key| format!("did you mean `{key}`?"));
            Diagnostic::error(format!("there is no key {}", quote(&name)))
                .help(help.unwrap_or_else(|| "`host config GAME` lists the keys at its end".into()))
        })?;
        let key = Value::Text(key.name().into());
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    Ok(Value::List(keys))
}
