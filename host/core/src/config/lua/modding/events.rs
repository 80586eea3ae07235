//! The table that a handler gets.

use std::rc::Rc;

use mlua::{Lua, Table};

use super::api::{Api, strict_metatable, unknown};
use crate::config::lua::convert;
use crate::mods::{Happening, Topic, Verdict};

/// What making the table costs, and what each byte of a game's event adds.
const STEPS_PER_EVENT: usize = 256;
const STEPS_PER_BYTE: usize = 8;

pub struct Events {
    api: Rc<Api>,
    /// By the event's name. They make reading a misspelt field an error.
    pub metatables: Table,
}

impl Events {
    pub fn new(api: Rc<Api>, lua: &Lua) -> mlua::Result<Self> {
        let metatables = lua.create_table()?;
        for topic in Topic::all(api.declaration()) {
            let name = topic.name(api.declaration());
            metatables.raw_set(name, metatable(api.clone(), lua, topic)?)?;
        }
        Ok(Self { api, metatables })
    }

    /// Each handler gets a table of its own, so that it may change it or keep it.
    pub fn table(&self, lua: &Lua, happening: &Happening) -> mlua::Result<Table> {
        let declaration = self.api.declaration();
        self.api.spend(STEPS_PER_EVENT)?;
        let table = match happening {
            Happening::Start | Happening::Tick => lua.create_table()?,
            Happening::Press(action) | Happening::Release(action) => {
                let table = lua.create_table()?;
                table.raw_set("action", declaration.actions[action.index].name.as_str())?;
                table.raw_set("player", action.player + 1)?;
                table
            }
            Happening::Game(raised) => {
                self.api.spend(STEPS_PER_BYTE * raised.bytes.len())?;
                let fields = declaration.events[raised.index].decode(&raised.bytes);
                let fields = fields.expect("the bytes were checked when the event was raised");
                lua.unpack(convert::to_lua(lua, &fields)?)?
            }
            Happening::Over(verdict) => {
                lua.create_table_from([("result", verdict.map(Verdict::name))])?
            }
        };
        let name = happening.topic().name(declaration);
        table.set_metatable(self.metatables.raw_get(name)?)?;
        Ok(table)
    }
}

fn metatable(api: Rc<Api>, lua: &Lua, topic: Topic) -> mlua::Result<Table> {
    strict_metatable(lua, move |name| {
        let fields = topic.fields(api.declaration());
        if fields.contains(&name) {
            return Ok(());
        }
        let missing = format!("the event `{}` has no field", topic.name(api.declaration()));
        Err(unknown(&missing, name, fields))
    })
}
