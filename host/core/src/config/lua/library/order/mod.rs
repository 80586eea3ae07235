//! `pairs` and `next` in one fixed order. Lua's own differs from run to run.
//!
//! This file sorts and searches an order, which `next.lua` describes and walks.

mod key;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;

use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Table, Value};

use self::key::Ranks;
pub use self::key::{Key, scalar_key};
use super::call::{Call, STEPS_PER_VALUE};
use super::{Builder, compile_own, original};
use crate::config::lua::metatables::weak_table;

/// A table that traversals keep starting on is worth watching for new keys.
const STARTS_BEFORE_WATCH: u32 = 3;
/// Checking a list of up to this length at each start costs less than watching it.
const SHORT_LIST: usize = 32;

pub struct Orders {
    /// An order is only a cache, so the collector may take it at any time.
    by_table: Table,
    starts: Table,
    ranks: Ranks,
    unwatch: OnceCell<Function>,
}

impl Orders {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Self {
            by_table: weak_table(lua, "kv")?,
            starts: weak_table(lua, "k")?,
            ranks: Ranks::new(lua)?,
            unwatch: OnceCell::new(),
        })
    }

    /// Call this before a table's metatable is read, changed or bypassed.
    pub fn unwatch(&self, table: &Table) -> mlua::Result<()> {
        let Some(order) = self.by_table.raw_get::<Option<Table>>(table)? else {
            return Ok(());
        };
        order.raw_set("is_plain", false)?;
        match self.unwatch.get() {
            Some(unwatch) if order.contains_key("stand_in")? => unwatch.call((table, order)),
            _ => Ok(()),
        }
    }
}

pub fn define(builder: &Builder) -> mlua::Result<()> {
    let Builder { lua, library, .. } = builder;
    let sorting = lua.create_table()?;
    sorting.raw_set("orders", &library.orders.by_table)?;
    sorting.raw_set("starts", &library.orders.starts)?;
    sorting.raw_set("starts_before_watch", STARTS_BEFORE_WATCH)?;
    sorting.raw_set("sort", library.function(lua, "next", sort)?)?;
    sorting.raw_set("merge", library.function(lua, "next", merge)?)?;
    sorting.raw_set(
        "position_after",
        library.function(lua, "next", position_after)?,
    )?;
    sorting.raw_set("metatable_of", library.function(lua, "next", metatable_of)?)?;
    sorting.raw_set("attach", library.function(lua, "next", attach)?)?;
    let chunk = compile_own(lua, include_str!("next.lua"))?;
    let (next, unwatch): (Function, Function) = chunk.call(sorting)?;
    library.orders.unwatch.get_or_init(|| unwatch);
    builder.globals.raw_set("next", &next)?;
    let unordered_next = original(lua, "next")?;
    builder.define("pairs", move |call| pairs(call, &next, &unordered_next))
}

fn pairs(call: &Call, next: &Function, unordered_next: &Function) -> mlua::Result<MultiValue> {
    let subject = call.required(1)?;
    if let Value::Table(table) = subject
        && is_list_in_order(call, table)?
    {
        // This traversal does not renew the order, which a `next(t, key)` in its body would use.
        call.library.orders.by_table.raw_set(table, Value::Nil)?;
        return (unordered_next, subject, Value::Nil).into_lua_multi(call.lua);
    }
    match call.metafield(subject, "__pairs")? {
        Value::Nil => (next, subject, Value::Nil).into_lua_multi(call.lua),
        method => {
            let mut results = call.invoke(&method, subject)?;
            results.resize(3, Value::Nil);
            Ok(results)
        }
    }
}

/// Whether Lua's own `next`, which is faster, gives the keys 1 to n in order and no others.
fn is_list_in_order(call: &Call, table: &Table) -> mlua::Result<bool> {
    let length = table.raw_len();
    if length == 0 || table.has_metatable() {
        return Ok(false);
    }
    if length > SHORT_LIST {
        let starts = &call.library.orders.starts;
        let count = starts.raw_get::<Option<u32>>(table)?.unwrap_or(0);
        if count >= STARTS_BEFORE_WATCH {
            return Ok(false);
        }
        starts.raw_set(table, count + 1)?;
    }
    let mut count = 0;
    let mut is_in_order = true;
    table.for_each(|key: Value, _: bool| {
        count += 1;
        is_in_order &= key.as_integer() == Some(count);
        Ok(call.meter().spend(STEPS_PER_VALUE)?)
    })?;
    Ok(is_in_order)
}

