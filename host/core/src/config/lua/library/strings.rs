//! The functions that build a string from a count, or from any number of arguments.

use mlua::{Function, LuaString, MultiValue, Value};

use super::Builder;
use super::call::{Call, STEPS_PER_VALUE};
use crate::config::lua::failure::out_of_memory;
use crate::limits;

/// Lua's own bound on the result of `string.rep`.
const LONGEST_REPETITION: u64 = i32::MAX as u64;

pub fn define(builder: &Builder) -> mlua::Result<()> {
    builder.define("string.rep", repeat)?;
    builder.define("string.char", from_bytes)?;
    builder.wrap("string.pack", rehearse_coercions)?;
    builder.wrap("utf8.char", rehearse_coercions)
}

fn repeat(call: &Call) -> mlua::Result<LuaString> {
    let mut unit = call.string(1)?.as_bytes().to_vec();
    let count = call.integer(2)?;
    let text_length = unit.len();
    if let Some(separator) = call.optional_string(3)? {
        unit.extend_from_slice(&separator.as_bytes());
    }
    if count <= 0 || unit.is_empty() {
        return call.lua.create_string("");
    }
    let length = count.unsigned_abs().saturating_mul(unit.len() as u64);
    if length > LONGEST_REPETITION {
        return Err(call.error("resulting string too large"));
    }
    let last_separator = unit.len() - text_length;
    let length = length as usize - last_separator;
    if length > limits::LUA_HEAP_BYTES {
        return Err(out_of_memory());
    }
    let result = call
        .lua
        .create_string(&unit.repeat(count as usize)[..length])?;
    call.meter().spend(length)?;
    Ok(result)
}

fn from_bytes(call: &Call) -> mlua::Result<LuaString> {
    let mut bytes = Vec::with_capacity(call.arguments.len());
    for number in 1..=call.arguments.len() {
        let byte = u8::try_from(call.integer(number)?);
        bytes.push(byte.map_err(|_| call.bad_argument(number, "value out of range"))?);
    }
    call.lua.create_string(bytes)
}

/// Reading long strings as numbers is the only work of these functions that the heap does not bound.
/// It is done once here, on the budget, so that Lua's own pass cannot take longer than that did.
fn rehearse_coercions(call: &Call, original: &Function) -> mlua::Result<MultiValue> {
    for argument in &call.arguments {
        if let Value::String(text) = argument {
            call.meter()
                .spend(STEPS_PER_VALUE + text.as_bytes().len())?;
            call.lua.coerce_number(argument.clone())?;
        }
    }
    call.delegate(original, &call.arguments)
}
