//! One call of a library function: its arguments, and errors worded as Lua's own library words them.

use std::fmt::Display;
use std::rc::Rc;

use mlua::{Error, Function, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use super::Library;
use crate::config::lua::budget::Meter;
use crate::config::lua::failure::{
    LIBRARY_CHUNK, out_of_memory, rethrow, without_library_position,
};
use crate::config::lua::metatables::metatable_of;
use crate::limits;

/// Handing one value between Lua and Rust is about this many steps.
pub const STEPS_PER_VALUE: usize = 16;

/// Arguments are numbered from 1, as in Lua's messages.
pub struct Call<'a> {
    pub lua: &'a Lua,
    pub library: &'a Rc<Library>,
    /// For messages, when the calling code has no name for the function.
    pub name: &'static str,
    pub arguments: MultiValue,
}

impl Call<'_> {
    pub fn meter(&self) -> Meter<'_> {
        self.library.budget.meter(self.lua)
    }

    /// `nil` if it is absent.
    pub fn argument(&self, number: usize) -> &Value {
        self.arguments.get(number - 1).unwrap_or(&Value::Nil)
    }

    /// Any value, `nil` included, as long as one was passed.
    pub fn required(&self, number: usize) -> mlua::Result<&Value> {
        let argument = self.arguments.get(number - 1);
        argument.ok_or_else(|| self.bad_argument(number, "value expected"))
    }

    pub fn table(&self, number: usize) -> mlua::Result<&Table> {
        let table = self.argument(number).as_table();
        table.ok_or_else(|| self.wrong_type(number, "table"))
    }

    pub fn string(&self, number: usize) -> mlua::Result<LuaString> {
        let string = self.lua.coerce_string(self.argument(number).clone())?;
        string.ok_or_else(|| self.wrong_type(number, "string"))
    }

    pub fn optional_string(&self, number: usize) -> mlua::Result<Option<LuaString>> {
        match self.argument(number) {
            Value::Nil => Ok(None),
            _ => self.string(number).map(Some),
        }
    }

    pub fn integer(&self, number: usize) -> mlua::Result<i64> {
        let argument = self.argument(number);
        match argument {
            Value::Integer(integer) => return Ok(*integer),
            Value::String(digits) => self.meter().spend(digits.as_bytes().len())?,
            _ => {}
        }
        if let Some(integer) = self.lua.coerce_integer(argument.clone())? {
            return Ok(integer);
        }
        Err(match self.lua.coerce_number(argument.clone())? {
            Some(_) => self.bad_argument(number, "number has no integer representation"),
            None => self.wrong_type(number, "number"),
        })
    }

    pub fn optional_integer(&self, number: usize) -> mlua::Result<Option<i64>> {
        match self.argument(number) {
            Value::Nil => Ok(None),
            _ => self.integer(number).map(Some),
        }
    }

    /// The level on Lua's stack of the code that made this call. The host's own Lua is passed over.
    fn caller_level(&self) -> usize {
        let is_own =
            |frame: &mlua::debug::Debug| frame.source().short_src.as_deref() == Some(LIBRARY_CHUNK);
        let mut level = 1;
        while self.lua.inspect_stack(level, is_own) == Some(true) {
            level += 1;
        }
        level
    }

    /// An error with the caller's position in front.
    pub fn error(&self, message: impl Display) -> Error {
        let position = self.lua.inspect_stack(self.caller_level(), |frame| {
            let line = frame.current_line()?;
            Some(format!("{}:{line}: ", frame.source().short_src?))
        });
        Error::runtime(format!(
            "{}{message}",
            position.flatten().unwrap_or_default()
        ))
    }

    pub fn bad_argument(&self, number: usize, problem: impl Display) -> Error {
        let described = self.lua.inspect_stack(self.caller_level() - 1, |frame| {
            let names = frame.names();
            let name = names.name.as_deref().unwrap_or(self.name);
            match (names.name_what, number) {
                (Some("method"), 1) => format!("calling '{name}' on bad self"),
                (Some("method"), _) => format!("bad argument #{} to '{name}'", number - 1),
                _ => format!("bad argument #{number} to '{name}'"),
            }
        });
        self.error(format!("{} ({problem})", described.unwrap_or_default()))
    }

    pub fn wrong_type(&self, number: usize, expected: &str) -> Error {
        let found = match self.arguments.get(number - 1) {
            None => "no value".into(),
            Some(value) => match self.metafield(value, "__name") {
                Ok(Value::String(name)) => name.to_string_lossy(),
                _ => type_name(value).into(),
            },
        };
        self.bad_argument(number, format!("{expected} expected, got {found}"))
    }

    pub fn metafield(&self, value: &Value, name: &str) -> mlua::Result<Value> {
        match metatable_of(self.lua, value) {
            Some(metatable) => metatable.raw_get(name),
            None => Ok(Value::Nil),
        }
    }

    /// Calls the first of these values with the others. The inner error is the value that was raised.
    fn protected(&self, call: impl IntoLuaMulti) -> mlua::Result<Result<MultiValue, Value>> {
        self.meter().spend_call()?;
        let mut results: MultiValue = self.library.helpers.pcall.call(call)?;
        if results.pop_front() == Some(Value::Boolean(true)) {
            Ok(Ok(results))
        } else {
            Ok(Err(first(results)))
        }
    }

    /// Calls a config's function, or a helper. An error value passes through unchanged.
    pub fn invoke(
        &self,
        function: &Value,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<MultiValue> {
        let outcome = self.protected((function, arguments))?;
        outcome.map_err(|raised| rethrow(self.lua, raised))
    }

    /// Applies one of the operators of `helpers.lua`.
    pub fn apply(&self, operator: &Function, operands: impl IntoLuaMulti) -> mlua::Result<Value> {
        match self.protected((operator, operands))? {
            Ok(results) => Ok(first(results)),
            Err(raised) => Err(self.adopt(raised, 0)),
        }
    }

    /// Calls a function of Lua's own library, whose errors become those of this call.
    pub fn delegate(
        &self,
        original: &Function,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<MultiValue> {
        self.delegate_skipping(0, original, arguments)
    }

    /// Like `delegate`, where `skipped` arguments of this call are left out before those passed on.
    pub fn delegate_skipping(
        &self,
        skipped: usize,
        original: &Function,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<MultiValue> {
        let outcome = self.protected((&self.library.helpers.forward, original, arguments))?;
        outcome.map_err(|raised| self.adopt(raised, skipped))
    }

    /// Gives an error that points into the host's own Lua the position and the name of this call.
    fn adopt(&self, raised: Value, skipped: usize) -> Error {
        let text = raised.as_string().map(LuaString::to_string_lossy);
        let Some(message) = text.as_deref().and_then(without_library_position) else {
            return rethrow(self.lua, raised);
        };
        match split_bad_argument(message) {
            Some((number, problem)) => self.bad_argument(number.saturating_add(skipped), problem),
            None => self.error(message),
        }
    }

    pub fn tostring(&self, value: &Value) -> mlua::Result<LuaString> {
        let own = self.library.tostring_without_addresses.get();
        let results = self.delegate(own.unwrap_or(&self.library.helpers.tostring), value)?;
        self.lua.unpack(first(results))
    }

    /// Adds to a string that is being built, which may be no larger than Lua's heap.
    pub fn append(&self, text: &mut Vec<u8>, bytes: &[u8]) -> mlua::Result<()> {
        self.meter().spend(bytes.len() + 1)?;
        if text.len() + bytes.len() > limits::LUA_HEAP_BYTES {
            return Err(out_of_memory());
        }
        text.extend_from_slice(bytes);
        Ok(())
    }
}

fn split_bad_argument(message: &str) -> Option<(usize, &str)> {
    let rest = message.strip_prefix("bad argument #")?;
    let (number, problem) = rest.split_once(" to 'original' (")?;
    Some((number.parse().ok()?, problem.strip_suffix(')')?))
}

pub fn first(mut values: MultiValue) -> Value {
    values.pop_front().unwrap_or(Value::Nil)
}

pub fn is_true(value: &Value) -> bool {
    !matches!(value, Value::Nil | Value::Boolean(false))
}

/// As Lua's `type` gives it.
pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Integer(_) => "number",
        other => other.type_name(),
    }
}