fn metatable_of(call: &Call) -> mlua::Result<Option<Table>> {
    Ok(call.table(1)?.metatable())
}

fn attach(call: &Call) -> mlua::Result<()> {
    let metatable = call.argument(2).as_table().cloned();
    call.library
        .metatables
        .attach(call.lua, call.table(1)?, metatable)
}

/// Gives an order's `keys`, `top` and `is_plain`, and whether the table is weak.
fn sort(call: &Call) -> mlua::Result<MultiValue> {
    let table = call.table(1)?;
    // A list's keys are not stored, which would double its memory.
    let mut listed = 0;
    while !table.raw_get::<Value>(listed + 1)?.is_nil() {
        call.meter().spend(STEPS_PER_VALUE)?;
        listed += 1;
    }
    let mut keys = Vec::new();
    table.for_each(|key: Value, _: bool| {
        call.meter().spend(STEPS_PER_VALUE)?;
        if !key
            .as_integer()
            .is_some_and(|index| (1..=listed).contains(&index))
        {
            keys.push(key);
        }
        Ok(())
    })?;
    let is_plain = !table.has_metatable() && !keys.iter().any(Value::is_table);
    let keys = call.library.orders.ranks.sort(call, table, keys)?;
    let top = listed + keys.len() as i64;
    let keys = call.lua.create_sequence_from(keys.into_iter().rev())?;
    let is_weak = !call.metafield(call.argument(1), "__mode")?.is_nil();
    (keys, top, is_plain, is_weak).into_lua_multi(call.lua)
}

/// Puts the keys that a watched table has gained in their places. The order has only stored keys.
fn merge(call: &Call) -> mlua::Result<()> {
    let table = call.table(1)?;
    let order = call.table(2)?;
    let ranks = &call.library.orders.ranks;
    let mut added = Vec::new();
    for key in order.raw_get::<Table>("added")?.sequence_values::<Value>() {
        let key = as_stored(call, key?)?;
        if !table.raw_get::<Value>(&key)?.is_nil() {
            added.push(key);
        }
    }
    order.raw_set("key", Value::Nil)?;
    let keys: Table = order.raw_get("keys")?;
    for key in ranks.sort(call, table, added)? {
        if key.is_table() {
            order.raw_set("is_plain", false)?;
        }
        let position = search(call, order, &key)? + 1;
        // A key that was cleared and set again may still be there.
        if keys.raw_get::<Value>(position)? != key {
            keys.raw_insert(position, key)?;
            order.raw_set("top", keys.raw_len())?;
        }
    }
    Ok(())
}

/// A table stores the key 2.0 as 2.
fn as_stored(call: &Call, key: Value) -> mlua::Result<Value> {
    if key.is_number()
        && let Some(integer) = call.lua.coerce_integer(key.clone())?
    {
        return Ok(Value::Integer(integer));
    }
    Ok(key)
}

fn position_after(call: &Call) -> mlua::Result<i64> {
    search(
        call,
        call.table(1)?,
        &as_stored(call, call.argument(2).clone())?,
    )
}

/// The position of the first key that comes after this one, or 0.
fn search(call: &Call, order: &Table, key: &Value) -> mlua::Result<i64> {
    let ranks = &call.library.orders.ranks;
    let keys: Table = order.raw_get("keys")?;
    let base: i64 = order.raw_get("base")?;
    let wanted: Key = ranks.key(key)?;
    let mut low = 0;
    let mut high: i64 = order.raw_get("top")?;
    while low < high {
        let middle = (low + high + 1) / 2;
        let candidate = match keys.raw_get(middle)? {
            Value::Nil => Value::Integer(base - middle),
            stored => stored,
        };
        if ranks.key(&candidate)? > wanted {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    Ok(low)
}
