//! Lua's errors, in plain words.

use std::fmt;

use mlua::{Error, Lua, RegistryKey, Value};

use super::source_line::SourceLine;
use crate::limits;
use crate::text::one_line;

/// The name of the chunks that hold the host's own Lua.
pub const LIBRARY_CHUNK: &str = "library";
/// The error value that Lua raises when the heap is full.
pub const NOT_ENOUGH_MEMORY: &str = "not enough memory";
const TRACEBACK: &str = "\nstack traceback:";
const MESSAGE_CHARACTERS: usize = 300;

/// Why Lua stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub kind: FailureKind,
    /// One line, with no position in front.
    pub message: String,
    pub line: Option<SourceLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// The compiler rejected the code.
    Syntax,
    /// The time or the memory ran out, which says nothing about whether the code is valid.
    Limit,
    Runtime,
}

impl Failure {
    /// A failure that the caller found in what Lua returned.
    pub fn runtime(message: impl Into<String>) -> Self {
        Self {
            kind: FailureKind::Runtime,
            message: message.into(),
            line: None,
        }
    }

    /// This may run a config's `__tostring`, so it belongs on the budget.
    pub(super) fn explain(lua: &Lua, error: &Error) -> Self {
        let (kind, text) = match root_cause(error) {
            Error::MemoryError(_) | Error::StackError => {
                let limit = limits::size(limits::LUA_HEAP_BYTES);
                let text = format!("it needs more memory than the limit of {limit}");
                (FailureKind::Limit, text)
            }
            Error::SyntaxError { message, .. } => (FailureKind::Syntax, message.clone()),
            cause => (FailureKind::Runtime, text_of(lua, cause)),
        };
        // mlua has turned the table into its address, which says nothing and differs in each run.
        let text = if text.starts_with("table: 0") {
            "the error is a table"
        } else {
            text.as_str()
        };
        let (line, message) = match SourceLine::split_off(text) {
            Some((line, message)) => (Some(line), message),
            None => (
                SourceLine::first_in(&error.to_string()),
                without_library_position(text).unwrap_or(text),
            ),
        };
        Self {
            kind,
            message: one_line(message.trim(), MESSAGE_CHARACTERS),
            line,
        }
    }
}

/// A Lua error value on its way through a Rust function. mlua alone would turn it into text.
#[derive(Debug)]
struct Thrown(RegistryKey);

impl fmt::Display for Thrown {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an error value")
    }
}

impl std::error::Error for Thrown {}

/// Passes on an error value that `pcall` caught.
pub fn rethrow(lua: &Lua, value: Value) -> Error {
    match value {
        Value::Error(error) => *error,
        Value::String(text) if text == NOT_ENOUGH_MEMORY => out_of_memory(),
        value => match lua.create_registry_value(value) {
            Ok(key) => Error::external(Thrown(key)),
            Err(error) => error,
        },
    }
}

pub fn out_of_memory() -> Error {
    Error::MemoryError(NOT_ENOUGH_MEMORY.into())
}

/// What a config catches for an error from Rust: the value that Lua's own library would have raised.
pub fn error_value(lua: &Lua, error: &Error) -> mlua::Result<Value> {
    let cause = root_cause(error);
    if let Some(Thrown(key)) = cause.downcast_ref() {
        return lua.registry_value(key);
    }
    lua.create_string(message_of(cause)).map(Value::String)
}

fn message_of(cause: &Error) -> String {
    match cause {
        Error::RuntimeError(text) | Error::MemoryError(text) => without_traceback(text).into(),
        other => other.to_string(),
    }
}

/// An error value as text. A string is taken as it is, so that this works on a full heap too.
fn text_of(lua: &Lua, cause: &Error) -> String {
    let Some(Thrown(key)) = cause.downcast_ref() else {
        return message_of(cause);
    };
    match lua.registry_value(key) {
        Ok(Value::String(text)) => text.to_string_lossy(),
        Ok(value) => value.to_string().unwrap_or_else(|_| cause.to_string()),
        Err(error) => error.to_string(),
    }
}

/// The rest of a message that starts with a line of the host's own Lua.
pub fn without_library_position(message: &str) -> Option<&str> {
    let rest = message.strip_prefix(LIBRARY_CHUNK)?.strip_prefix(':')?;
    rest.trim_start_matches(|digit: char| digit.is_ascii_digit())
        .strip_prefix(": ")
}

fn without_traceback(text: &str) -> &str {
    text.split(TRACEBACK).next().unwrap_or(text)
}

fn root_cause(mut error: &Error) -> &Error {
    while let Error::CallbackError { cause, .. } = error {
        error = cause;
    }
    error
}
