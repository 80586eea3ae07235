//! Reads tables that may have metatables, without running any of a config's code. What a table
//! inherits from another through `__index` counts as its own.

use std::collections::BTreeMap;

use mlua::{Lua, Table, Value};

use super::convert::{describe, word};
use crate::limits;

/// A cycle of `__index` tables ends here.
const MOST_ANCESTORS: usize = 32;
/// More fields than any group has members, so that a table with more has unknown ones to report.
const MOST_FIELDS: usize = 2 * (limits::SETTINGS + limits::ACTIONS);
/// No list with more items is within the limit of a setting's size.
const MOST_ITEMS: usize = limits::SETTING_BYTES / 8;

pub struct Fields {
    /// In a fixed order.
    pub pairs: Vec<(Value, Value)>,
    /// Whether a metamethod could yield others.
    pub may_have_more: bool,
}

fn metafield(table: &Table, event: &str) -> Value {
    let field = table.metatable().map(|metatable| metatable.raw_get(event));
    field.and_then(Result::ok).unwrap_or(Value::Nil)
}

/// The table, and those that it inherits from, the nearest first.
fn lineage(table: &Table) -> impl Iterator<Item = Table> {
    let parent = |child: &Table| metafield(child, "__index").as_table().cloned();
    std::iter::successors(Some(table.clone()), parent).take(MOST_ANCESTORS)
}

/// The table's own fields, and those of `members` that it inherits. What it inherits besides is
/// likely a method. The search ends before an ancestor for which `is_end` holds.
pub fn fields<'a>(
    lua: &Lua,
    table: &Table,
    members: impl Iterator<Item = &'a str>,
    is_end: impl Fn(&Table) -> bool,
) -> mlua::Result<Fields> {
    let mut sorted = BTreeMap::new();
    for pair in table.pairs::<Value, Value>().take(MOST_FIELDS) {
        let (name, value) = pair?;
        let spelled = word(&name).unwrap_or_else(|| describe(&name));
        sorted.insert(spelled, (name, value));
    }
    let tables: Vec<Table> = lineage(table).take_while(|table| !is_end(table)).collect();
    for member in members {
        for table in &tables {
            let value: Value = table.raw_get(member)?;
            if !value.is_nil() {
                let name = Value::String(lua.create_string(member)?);
                sorted.insert(member.into(), (name, value));
                break;
            }
        }
    }
    let computes = |table: &Table| {
        metafield(table, "__index").is_function() || !metafield(table, "__pairs").is_nil()
    };
    Ok(Fields {
        pairs: sorted.into_values().collect(),
        may_have_more: tables.iter().any(computes),
    })
}

/// A record's field: by its name, or else by its position, or else as the table inherits it.
pub fn record_field(table: &Table, index: usize, name: &str) -> Value {
    let given = |value: mlua::Result<Value>| value.ok().filter(|value| !value.is_nil());
    given(table.raw_get(name))
        .or_else(|| given(table.raw_get(index + 1)))
        .or_else(|| lineage(table).find_map(|table| given(table.raw_get(name))))
        .unwrap_or(Value::Nil)
}

/// Some of the table's own keys: all, or else more than any record or group has.
pub fn own_keys(table: &Table) -> impl Iterator<Item = Value> {
    let pairs = table.pairs::<Value, Value>().take(MOST_FIELDS).flatten();
    pairs.map(|(key, _)| key)
}

/// The items of a table whose keys are 1 to n and nothing else. Otherwise, what the table is.
pub fn items(table: &Table) -> Result<Vec<Value>, &'static str> {
    const NO_LIST: &str = "a table with names, gaps or too many items in it";
    const COMPUTED: &str = "a table whose metatable gives it items";
    let values = table.sequence_values().take(MOST_ITEMS);
    let items: Vec<Value> = values.collect::<mlua::Result<_>>().map_err(|_| NO_LIST)?;
    if table.pairs::<Value, Value>().nth(items.len()).is_some() {
        return Err(NO_LIST);
    }
    let has_next_item = |table: Table| {
        let next = table.raw_get::<Value>(items.len() + 1);
        next.is_ok_and(|item| !item.is_nil())
    };
    let is_computed = items.is_empty() && metafield(table, "__index").is_function();
    if is_computed || !metafield(table, "__len").is_nil() || lineage(table).any(has_next_item) {
        return Err(COMPUTED);
    }
    Ok(items)
}
