//! `string.find`, `match`, `gmatch` and `gsub`.

use std::cell::Cell;
use std::ops::Range;

use memchr::{memchr, memmem};
use mlua::{Error, Function, IntoLuaMulti, LuaString, MultiValue, Value};

use super::call::{Call, STEPS_PER_VALUE, first, is_true, type_name};
use super::{Builder, tables};
use crate::config::lua::budget::OutOfTime;
use crate::config::lua::pattern::{Capture, ESCAPE, Matcher, PatternError};

/// `find` takes a pattern with none of these as plain text.
const SPECIALS: &[u8] = b"^$*+?.([%-";

pub fn define(builder: &Builder) -> mlua::Result<()> {
    builder.define("string.find", find)?;
    builder.define("string.match", match_once)?;
    builder.define("string.gmatch", match_all)?;
    builder.define("string.gsub", substitute)
}

/// A match, with what it takes to turn its captures into values.
struct Found<'a> {
    call: &'a Call<'a>,
    subject: &'a [u8],
    captures: &'a [Capture],
    range: Range<usize>,
}

fn search<'a>(
    call: &'a Call,
    matcher: &'a mut Matcher,
    from: usize,
    previous_end: Option<usize>,
) -> mlua::Result<Option<Found<'a>>> {
    let range = matcher.search(from, previous_end);
    let range = range.map_err(|error| explain(call, error))?;
    Ok(range.map(|range| Found {
        call,
        subject: matcher.subject(),
        captures: matcher.captures(),
        range,
    }))
}

fn explain(call: &Call, error: PatternError) -> Error {
    match error {
        PatternError::OutOfTime => OutOfTime.into(),
        PatternError::Malformed(problem) => call.error(problem),
        PatternError::NoSuchCapture(number) => {
            call.error(format!("invalid capture index %{number}"))
        }
    }
}

impl Found<'_> {
    /// Counted from 1. In a pattern without captures, the first is the whole match.
    fn capture(&self, number: u8) -> mlua::Result<Capture> {
        match self.captures.get(usize::from(number) - 1) {
            Some(capture) => Ok(capture.clone()),
            None if number == 1 => Ok(Capture::Text(self.range.clone())),
            None => Err(explain(self.call, PatternError::NoSuchCapture(number))),
        }
    }

    fn value(&self, capture: &Capture) -> mlua::Result<Value> {
        match capture {
            Capture::Text(range) => {
                self.call.meter().spend(STEPS_PER_VALUE + range.len())?;
                let text = self.call.lua.create_string(&self.subject[range.clone()])?;
                Ok(Value::String(text))
            }
            Capture::Position(at) => Ok(Value::Integer(*at as i64 + 1)),
            Capture::Unfinished { .. } => Err(self.call.error("unfinished capture")),
        }
    }

    /// The captures, or else the whole match.
    fn values(&self) -> mlua::Result<MultiValue> {
        let whole = [Capture::Text(self.range.clone())];
        let captures = if self.captures.is_empty() {
            &whole
        } else {
            self.captures
        };
        captures.iter().map(|capture| self.value(capture)).collect()
    }

    fn text(&self) -> &[u8] {
        &self.subject[self.range.clone()]
    }

    /// Appends a replacement string, with each `%1` and the like filled in.
    fn expand(&self, mut template: &[u8], text: &mut Vec<u8>) -> mlua::Result<()> {
        let call = self.call;
        while let Some(escape) = memchr(ESCAPE, template) {
            call.append(text, &template[..escape])?;
            match template.get(escape + 1) {
                Some(&ESCAPE) => call.append(text, &[ESCAPE])?,
                Some(b'0') => call.append(text, self.text())?,
                Some(digit @ b'1'..=b'9') => match self.capture(digit - b'0')? {
                    Capture::Text(range) => call.append(text, &self.subject[range])?,
                    other => self.replace_by(self.value(&other)?, text)?,
                },
                _ => return Err(call.error("invalid use of '%' in replacement string")),
            }
            template = &template[escape + 2..];
        }
        call.append(text, template)
    }

    /// Appends what a function or a table gave for this match.
    fn replace_by(&self, value: Value, text: &mut Vec<u8>) -> mlua::Result<()> {
        let call = self.call;
        if !is_true(&value) {
            return call.append(text, self.text());
        }
        let kind = type_name(&value);
        match call.lua.coerce_string(value)? {
            Some(string) => call.append(text, &string.as_bytes()),
            None => Err(call.error(format!("invalid replacement value (a {kind})"))),
        }
    }
}

/// Where the third argument says to start, counted from 0. It may lie past the end.
fn start(call: &Call, subject: &[u8]) -> mlua::Result<usize> {
    let position = call.optional_integer(3)?.unwrap_or(1);
    let distance = usize::try_from(position.unsigned_abs()).unwrap_or(usize::MAX);
    if position < 0 {
        Ok(subject.len().saturating_sub(distance))
    } else {
        Ok(distance.saturating_sub(1))
    }
}

