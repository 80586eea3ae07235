//! Copies a table of plain data out of Lua and into it: booleans, numbers, text, and tables of those.
//! A table may be in several places, or hold itself.

use std::collections::HashMap;
use std::ffi::c_void;

use mlua::{Lua, Table, Value};
use serde::{Deserialize, Serialize};

use crate::config::lua::convert::describe;

/// What an item counts towards the size, besides its text.
const ITEM_BYTES: usize = 8;

/// Saves hold this, so only ever add at the end.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Item {
    Boolean(bool),
    Integer(i64),
    /// By its bits.
    Number(u64),
    Text(Vec<u8>),
    /// By its place in the list of tables.
    Table(u32),
}

/// The keys and values of each table. The first is the one that was copied.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct PlainData(Vec<Vec<(Item, Item)>>);

pub struct Copied {
    pub data: PlainData,
    /// One of the things that were left out, in words.
    pub left_out: Option<String>,
}

struct Copier {
    tables: Vec<Table>,
    places: HashMap<*const c_void, u32>,
    left_out: Option<String>,
    bytes: usize,
}

impl PlainData {
    /// `None` if it is larger than `most_bytes`. No metamethod runs.
    pub fn of(value: &Value, most_bytes: usize) -> Option<Copied> {
        let mut copier = Copier {
            tables: Vec::new(),
            places: HashMap::new(),
            left_out: None,
            bytes: 0,
        };
        match value {
            Value::Table(table) => drop(copier.place_of(table)),
            Value::Nil => {}
            other => copier.left_out = Some(format!("{} in place of a table", describe(other))),
        }
        let mut data = Self::default();
        while let Some(table) = copier.tables.get(data.0.len()).cloned() {
            data.0.push(copier.fields_of(&table, most_bytes)?);
        }
        Some(Copied {
            data,
            left_out: copier.left_out,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.first().is_none_or(Vec::is_empty)
    }

    /// What makes no sense is left out, since the data may come from a file.
    pub fn to_lua(&self, lua: &Lua) -> mlua::Result<Table> {
        let mut tables = vec![lua.create_table()?];
        while tables.len() < self.0.len() {
            tables.push(lua.create_table()?);
        }
        let value_of = |item: &Item| -> mlua::Result<Value> {
            Ok(match item {
                Item::Boolean(value) => Value::Boolean(*value),
                Item::Integer(whole) => Value::Integer(*whole),
                Item::Number(bits) => Value::Number(f64::from_bits(*bits)),
                Item::Text(bytes) => Value::String(lua.create_string(bytes)?),
                Item::Table(place) => {
                    let table = tables.get(*place as usize).cloned();
                    table.map_or(Value::Nil, Value::Table)
                }
            })
        };
        for (table, fields) in tables.iter().zip(&self.0) {
            for (key, value) in fields {
                let key = value_of(key)?;
                let is_nan = key.as_number().is_some_and(f64::is_nan);
                if !key.is_nil() && !is_nan {
                    table.raw_set(key, value_of(value)?)?;
                }
            }
        }
        Ok(tables.swap_remove(0))
    }
}

impl Copier {
    fn place_of(&mut self, table: &Table) -> u32 {
        let next_place = self.tables.len() as u32;
        let place = *self.places.entry(table.to_pointer()).or_insert(next_place);
        if place == next_place {
            self.tables.push(table.clone());
        }
        place
    }

    /// In the order of their keys, so that the same data give the same bytes.
    fn fields_of(&mut self, table: &Table, most_bytes: usize) -> Option<Vec<(Item, Item)>> {
        let mut sorted = Vec::new();
        for field in table.pairs::<Value, Value>() {
            let (key, value) = field.ok()?;
            self.bytes += size(&key) + size(&value);
            if self.bytes > most_bytes {
                return None;
            }
            match scalar(&key) {
                Some(item) => sorted.push((item, key)),
                None => self.left_out = Some(format!("{} as a key", describe(&key))),
            }
        }
        sorted.sort_by(|(one, _), (other, _)| one.cmp(other));
        let mut fields = Vec::new();
        for (key, lua_key) in sorted {
            // The values were not kept, since mlua can hold only so many at once.
            let value: Value = table.raw_get(lua_key).ok()?;
            match (&value, scalar(&value)) {
                (Value::Table(table), _) => fields.push((key, Item::Table(self.place_of(table)))),
                (_, Some(item)) => fields.push((key, item)),
                (_, None) => self.left_out = Some(describe(&value)),
            }
        }
        Some(fields)
    }
}

fn size(value: &Value) -> usize {
    ITEM_BYTES + value.as_string().map_or(0, |text| text.as_bytes().len())
}

fn scalar(value: &Value) -> Option<Item> {
    match value {
        Value::Boolean(value) => Some(Item::Boolean(*value)),
        Value::Integer(whole) => Some(Item::Integer(*whole)),
        Value::Number(number) => Some(Item::Number(number.to_bits())),
        Value::String(text) => Some(Item::Text(text.as_bytes().to_vec())),
        _ => None,
    }
}
