//! Lets a file read `spawn.x` right after `spawn = { 1, 2 }`.
//!
//! The table stays as the file wrote it, since the file may have another use for it. So what it
//! lacks comes through a metatable. Later files and rules get a complete copy, and need none.

use std::collections::HashMap;

use mlua::{Lua, Table};

use super::convert::to_lua;
use super::failure::LIBRARY_CHUNK;
use super::inherit;
use crate::declaration::{Kind, Setting};

/// The setting must admit the value, which bounds the work.
pub fn attach(lua: &Lua, setting: &Setting, value: &mlua::Value) -> mlua::Result<()> {
    let mut viewer = Viewer {
        lua,
        metatables: HashMap::new(),
    };
    viewer.visit(setting, setting.lists, value)
}

struct Viewer<'a> {
    lua: &'a Lua,
    /// One for each type of record.
    metatables: HashMap<*const Setting, Table>,
}

impl Viewer<'_> {
    fn visit(&mut self, setting: &Setting, lists: usize, value: &mlua::Value) -> mlua::Result<()> {
        let Some(table) = value.as_table().filter(|_| setting.kind == Kind::Record) else {
            return Ok(());
        };
        if lists > 0 {
            for item in inherit::items(table).unwrap_or_default() {
                self.visit(setting, lists - 1, &item)?;
            }
            return Ok(());
        }
        let mut lacks_a_name = false;
        for (index, field) in setting.fields.iter().enumerate() {
            let given = inherit::record_field(table, index, &field.name);
            self.visit(field, field.lists, &given)?;
            let has_value = !given.is_nil() || field.default.is_some();
            let by_name: mlua::Value = table.raw_get(field.name.as_str())?;
            lacks_a_name |= has_value && by_name.is_nil();
        }
        if lacks_a_name && table.metatable().is_none() {
            table.set_metatable(Some(self.metatable(setting)?))?;
        }
        Ok(())
    }

    fn metatable(&mut self, record: &Setting) -> mlua::Result<Table> {
        if let Some(known) = self.metatables.get(&std::ptr::from_ref(record)) {
            return Ok(known.clone());
        }
        let positions = self.lua.create_table()?;
        let defaults = self.lua.create_table()?;
        for (index, field) in record.fields.iter().enumerate() {
            positions.raw_set(field.name.as_str(), index + 1)?;
            if let Some(default) = &field.default {
                defaults.raw_set(field.name.as_str(), to_lua(self.lua, default)?)?;
            }
        }
        let chunk = self.lua.load(include_str!("record_view.lua"));
        let chunk = chunk.set_name(format!("={LIBRARY_CHUNK}"));
        let metatable: Table = chunk.call((positions, defaults))?;
        self.metatables.insert(record, metatable.clone());
        Ok(metatable)
    }
}
