//! Compiles text on the budget. The compiler cannot be interrupted, but it can be fed in pieces.

use std::cell::Cell;

use mlua::{Function, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use super::call::{Call, first};
use super::{Builder, Library};
use crate::config::lua::failure::{NOT_ENOUGH_MEMORY, error_value, out_of_memory, rethrow};
use crate::config::lua::source_line::CHUNK_PREFIX;

const PIECE_BYTES: usize = 256;
/// The name in Lua's registry of the environment that `load` gives by default.
const DEFAULT_ENVIRONMENT: &str = "default environment";

/// Text that is handed out in pieces.
pub struct CompilerInput<'a> {
    code: &'a [u8],
    handed_out: Cell<usize>,
}

impl<'a> CompilerInput<'a> {
    pub fn new(code: &'a [u8]) -> Self {
        let handed_out = Cell::new(0);
        Self { code, handed_out }
    }

    /// About the line that the compiler has reached.
    pub fn line(&self) -> usize {
        let read = self.code[..self.handed_out.get()].trim_ascii_end();
        1 + memchr::memchr_iter(b'\n', read).count()
    }

    fn next_piece(&self) -> &'a [u8] {
        next_piece(self.code, &self.handed_out)
    }
}

/// Empty at the end.
fn next_piece<'a>(code: &'a [u8], handed_out: &Cell<usize>) -> &'a [u8] {
    let start = handed_out.get();
    let end = code.len().min(start + PIECE_BYTES);
    handed_out.set(end);
    &code[start..end]
}

impl Library {
    /// The inner error is the compiler's message.
    pub fn compile(
        &self,
        lua: &Lua,
        source: &CompilerInput,
        name: &str,
        environment: &Table,
    ) -> mlua::Result<Result<Function, String>> {
        lua.set_named_registry_value(DEFAULT_ENVIRONMENT, environment)?;
        let environment = Value::Table(environment.clone());
        let read = || lua.create_string(source.next_piece());
        match self.compile_pieces(lua, read, name.as_bytes(), &environment)? {
            Ok(function) => Ok(Ok(function)),
            Err(Value::String(message)) if message == NOT_ENOUGH_MEMORY => Err(out_of_memory()),
            Err(Value::String(message)) => Ok(Err(message.to_string_lossy())),
            Err(other) => Err(rethrow(lua, other)),
        }
    }

    /// The inner error is the value that Lua's `load` gives for one.
    fn compile_pieces(
        &self,
        lua: &Lua,
        mut read: impl FnMut() -> mlua::Result<LuaString>,
        name: &[u8],
        environment: &Value,
    ) -> mlua::Result<Result<Function, Value>> {
        let name = lua.create_string(name)?;
        let (_, compiled, error): (bool, Value, Value) = lua.scope(|scope| {
            let reader = scope.create_function_mut(|lua, ()| {
                self.budget.meter(lua).check()?;
                read()
            })?;
            // `pcall` keeps mlua's error handler from adding a traceback to the compiler's errors.
            let load = (&self.helpers.load, reader, name, "t", environment);
            self.helpers.pcall.call(load)
        })?;
        match compiled {
            Value::Function(function) => Ok(Ok(function)),
            Value::Nil => Ok(Err(error)),
            raised => Err(rethrow(lua, raised)),
        }
    }
}

pub fn define(builder: &Builder) -> mlua::Result<()> {
    builder.define("load", load)
}

fn load(call: &Call) -> mlua::Result<MultiValue> {
    let lua = call.lua;
    let mode = call.optional_string(3)?.map(|mode| mode.to_string_lossy());
    let name = call.optional_string(2)?;
    let code = lua.coerce_string(call.argument(1).clone())?;
    if code.is_none() && !call.argument(1).is_function() {
        return Err(call.wrong_type(1, "function"));
    }
    if let Some(mode) = mode
        && !mode.contains('t')
    {
        let message = format!("attempt to load a text chunk (mode is '{mode}')");
        return (Value::Nil, message).into_lua_multi(lua);
    }
    let environment = match call.arguments.get(3) {
        Some(environment) => environment.clone(),
        None => lua.named_registry_value(DEFAULT_ENVIRONMENT)?,
    };
    let name = chunk_name(name.as_ref().or(code.as_ref()));
    let mut reader = Reader {
        call,
        text: code,
        handed_out: Cell::new(0),
    };
    let read = || reader.next_piece();
    match call
        .library
        .compile_pieces(lua, read, &name, &environment)?
    {
        Ok(function) => function.into_lua_multi(lua),
        Err(Value::Error(error)) => (Value::Nil, error_value(lua, &error)?).into_lua_multi(lua),
        Err(error) => (Value::Nil, error).into_lua_multi(lua),
    }
}

/// Loaded code may not pass for one of the config's own chunks, whose lines the host looks up.
fn chunk_name(given: Option<&LuaString>) -> Vec<u8> {
    let Some(given) = given else {
        return b"=(load)".to_vec();
    };
    match &given.as_bytes()[..] {
        [b'=' | b'@', rest @ ..] if rest.starts_with(CHUNK_PREFIX.as_bytes()) => rest.to_vec(),
        name => name.to_vec(),
    }
}

/// Cuts the first argument of `load` into pieces: a string, or each string that a function returns.
struct Reader<'a> {
    call: &'a Call<'a>,
    text: Option<LuaString>,
    handed_out: Cell<usize>,
}

impl Reader<'_> {
    fn next_piece(&mut self) -> mlua::Result<LuaString> {
        let call = self.call;
        let length = self.text.as_ref().map_or(0, |text| text.as_bytes().len());
        if self.handed_out.get() == length && call.argument(1).is_function() {
            self.text = self.ask_function()?;
            self.handed_out.set(0);
        }
        match &self.text {
            Some(text) => call
                .lua
                .create_string(next_piece(&text.as_bytes(), &self.handed_out)),
            None => call.lua.create_string(""),
        }
    }

    fn ask_function(&self) -> mlua::Result<Option<LuaString>> {
        let returned = first(self.call.invoke(self.call.argument(1), ())?);
        if returned.is_nil() {
            return Ok(None);
        }
        match self.call.lua.coerce_string(returned)? {
            Some(text) => Ok(Some(text)),
            None => Err(self.call.error("reader function must return a string")),
        }
    }
}