fn find(call: &Call) -> mlua::Result<MultiValue> {
    let subject = call.string(1)?.as_bytes();
    let pattern = call.string(2)?.as_bytes();
    let from = start(call, &subject)?;
    let Some(rest) = subject.get(from..) else {
        return Value::Nil.into_lua_multi(call.lua);
    };
    if is_true(call.argument(4)) || !pattern.iter().any(|byte| SPECIALS.contains(byte)) {
        // Unlike Lua's own search, this one takes linear time.
        let offset = memmem::find(rest, &pattern);
        call.meter()
            .spend(offset.unwrap_or(rest.len()) + pattern.len())?;
        return match offset.map(|offset| from + offset) {
            Some(at) => (at + 1, at + pattern.len()).into_lua_multi(call.lua),
            None => Value::Nil.into_lua_multi(call.lua),
        };
    }
    let mut matcher = Matcher::new(&subject, &pattern, call.meter());
    let Some(found) = search(call, &mut matcher, from, None)? else {
        return Value::Nil.into_lua_multi(call.lua);
    };
    let mut results = (found.range.start + 1, found.range.end).into_lua_multi(call.lua)?;
    for capture in found.captures {
        results.push_back(found.value(capture)?);
    }
    Ok(results)
}

fn match_once(call: &Call) -> mlua::Result<MultiValue> {
    let subject = call.string(1)?.as_bytes();
    let pattern = call.string(2)?.as_bytes();
    let from = start(call, &subject)?;
    let mut matcher = Matcher::new(&subject, &pattern, call.meter());
    match search(call, &mut matcher, from, None)? {
        Some(found) => found.values(),
        None => Value::Nil.into_lua_multi(call.lua),
    }
}

fn match_all(call: &Call) -> mlua::Result<Function> {
    let subject = call.string(1)?;
    let pattern = call.string(2)?;
    let first_start = start(call, &subject.as_bytes())?;
    let previous_end = Cell::new(None);
    call.library.function(call.lua, call.name, move |call| {
        let subject = subject.as_bytes();
        let pattern = pattern.as_bytes();
        let mut matcher = Matcher::unanchored(&subject, &pattern, call.meter());
        let from = previous_end.get().unwrap_or(first_start);
        let Some(found) = search(call, &mut matcher, from, previous_end.get())? else {
            return Ok(MultiValue::new());
        };
        previous_end.set(Some(found.range.end));
        found.values()
    })
}

/// One step of a `gmatch` that keeps its own place. The fourth argument is where the last match
/// ended. This gives where the next one does, and then its captures.
pub fn next_match(call: &Call) -> mlua::Result<MultiValue> {
    let subject = call.string(1)?.as_bytes();
    let pattern = call.string(2)?.as_bytes();
    let previous_end = call.optional_integer(4)?.map(|end| end as usize);
    let from = previous_end.unwrap_or(start(call, &subject)?);
    let mut matcher = Matcher::unanchored(&subject, &pattern, call.meter());
    let Some(found) = search(call, &mut matcher, from, previous_end)? else {
        return Ok(MultiValue::new());
    };
    (found.range.end, found.values()?).into_lua_multi(call.lua)
}

fn substitute(call: &Call) -> mlua::Result<(LuaString, i64)> {
    let original = call.string(1)?;
    let subject = original.as_bytes();
    let pattern = call.string(2)?.as_bytes();
    let most = call.optional_integer(4)?.unwrap_or(i64::MAX);
    let replacement = call.argument(3);
    let template = match replacement {
        Value::Table(_) | Value::Function(_) => None,
        Value::String(_) | Value::Integer(_) | Value::Number(_) => Some(call.string(3)?.as_bytes()),
        _ => return Err(call.wrong_type(3, "string/function/table")),
    };
    let mut matcher = Matcher::new(&subject, &pattern, call.meter());
    let most = if matcher.is_anchored() {
        most.min(1)
    } else {
        most
    };
    let mut text = Vec::new();
    let mut count = 0;
    let mut previous_end = None;
    while count < most {
        let from = previous_end.unwrap_or(0);
        let Some(found) = search(call, &mut matcher, from, previous_end)? else {
            break;
        };
        call.append(&mut text, &subject[from..found.range.start])?;
        match (&template, replacement) {
            (Some(template), _) => found.expand(template, &mut text)?,
            (None, Value::Table(table)) => {
                let key = found.value(&found.capture(1)?)?;
                found.replace_by(tables::get(call, table, key)?, &mut text)?;
            }
            (None, function) => {
                let results = call.invoke(function, found.values()?)?;
                found.replace_by(first(results), &mut text)?;
            }
        }
        count += 1;
        previous_end = Some(found.range.end);
    }
    let Some(end) = previous_end else {
        return Ok((original, 0));
    };
    call.append(&mut text, &subject[end..])?;
    Ok((call.lua.create_string(text)?, count))
}
