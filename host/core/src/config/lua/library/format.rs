//! `string.format`, which hands Lua one conversion at a time.

use std::io::Write;

use memchr::memchr;
use mlua::{Function, LuaString, Value};

use super::Builder;
use super::call::{Call, STEPS_PER_VALUE, first};

/// What can stand between `%` and the letter of a conversion.
const MODIFIERS: &[u8] = b"-+ #.0123456789";

pub fn define(builder: &Builder) -> mlua::Result<()> {
    builder.wrap("string.format", format)
}

fn format(call: &Call, original: &Function) -> mlua::Result<LuaString> {
    let template = call.string(1)?.as_bytes();
    let mut rest = &template[..];
    let mut text = Vec::with_capacity(rest.len());
    let mut number = 1;
    while let Some(percent) = memchr(b'%', rest) {
        call.append(&mut text, &rest[..percent])?;
        let (conversion, after) = split_conversion(&rest[percent..]);
        rest = after;
        if conversion == b"%%" {
            text.push(b'%');
            continue;
        }
        call.meter().spend(STEPS_PER_VALUE)?;
        number += 1;
        let Some(argument) = call.arguments.get(number - 1) else {
            return Err(call.bad_argument(number, "no value"));
        };
        // A call into Lua costs several times what the common conversions do here.
        match (conversion, argument) {
            (b"%d" | b"%s", Value::Integer(integer)) => write!(text, "{integer}")?,
            ([b'%', b'0', width @ b'1'..=b'9', b'd'], Value::Integer(integer)) => {
                let width = usize::from(width - b'0');
                write!(text, "{integer:0width$}")?;
            }
            ([b'%', b'.', places @ b'0'..=b'9', b'f'], Value::Number(float))
                if float.is_finite() =>
            {
                let places = usize::from(places - b'0');
                write!(text, "{float:.places$}")?;
            }
            (b"%s", Value::String(string)) => call.append(&mut text, &string.as_bytes())?,
            (b"%q", Value::String(string)) => quote(call, &mut text, &string.as_bytes())?,
            _ => {
                let argument = without_address(call, conversion, argument)?;
                let arguments = (LuaString::wrap(conversion), argument);
                let results = call.delegate_skipping(number - 2, original, arguments)?;
                let piece: LuaString = call.lua.unpack(first(results))?;
                call.append(&mut text, &piece.as_bytes())?;
            }
        }
    }
    call.append(&mut text, rest)?;
    call.lua.create_string(text)
}

/// An address differs from run to run, so a mod must not see one.
fn without_address(call: &Call, conversion: &[u8], argument: &Value) -> mlua::Result<Value> {
    if call.library.tostring_without_addresses.get().is_none() {
        return Ok(argument.clone());
    }
    match conversion.last() {
        Some(b'p') => Err(call.error("a mod cannot use `%p`: `tostring` tells tables apart")),
        Some(b's') => call.tostring(argument).map(Value::String),
        _ => Ok(argument.clone()),
    }
}

/// `template` starts with `%`.
fn split_conversion(template: &[u8]) -> (&[u8], &[u8]) {
    let letter = (1..template.len()).find(|&at| !MODIFIERS.contains(&template[at]));
    template.split_at(letter.map_or(template.len(), |letter| letter + 1))
}

/// Lua takes most of a second to quote a heap's worth of control characters.
fn quote(call: &Call, text: &mut Vec<u8>, string: &[u8]) -> mlua::Result<()> {
    text.push(b'"');
    for (at, &byte) in string.iter().enumerate() {
        call.meter().spend(STEPS_PER_VALUE)?;
        let is_before_digit = string.get(at + 1).is_some_and(u8::is_ascii_digit);
        match byte {
            b'"' | b'\\' | b'\n' => text.extend_from_slice(&[b'\\', byte]),
            _ if !byte.is_ascii_control() => text.push(byte),
            _ if is_before_digit => write!(text, "\\{byte:03}")?,
            _ => write!(text, "\\{byte}")?,
        }
    }
    call.append(text, b"\"")
}
