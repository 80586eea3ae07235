//! Which of two keys comes first.

use std::cell::Cell;
use std::cmp::Ordering;

use mlua::{BorrowedBytes, Error, Lua, Table, Value};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::config::lua::library::call::{Call, STEPS_PER_VALUE};
use crate::config::lua::metatables::weak_table;

/// How many levels of a table's content tell it apart from others, and up to how many fields each.
const SUMMARY_DEPTH: usize = 2;
const SUMMARY_FIELDS: usize = 16;

/// The variants are in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Index(i64),
    Number(Number),
    Text(BorrowedBytes),
    Boolean(bool),
    /// A table or a function, by its rank.
    Object(i64),
}

/// Large integers can share their nearest float, so the exact value breaks ties.
#[derive(PartialEq)]
pub struct Number {
    nearest: f64,
    whole: i64,
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_float = self.nearest.total_cmp(&other.nearest);
        by_float.then(self.whole.cmp(&other.whole))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Tables and functions have no order but their addresses, which differ from run to run. So each
/// gets a rank when a traversal first meets it as a key, and keeps it.
pub struct Ranks {
    by_object: Table,
    last: Cell<i64>,
}

/// Orders objects that are met together. Only where all of it is equal does chance decide.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// The value under the key, unless that is an object too.
    value: Option<Key>,
    key_summary: u64,
    value_summary: u64,
}

impl Ranks {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Self {
            by_object: weak_table(lua, "k")?,
            last: Cell::new(0),
        })
    }

    pub fn key(&self, value: &Value) -> mlua::Result<Key> {
        let key = self.known_key(value)?;
        key.ok_or_else(|| Error::runtime("invalid key to 'next'"))
    }

    fn known_key(&self, value: &Value) -> mlua::Result<Option<Key>> {
        match scalar_key(value) {
            Some(key) => Ok(Some(key)),
            None => Ok(self
                .by_object
                .raw_get::<Option<i64>>(value)?
                .map(Key::Object)),
        }
    }

    /// Sorts keys of this table, and ranks those that have no rank yet.
    pub fn sort(&self, call: &Call, table: &Table, keys: Vec<Value>) -> mlua::Result<Vec<Value>> {
        let mut known = Vec::with_capacity(keys.len());
        let mut newcomers = Vec::new();
        for value in keys {
            call.meter().spend(STEPS_PER_VALUE)?;
            match self.known_key(&value)? {
                Some(key) => known.push((key, value)),
                None => newcomers.push((likeness(call, table, &value)?, value)),
            }
        }
        known.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
        newcomers.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
        let mut sorted: Vec<Value> = known.into_iter().map(|(_, value)| value).collect();
        for (_, object) in newcomers {
            self.last.set(self.last.get() + 1);
            self.by_object.raw_set(&object, self.last.get())?;
            sorted.push(object);
        }
        Ok(sorted)
    }
}

/// `None` for a table or a function.
pub fn scalar_key(value: &Value) -> Option<Key> {
    match *value {
        Value::Integer(index @ 1..) => Some(Key::Index(index)),
        Value::Integer(whole) => Some(Key::Number(Number {
            nearest: whole as f64,
            whole,
        })),
        Value::Number(nearest) => Some(Key::Number(Number { nearest, whole: 0 })),
        Value::String(ref text) => Some(Key::Text(text.as_bytes())),
        Value::Boolean(boolean) => Some(Key::Boolean(boolean)),
        _ => None,
    }
}

fn likeness(call: &Call, table: &Table, key: &Value) -> mlua::Result<Likeness> {
    let value: Value = table.raw_get(key)?;
    Ok(Likeness {
        value: scalar_key(&value),
        key_summary: summary(call, key, SUMMARY_DEPTH)?,
        value_summary: summary(call, &value, SUMMARY_DEPTH)?,
    })
}

/// A number that depends on a value's content, and on no address.
fn summary(call: &Call, value: &Value, depth: usize) -> mlua::Result<u64> {
    call.meter().spend(STEPS_PER_VALUE)?;
    Ok(match value {
        Value::Boolean(boolean) => u64::from(*boolean),
        Value::Integer(integer) => integer.cast_unsigned(),
        Value::Number(float) => float.to_bits(),
        Value::String(text) => {
            let bytes = text.as_bytes();
            call.meter().spend(bytes.len())?;
            xxh3_64(&bytes)
        }
        Value::Function(function) => function.info().line_defined.unwrap_or(0) as u64,
        Value::Table(table) if depth > 0 => table_summary(call, table, depth)?,
        _ => 0,
    })
}

fn table_summary(call: &Call, table: &Table, depth: usize) -> mlua::Result<u64> {
    let mut sum: u64 = 0;
    for (count, field) in table.pairs::<Value, Value>().enumerate() {
        // Which fields come first is chance, so of a large table none counts.
        if count == SUMMARY_FIELDS {
            return Ok(0);
        }
        let (key, value) = field?;
        let key = summary(call, &key, 0)?.to_le_bytes();
        let value = summary(call, &value, depth - 1)?;
        sum = sum.wrapping_add(xxh3_64_with_seed(&key, value));
    }
    Ok(sum)
}
