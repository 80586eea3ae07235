//! Keeps `__gc`, `__close`, `__call` and `__mode` from working where the hook cannot stop them.
//!
//! Lua turns the hook off in a finaliser, so no table may get one. It is also off while the hook
//! itself runs, and mlua closes the running function's variables there when the hook raises an
//! error. So each `__close` is replaced by a function that does nothing, until the run has ended.
//!
//! If `__call` leads round in a circle, Lua follows it with no hook, in quadratic time, until its
//! stack is full. But the growing stack makes the collector run, and then the circle is cut.
//!
//! The collector takes quadratic time over a chain of weak keys, each the value of the one before.
//! So keys are weak only while the heap is too small for a long chain.
//!
//! Both are checked when a metatable is attached, and at each cycle of the collector. Nothing tells
//! of a field that is added in between, which leaves the gap that docs/security.md describes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::c_void;

use mlua::{Error, Function, Lua, LuaString, Table, Value};

use crate::limits;

/// The name in Lua's registry of the function that ends a long chain of `__call`.
const REFUSE_CALL: &str = "refuse call";

struct Closer {
    metatable: Table,
    method: Value,
}

/// When the collector clears a weak table would differ from run to run, so a mod has none.
#[derive(Clone, Copy, PartialEq)]
pub enum WeakTables {
    Allowed,
    MadeStrong,
}

pub struct Metatables {
    weak_tables: WeakTables,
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
    pub fn new(lua: &Lua, weak_tables: WeakTables) -> mlua::Result<Self> {
        let in_use = weak_table(lua, "k")?;
        if let Some(of_strings) = lua.type_metatable::<LuaString>() {
            in_use.raw_set(of_strings, true)?;
        }
        lua.set_named_registry_value(REFUSE_CALL, lua.create_function(refuse_call)?)?;
        restrain_after_each_cycle(lua, in_use.clone(), weak_tables)?;
        Ok(Self {
            weak_tables,
            in_use,
            do_nothing: lua.create_function(|_, ()| Ok(()))?,
            suspended: RefCell::default(),
        })
    }

    /// The only way by which a config's table may get a metatable.
    pub fn attach(&self, lua: &Lua, table: &Table, metatable: Option<Table>) -> mlua::Result<()> {
        let Some(metatable) = metatable else {
            return table.set_metatable(None);
        };
        self.in_use.raw_set(&metatable, true)?;
        // Lua marks a table for finalisation only if `__gc` is there at this moment.
        let finaliser: Value = metatable.raw_get("__gc")?;
        if finaliser.is_nil() {
            table.set_metatable(Some(metatable.clone()))?;
        } else {
            metatable.raw_set("__gc", Value::Nil)?;
            table.set_metatable(Some(metatable.clone()))?;
            metatable.raw_set("__gc", finaliser)?;
        }
        restrain(
            lua,
            &metatable,
            self.weak_tables,
            &mut CallChains::default(),
        )
    }

    /// Call this before a collection that a config asks for.
    pub fn restrain_all(&self, lua: &Lua) -> mlua::Result<()> {
        restrain_each(lua, &self.in_use, self.weak_tables)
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

/// Takes from a metatable what would keep Lua busy where the hook cannot stop it.
fn restrain(
    lua: &Lua,
    metatable: &Table,
    weak_tables: WeakTables,
    chains: &mut CallChains,
) -> mlua::Result<()> {
    if chains.length(lua, metatable)? > limits::LUA_CALL_CHAIN {
        let refuse: Function = lua.named_registry_value(REFUSE_CALL)?;
        metatable.raw_set("__call", refuse)?;
    }
    let is_heap_large = lua.used_memory() > limits::LUA_WEAK_KEYS_HEAP_BYTES;
    if weak_tables == WeakTables::MadeStrong || (is_heap_large && may_chain_weak_keys(metatable)?) {
        metatable.raw_set("__mode", Value::Nil)?;
    }
    Ok(())
}

fn restrain_each(lua: &Lua, metatables: &Table, weak_tables: WeakTables) -> mlua::Result<()> {
    let mut chains = CallChains::default();
    metatables
        .for_each(|metatable: Table, _: bool| restrain(lua, &metatable, weak_tables, &mut chains))
}

fn restrain_after_each_cycle(
    lua: &Lua,
    in_use: Table,
    weak_tables: WeakTables,
) -> mlua::Result<()> {
    let finaliser = lua.create_function(move |lua, garbage: Table| {
        // This marks it to be finalised again in the next cycle.
        garbage.set_metatable(garbage.metatable())?;
        restrain_each(lua, &in_use, weak_tables)
    })?;
    // A Rust function that only garbage refers to would be finalised first.
    lua.set_named_registry_value("restraining finaliser", &finaliser)?;
    let metatable = lua.create_table_from([("__gc", finaliser)])?;
    lua.create_table()?.set_metatable(Some(metatable))
}

fn refuse_call(_: &Lua, (): ()) -> mlua::Result<()> {
    let limit = limits::LUA_CALL_CHAIN;
    let message = format!("`__call` leads to no function within the limit of {limit} steps");
    Err(Error::runtime(message))
}

/// A weak value keeps nothing alive, so it cannot be a link in a chain.
fn may_chain_weak_keys(metatable: &Table) -> mlua::Result<bool> {
    let Value::String(mode) = metatable.raw_get("__mode")? else {
        return Ok(false);
    };
    Ok(mode != "v" && mode != "kv" && mode != "vk")
}

/// How many metatables `__call` leads through. It remembers them, since many chains can share a tail.
#[derive(Default)]
struct CallChains {
    lengths: HashMap<*const c_void, usize>,
}

impl CallChains {
    fn length(&mut self, lua: &Lua, start: &Table) -> mlua::Result<usize> {
        const ENDLESS: usize = usize::MAX;
        let mut path = Vec::new();
        let mut length = 0;
        let mut next = Some(start.clone());
        while let Some(metatable) = next {
            let address = metatable.to_pointer();
            if let Some(&known) = self.lengths.get(&address) {
                length = known;
                break;
            }
            // Meeting it again on this walk means a circle.
            self.lengths.insert(address, ENDLESS);
            path.push(address);
            next = metatable_of(lua, &metatable.raw_get("__call")?);
        }
        for address in path.into_iter().rev() {
            length = length.saturating_add(1);
            self.lengths.insert(address, length);
        }
        Ok(length)
    }
}
