//! Reads the buttons that a config gives an action.

use super::convert::{describe, word};
use super::inherit;
use crate::config::diagnostic::Diagnostic;
use crate::declaration::Value;
use crate::input::pad::Button;
use crate::text::{nearest, quote};

/// One button or a list of buttons, as a list of their proper names.
pub fn read(path: &str, value: &mlua::Value) -> Result<Value, Diagnostic> {
    let wrong = |found: &str| {
        let message = format!("`{path}` must be a button or a list of buttons, not {found}");
        Diagnostic::error(message).help("write \"South\", or { \"South\", \"R1\" }")
    };
    let items = match value.as_table() {
        Some(table) => inherit::items(table).map_err(wrong)?,
        None => vec![value.clone()],
    };
    let mut buttons = Vec::new();
    for item in items {
        let name = word(&item).ok_or_else(|| wrong(&describe(&item)))?;
        let button = Button::parse(&name).ok_or_else(|| unknown_button(&name))?;
        let button = Value::Text(button.name().into());
        if !buttons.contains(&button) {
            buttons.push(button);
        }
    }
    Ok(Value::List(buttons))
}

fn unknown_button(name: &str) -> Diagnostic {
    let help = match nearest(name, sdk::abi::names::pad_buttons()) {
        Some(button) => format!("did you mean `{button}`?"),
        None => "`host config GAME` lists the buttons".into(),
    };
    Diagnostic::error(format!("there is no button {}", quote(name))).help(help)
}
