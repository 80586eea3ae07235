//! Keeps `__gc`, `__close` and `__call` from running where the hook cannot stop them.
//!
//! Lua turns the hook off in a finaliser, so no table may get one. It is also off while the hook
//! itself runs, and mlua closes the running function's variables there when the hook raises an
//! error. So each `__close` is replaced by a function that does nothing, until the run has ended.
//!
//! If `__call` leads round in a circle, Lua follows it with no hook, in quadratic time, until its
//! stack is full. But the growing stack makes the collector run, and then the circle is cut.

use std::cell::RefCell;

use mlua::{Error, Function, Lua, LuaString, Table, Value};

use crate::limits;

struct Closer {
    metatable: Table,
    method: Value,
}

pub struct Metatables {
    /// A weak set. A metamethod can be added to any of them at any time.
    in_use: Table,
    do_nothing: Function,
    suspended: RefCell<Vec<Closer>>,
}

/// A table with this `__mode`.
pub fn weak_table(lua: &Lua, mode: &str) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    table.set_metatable(Some(lua.create_table_from([("__mode", mode)])?))?;
    Ok(table)
}

impl Metatables {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let in_use = weak_table(lua, "k")?;
        if let Some(of_strings) = lua.type_metatable::<LuaString>() {
            in_use.raw_set(of_strings, true)?;
        }
        cut_long_call_chains(lua, in_use.clone())?;
        Ok(Self {
            in_use,
            do_nothing: lua.create_function(|_, ()| Ok(()))?,
            suspended: RefCell::default(),
        })
    }

    /// The only way by which a config's table may get a metatable.
    pub fn attach(&self, table: &Table, metatable: Option<Table>) -> mlua::Result<()> {
        let Some(metatable) = metatable else {
            return table.set_metatable(None);
        };
        self.in_use.raw_set(&metatable, true)?;
        // Lua marks a table for finalisation only if `__gc` is there at this moment.
        let finaliser: Value = metatable.raw_get("__gc")?;
        if finaliser.is_nil() {
            return table.set_metatable(Some(metatable));
        }
        metatable.raw_set("__gc", Value::Nil)?;
        table.set_metatable(Some(metatable.clone()))?;
        metatable.raw_set("__gc", finaliser)
    }

    pub fn suspend_closers(&self) -> mlua::Result<()> {
        self.in_use.for_each(|metatable: Table, _: bool| {
            let method: Value = metatable.raw_get("__close")?;
            if !method.is_nil() {
                metatable.raw_set("__close", &self.do_nothing)?;
                self.suspended
                    .borrow_mut()
                    .push(Closer { metatable, method });
            }
            Ok(())
        })
    }

    pub fn restore_closers(&self) -> mlua::Result<()> {
        // Backwards, so that the config's own method wins if one was suspended twice.
        for closer in self.suspended.take().into_iter().rev() {
            closer.metatable.raw_set("__close", closer.method)?;
        }
        Ok(())
    }
}

/// A value's own metatable, whatever `__metatable` says.
pub fn metatable_of(lua: &Lua, value: &Value) -> Option<Table> {
    match value {
        Value::Table(table) => table.metatable(),
        Value::String(_) => lua.type_metatable::<LuaString>(),
        _ => None,
    }
}

/// After each cycle of the collector, replaces each `__call` that leads on too far by an error.
fn cut_long_call_chains(lua: &Lua, in_use: Table) -> mlua::Result<()> {
    let refuse = lua.create_function(|_, ()| -> mlua::Result<()> {
        let limit = limits::LUA_CALL_CHAIN;
        let message = format!("`__call` leads to no function within the limit of {limit} steps");
        Err(Error::runtime(message))
    })?;
    let finaliser = lua.create_function(move |lua, garbage: Table| {
        // This marks it to be finalised again in the next cycle.
        garbage.set_metatable(garbage.metatable())?;
        in_use.for_each(|metatable: Table, _: bool| {
            if has_long_call_chain(lua, metatable.clone())? {
                metatable.raw_set("__call", &refuse)?;
            }
            Ok(())
        })
    })?;
    // A Rust function that only garbage refers to would be finalised first.
    lua.set_named_registry_value("call chain finaliser", &finaliser)?;
    let metatable = lua.create_table_from([("__gc", finaliser)])?;
    lua.create_table()?.set_metatable(Some(metatable))
}

fn has_long_call_chain(lua: &Lua, mut metatable: Table) -> mlua::Result<bool> {
    for _ in 0..limits::LUA_CALL_CHAIN {
        match metatable_of(lua, &metatable.raw_get("__call")?) {
            Some(next) => metatable = next,
            None => return Ok(false),
        }
    }
    Ok(true)
}
