//! Between Lua's values and a setting's. Nothing here runs a config's code.

use mlua::{Lua, LuaString};

use super::reader::Reader;
use super::{buttons, inherit, record_view};
use crate::config::diagnostic::Diagnostic;
use crate::config::schema::{Item, Schema};
use crate::declaration::{Function, Kind, Setting, Value, normal_color};
use crate::input::Key;
use crate::input::pad::{Button, PAD_GROUP};
use crate::text::{nearest, one_line, quote};

/// Longer than any name that the host knows.
const WORD_CHARACTERS: usize = 64;
const EXCERPT_CHARACTERS: usize = 40;

pub fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    Ok(match value {
        Value::Boolean(value) => mlua::Value::Boolean(*value),
        Value::Number(value) => number_to_lua(*value),
        Value::Text(text) => mlua::Value::String(lua.create_string(text)?),
        Value::List(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for item in items {
                table.raw_push(to_lua(lua, item)?)?;
            }
            mlua::Value::Table(table)
        }
        Value::Record(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            for (name, field) in fields {
                table.raw_set(name.as_str(), to_lua(lua, field)?)?;
            }
            mlua::Value::Table(table)
        }
        Value::Function(_) => mlua::Value::Nil,
    })
}

/// A whole number becomes a Lua integer.
pub fn number_to_lua(number: f64) -> mlua::Value {
    let whole = number as i64;
    if whole as f64 == number {
        mlua::Value::Integer(whole)
    } else {
        mlua::Value::Number(number)
    }
}

/// The start of a string, at a cost that does not grow with its length.
pub fn excerpt(text: &LuaString, characters: usize) -> String {
    let bytes = text.as_bytes();
    let enough = bytes.len().min((characters + 1) * size_of::<char>());
    one_line(&String::from_utf8_lossy(&bytes[..enough]), characters)
}

/// A string that is used as a name.
pub fn word(value: &mlua::Value) -> Option<String> {
    Some(excerpt(value.as_string()?, WORD_CHARACTERS))
}

pub fn describe(value: &mlua::Value) -> String {
    match value {
        mlua::Value::String(text) => format!("the text \"{}\"", excerpt(text, EXCERPT_CHARACTERS)),
        mlua::Value::Number(number) if number.is_nan() => "NaN".into(),
        mlua::Value::Number(number) => number.to_string(),
        mlua::Value::Integer(number) => number.to_string(),
        mlua::Value::Boolean(value) => value.to_string(),
        mlua::Value::Nil => "nil".into(),
        _ => format!("a {}", value.type_name()),
    }
}

/// A single value, if it can be read as one of this kind. Bounds are not checked.
pub fn scalar(setting: &Setting, value: &mlua::Value) -> Option<Value> {
    match (setting.kind, value) {
        (_, mlua::Value::String(text)) => from_text(setting.kind, text.to_string_lossy()),
        (Kind::Boolean, &mlua::Value::Boolean(value)) => Some(Value::Boolean(value)),
        (Kind::Integer | Kind::Number, &mlua::Value::Integer(whole)) => number(whole as f64),
        (Kind::Integer | Kind::Number, &mlua::Value::Number(value)) => number(value),
        _ => None,
    }
}

fn number(value: f64) -> Option<Value> {
    if value.is_nan() {
        return None;
    }
    // Adding zero turns -0 into 0.
    Some(Value::Number(value + 0.0))
}

fn from_text(kind: Kind, text: String) -> Option<Value> {
    let word = text.trim().to_ascii_lowercase();
    match kind {
        Kind::Boolean => word.parse().ok().map(Value::Boolean),
        Kind::Integer | Kind::Number => number(word.parse().ok()?),
        Kind::Text => Some(Value::Text(text)),
        Kind::Color => normal_color(&word).map(Value::Text),
        Kind::Choice => Some(Value::Text(word)),
        Kind::Record => None,
    }
}

/// A value that the setting, command or field admits, with each record's defaults filled in.
pub fn read(setting: &Setting, value: &mlua::Value) -> Result<Value, Diagnostic> {
    Reader::new(setting).read(value)
}

/// The value that a path gets from Lua. `None` is its default.
pub fn from_lua(
    schema: &Schema,
    path: &str,
    value: &mlua::Value,
) -> Result<Option<Value>, Diagnostic> {
    if value.is_nil() {
        return Ok(None);
    }
    let converted = match schema.setting(path) {
        Some(setting) if setting.is_rule() && value.is_function() => {
            Value::Function(Function::default())
        }
        Some(setting) => read(setting, value)?,
        None if matches!(schema.item(path), Some(Item::Buttons(_))) => buttons::read(path, value)?,
        None => keys(path, value)?,
    };
    Ok(Some(converted))
}

/// What is read back after an assignment: 8 for "8", and a list for one key. A table stays the
/// same table, so that the config can go on filling it.
pub fn normalize(
    lua: &Lua,
    schema: &Schema,
    path: &str,
    value: mlua::Value,
) -> mlua::Result<mlua::Value> {
    if let Some(setting) = schema.setting(path)
        && setting.kind == Kind::Record
        && read(setting, &value).is_ok()
    {
        record_view::attach(lua, setting, &value)?;
    }
    let has_other_forms = match schema.item(path) {
        Some(Item::Keys(_) | Item::Buttons(_)) => !value.is_table(),
        _ => value.is_string(),
    };
    if has_other_forms && let Ok(Some(plain)) = from_lua(schema, path, &value) {
        return to_lua(lua, &plain);
    }
    Ok(value)
}

/// One key or a list of keys, as a list of their proper names.
fn keys(path: &str, value: &mlua::Value) -> Result<Value, Diagnostic> {
    let wrong = |found: &str| {
        let message = format!("`{path}` must be a key or a list of keys, not {found}");
        Diagnostic::error(message).help("write \"Left\", or { \"Left\", \"A\" }")
    };
    let items = match value.as_table() {
        Some(table) => inherit::items(table).map_err(wrong)?,
        None => vec![value.clone()],
    };
    let mut keys = Vec::new();
    for item in items {
        let name = match &item {
            mlua::Value::Integer(digit) => digit.to_string(),
            other => word(other).ok_or_else(|| wrong(&describe(other)))?,
        };
        let key = Key::parse(&name).ok_or_else(|| unknown_key(&name))?;
        let key = Value::Text(key.name().into());
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    Ok(Value::List(keys))
}

fn unknown_key(name: &str) -> Diagnostic {
    let help = match nearest(name, sdk::abi::names::keys()) {
        _ if Button::declared_as(name).is_some() => {
            format!("a pad's buttons are bound in `{PAD_GROUP}`")
        }
        _ if name.starts_with('@') => {
            "`@` goes before a letter, a digit or a punctuation key, as in \"@W\"".into()
        }
        Some(key) => format!("did you mean `{key}`?"),
        None => "`host config GAME` lists the keys at its end".into(),
    };
    Diagnostic::error(format!("there is no key {}", quote(name))).help(help)
}
