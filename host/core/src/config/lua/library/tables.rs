//! The `table` functions. A range can be as long as a config likes, so Lua gets it a slice at a time.

use std::ops::RangeInclusive;

use mlua::{Error, Function, LuaString, MultiValue, Table, Value};

use super::Builder;
use super::call::{Call, STEPS_PER_VALUE, first, type_name};

const SLICE_ITEMS: i64 = 1024;
/// Behind a metatable, one item can lie at the end of a chain of 2,000 tables.
const INHERITED_SLICE_ITEMS: i64 = 64;
/// The size of Lua's stack.
const MOST_RESULTS: u64 = 1_000_000;

pub fn define(builder: &Builder) -> mlua::Result<()> {
    builder.wrap("table.concat", concat)?;
    builder.define("table.insert", insert)?;
    builder.define("table.move", move_items)?;
    builder.define("table.remove", remove)?;
    builder.wrap("table.sort", sort)?;
    builder.wrap("table.unpack", unpack)
}

fn is_plain(value: &Value) -> bool {
    value.as_table().is_some_and(|table| !table.has_metatable())
}

fn slice_items(value: &Value) -> i64 {
    if is_plain(value) {
        SLICE_ITEMS
    } else {
        INHERITED_SLICE_ITEMS
    }
}

/// Cuts a range into consecutive slices.
fn slices(range: RangeInclusive<i64>, items: i64) -> impl Iterator<Item = RangeInclusive<i64>> {
    let last = *range.end();
    let starts = range.step_by(items as usize);
    starts.map(move |start| start..=start.saturating_add(items - 1).min(last))
}

fn length(call: &Call, table: &Table) -> mlua::Result<i64> {
    if !table.has_metatable() {
        return Ok(table.raw_len() as i64);
    }
    let length = call.apply(&call.library.helpers.length, table)?;
    let length = call.lua.coerce_integer(length)?;
    length.ok_or_else(|| call.error("object length is not an integer"))
}

/// `table[key]`, with its metamethods.
pub fn get(call: &Call, table: &Table, key: Value) -> mlua::Result<Value> {
    if table.has_metatable() {
        call.apply(&call.library.helpers.get, (table, key))
    } else {
        table.raw_get(key)
    }
}

fn set(call: &Call, table: &Table, index: i64, value: &Value) -> mlua::Result<()> {
    if table.has_metatable() {
        call.apply(&call.library.helpers.set, (table, index, value))?;
        Ok(())
    } else {
        table.raw_set(index, value)
    }
}

/// Copies a range of the first argument to `target`, from index `to` on. No index may overflow.
fn copy(call: &Call, range: RangeInclusive<i64>, target: &Value, to: i64) -> mlua::Result<()> {
    if range.is_empty() {
        return Ok(());
    }
    let source = call.argument(1);
    let (from, last) = range.into_inner();
    let items = slice_items(source).min(slice_items(target));
    let is_backwards = from < to && to <= last && source.equals(target)?;
    let last_offset = last - from;
    for slice in slices(0..=last_offset, items) {
        let (low, high) = match slice.into_inner() {
            (low, high) if is_backwards => (last_offset - high, last_offset - low),
            offsets => offsets,
        };
        let arguments = (source, from + low, from + high, to + low, target);
        call.delegate(&call.library.helpers.table_move, arguments)?;
        call.meter()
            .spend((high - low) as usize * STEPS_PER_VALUE)?;
    }
    Ok(())
}

fn move_items(call: &Call) -> mlua::Result<Value> {
    let from = call.integer(2)?;
    let last = call.integer(3)?;
    let to = call.integer(4)?;
    let target = if call.argument(5).is_nil() { 1 } else { 5 };
    // A string has `__index`, so Lua lets it be read from.
    if !call.argument(1).is_string() {
        call.table(1)?;
    }
    call.table(target)?;
    if from <= last {
        let last_offset = last.checked_sub(from).filter(|&offset| offset < i64::MAX);
        let Some(last_offset) = last_offset else {
            return Err(call.bad_argument(3, "too many elements to move"));
        };
        if to.checked_add(last_offset).is_none() {
            return Err(call.bad_argument(4, "destination wrap around"));
        }
        copy(call, from..=last, call.argument(target), to)?;
    }
    Ok(call.argument(target).clone())
}

