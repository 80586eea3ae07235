//! A table's keys in order, for `pairs` and `next`. Nothing here outlasts a run of Lua, so a rewind
//! changes neither a result nor its cost.

use std::cell::RefCell;

use mlua::{IntoLuaMulti, MultiValue, Table, Value};

use crate::config::lua::library::call::{Call, STEPS_PER_VALUE, type_name};
use crate::config::lua::library::order::{Key, scalar_key};

/// The sorted keys of the tables that `next` is going through, by table.
#[derive(Default)]
pub struct KeyCache(RefCell<Option<Table>>);

impl KeyCache {
    pub fn clear(&self) {
        self.0.take();
    }

    fn table(&self, call: &Call) -> mlua::Result<Table> {
        let mut cache = self.0.borrow_mut();
        match &*cache {
            Some(table) => Ok(table.clone()),
            None => Ok(cache.insert(call.lua.create_table()?).clone()),
        }
    }
}

fn key_of(call: &Call, value: &Value) -> mlua::Result<Key> {
    let text_length = value.as_string().map_or(0, |text| text.as_bytes().len());
    call.meter().spend(STEPS_PER_VALUE + text_length)?;
    scalar_key(value).ok_or_else(|| {
        call.error(
            "a table whose keys are tables or functions has no fixed order, so a mod cannot go \
             through it: keep those in a list instead",
        )
    })
}

/// The keys of the first argument, as a list.
pub fn sorted_keys(call: &Call) -> mlua::Result<Table> {
    let mut keys = Vec::new();
    call.table(1)?.for_each(|key: Value, _: bool| {
        keys.push((key_of(call, &key)?, key));
        Ok(())
    })?;
    keys.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
    let keys = keys.into_iter().map(|(_, key)| key);
    call.lua.create_sequence_from(keys)
}

pub fn next(call: &Call) -> mlua::Result<MultiValue> {
    let table = call.table(1)?;
    let key = match call.argument(2) {
        Value::Nil => first_key(call, table)?,
        previous => key_after(call, table, previous)?,
    };
    if key.is_nil() {
        return key.into_lua_multi(call.lua);
    }
    let value: Value = table.raw_get(&key)?;
    (key, value).into_lua_multi(call.lua)
}

fn first_key(call: &Call, table: &Table) -> mlua::Result<Value> {
    // The table may have gained keys since it was last gone through.
    let cache = call.library.key_cache.table(call)?;
    cache.raw_set(table, Value::Nil)?;
    let mut first: Option<(Key, Value)> = None;
    table.for_each(|value: Value, _: bool| {
        let key = key_of(call, &value)?;
        if first.as_ref().is_none_or(|(least, _)| key < *least) {
            first = Some((key, value));
        }
        Ok(())
    })?;
    Ok(first.map_or(Value::Nil, |(_, value)| value))
}

fn key_after(call: &Call, table: &Table, previous: &Value) -> mlua::Result<Value> {
    let Some(previous) = scalar_key(previous) else {
        let problem = format!("a {} cannot be a key here", type_name(previous));
        return Err(call.bad_argument(2, problem));
    };
    let cache = call.library.key_cache.table(call)?;
    let keys = match cache.raw_get::<Option<Table>>(table)? {
        Some(keys) => keys,
        None => sorted_keys(call)?,
    };
    cache.raw_set(table, &keys)?;
    for position in count_until(call, &keys, &previous)? + 1..=keys.raw_len() {
        call.meter().spend(STEPS_PER_VALUE)?;
        let key: Value = keys.raw_get(position)?;
        if table.raw_get::<Value>(&key)? != Value::Nil {
            return Ok(key);
        }
    }
    cache.raw_set(table, Value::Nil)?;
    Ok(Value::Nil)
}

/// How many of the sorted keys do not come after this one.
fn count_until(call: &Call, keys: &Table, last: &Key) -> mlua::Result<usize> {
    let mut low = 0;
    let mut high = keys.raw_len();
    while low < high {
        let middle = (low + high).div_ceil(2);
        if key_of(call, &keys.raw_get(middle)?)? <= *last {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    Ok(low)
}
