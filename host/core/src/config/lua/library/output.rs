//! `print` and `warn`.

use std::cell::{Cell, RefCell};

use super::Builder;
use super::call::{Call, STEPS_PER_VALUE};
use crate::limits;
use crate::text::Message;

#[derive(Default)]
pub struct Output {
    printed: RefCell<Vec<Message>>,
    /// As in Lua, warnings are off until `warn("@on")`.
    shows_warnings: Cell<bool>,
}

impl Output {
    pub fn take(&self) -> Vec<Message> {
        self.printed.take()
    }

    fn write(&self, line: &[u8]) {
        let mut printed = self.printed.borrow_mut();
        let text = match printed.len() {
            ..limits::LUA_PRINTS => String::from_utf8_lossy(line).into(),
            limits::LUA_PRINTS => {
                format!(
                    "(the limit is {} printed lines at a time)",
                    limits::LUA_PRINTS
                )
            }
            _ => return,
        };
        printed.push(Message::Log(text));
    }
}

pub fn define(builder: &Builder) -> mlua::Result<()> {
    builder.define("print", print)?;
    builder.define("warn", warn)
}

fn print(call: &Call) -> mlua::Result<()> {
    let mut line = Vec::new();
    for (index, value) in call.arguments.iter().enumerate() {
        if index > 0 {
            extend_line(&mut line, b"\t");
        }
        extend_line(&mut line, &call.tostring(value)?.as_bytes());
    }
    call.library.output.write(&line);
    Ok(())
}

fn warn(call: &Call) -> mlua::Result<()> {
    let mut line = Vec::new();
    for number in 1..=call.arguments.len().max(1) {
        call.meter().spend(STEPS_PER_VALUE)?;
        extend_line(&mut line, &call.string(number)?.as_bytes());
    }
    let output = &call.library.output;
    let is_control = call.arguments.len() == 1 && line.starts_with(b"@");
    match line.as_slice() {
        b"@on" if is_control => output.shows_warnings.set(true),
        b"@off" if is_control => output.shows_warnings.set(false),
        _ if is_control || !output.shows_warnings.get() => {}
        text => output.write(&[b"Lua warning: ", text].concat()),
    }
    Ok(())
}

fn extend_line(line: &mut Vec<u8>, bytes: &[u8]) {
    let room = limits::LINE_BYTES - line.len();
    line.extend_from_slice(&bytes[..bytes.len().min(room)]);
}