/// Whether a position is one of the first `count`. Like Lua, this takes a negative count as huge.
fn is_among(position: i64, count: i64) -> bool {
    position.wrapping_sub(1).cast_unsigned() < count.cast_unsigned()
}

fn insert(call: &Call) -> mlua::Result<()> {
    let table = call.table(1)?;
    let end = length(call, table)?.wrapping_add(1);
    match call.arguments.len() {
        2 => set(call, table, end, call.argument(2)),
        3 => {
            let position = call.integer(2)?;
            if !is_among(position, end) {
                return Err(call.bad_argument(2, "position out of bounds"));
            }
            if position < end {
                copy(call, position..=end - 1, call.argument(1), position + 1)?;
            }
            set(call, table, position, call.argument(3))
        }
        _ => Err(call.error("wrong number of arguments to 'insert'")),
    }
}

fn remove(call: &Call) -> mlua::Result<Value> {
    let table = call.table(1)?;
    let last = length(call, table)?;
    let position = call.optional_integer(2)?.unwrap_or(last);
    if position != last && position != last.wrapping_add(1) && !is_among(position, last) {
        return Err(call.bad_argument(2, "position out of bounds"));
    }
    let removed = get(call, table, Value::Integer(position))?;
    if position < last {
        copy(call, position + 1..=last, call.argument(1), position)?;
    }
    set(call, table, position.max(last), &Value::Nil)?;
    Ok(removed)
}

fn concat(call: &Call, original: &Function) -> mlua::Result<LuaString> {
    let table = call.table(1)?;
    let length = length(call, table)?;
    let separator = call.optional_string(2)?;
    let from = call.optional_integer(3)?.unwrap_or(1);
    let last = call.optional_integer(4)?.unwrap_or(length);
    let mut text = Vec::new();
    for slice in slices(from..=last, slice_items(call.argument(1))) {
        let (low, high) = slice.into_inner();
        if let Some(separator) = &separator
            && low > from
        {
            call.append(&mut text, &separator.as_bytes())?;
        }
        let results = call.delegate(original, (table, separator.as_ref(), low, high))?;
        let piece: LuaString = call.lua.unpack(first(results))?;
        if low == from && high == last {
            return Ok(piece);
        }
        call.append(&mut text, &piece.as_bytes())?;
        call.meter().check()?;
    }
    call.lua.create_string(text)
}

fn unpack(call: &Call, original: &Function) -> mlua::Result<MultiValue> {
    let list = call.argument(1);
    let from = call.optional_integer(2)?.unwrap_or(1);
    let last = match (call.optional_integer(3)?, list) {
        (Some(last), _) => last,
        (None, Value::Table(table)) => length(call, table)?,
        (None, Value::String(text)) => text.as_bytes().len() as i64,
        (None, other) => {
            let message = format!("attempt to get length of a {} value", type_name(other));
            return Err(Error::runtime(message));
        }
    };
    if from > last {
        return Ok(MultiValue::new());
    }
    if last.abs_diff(from) >= MOST_RESULTS {
        return Err(call.error("too many results to unpack"));
    }
    let mut items = MultiValue::with_capacity(last.abs_diff(from) as usize + 1);
    if let Value::Table(table) = list
        && !table.has_metatable()
    {
        for index in from..=last {
            call.meter().spend(STEPS_PER_VALUE)?;
            items.push_back(table.raw_get(index)?);
        }
        return Ok(items);
    }
    for slice in slices(from..=last, INHERITED_SLICE_ITEMS) {
        let (low, high) = slice.into_inner();
        items.extend(call.delegate(original, (list, low, high))?);
        call.meter().check()?;
    }
    Ok(items)
}

/// With a function to compare by, the hook can run between comparisons.
fn sort(call: &Call, original: &Function) -> mlua::Result<()> {
    let table = call.table(1)?;
    if let Value::Function(comparator) = call.argument(2)
        && comparator.info().what == "C"
    {
        call.library.budget.hook_calls(call.lua);
    }
    match call.argument(2) {
        Value::Nil => call.delegate(original, (table, &call.library.helpers.less))?,
        comparator => call.delegate(original, (table, comparator))?,
    };
    Ok(())
}
