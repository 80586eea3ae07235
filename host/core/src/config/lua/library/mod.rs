//! The standard library that a config gets.
//!
//! The hook runs between calls, so a function of Lua's own may stay if one call of it goes over the
//! heap at most once. The others are replaced here by ones that behave alike and count their steps.

mod base;
mod call;
mod format;
mod load;
mod order;
mod output;
mod patterns;
mod repeatable;
mod strings;
mod tables;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::rc::Rc;

use mlua::{Function, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use self::call::Call;
pub use self::load::CompilerInput;
use self::order::Orders;
use self::output::Output;
use self::repeatable::KeyCache;
use super::budget::Budget;
use super::failure::{LIBRARY_CHUNK, error_value};
use super::metatables::Metatables;
use crate::config::syntax::STANDARD_TABLES;
use crate::text::Message;

const UNCHANGED: [&str; 11] = [
    "_VERSION", "assert", "error", "ipairs", "rawequal", "rawget", "rawlen", "select", "tonumber",
    "tostring", "type",
];

/// What the functions of the library share.
pub struct Library {
    budget: Rc<Budget>,
    metatables: Rc<Metatables>,
    helpers: Helpers,
    orders: Orders,
    output: Output,
    key_cache: KeyCache,
    /// Only a repeatable library has it.
    tostring_without_addresses: OnceCell<Function>,
}

/// Functions of `helpers.lua`, and of Lua's own library.
struct Helpers {
    pcall: Function,
    forward: Function,
    length: Function,
    get: Function,
    set: Function,
    less: Function,
    tostring: Function,
    load: Function,
    table_move: Function,
    guarded_pcall: Function,
    guarded_xpcall: Function,
}

/// Fills the table of globals.
struct Builder<'a> {
    lua: &'a Lua,
    library: &'a Rc<Library>,
    globals: Table,
}

impl Library {
    pub fn new(
        lua: &Lua,
        budget: Rc<Budget>,
        metatables: Rc<Metatables>,
    ) -> mlua::Result<Rc<Self>> {
        Ok(Rc::new(Self {
            helpers: Helpers::new(lua, budget.clone())?,
            budget,
            metatables,
            orders: Orders::new(lua)?,
            output: Output::default(),
            key_cache: KeyCache::default(),
            tostring_without_addresses: OnceCell::new(),
        }))
    }

    /// Makes a config's globals. Its standard tables are copies, so it may change them at will.
    pub fn globals(self: &Rc<Self>, lua: &Lua) -> mlua::Result<Table> {
        let globals = lua.create_table()?;
        for name in UNCHANGED {
            globals.raw_set(name, lua.globals().raw_get::<Value>(name)?)?;
        }
        for name in STANDARD_TABLES {
            let copy = lua.create_table()?;
            let original: Table = lua.globals().raw_get(name)?;
            original.for_each(|key: Value, member: Value| copy.raw_set(key, member))?;
            globals.raw_set(name, copy)?;
        }
        let string: Table = globals.raw_get("string")?;
        string.raw_set("dump", Value::Nil)?;
        if let Some(metatable) = lua.type_metatable::<LuaString>() {
            metatable.raw_set("__index", string)?;
        }
        original(lua, "math.randomseed")?.call::<()>(0)?;

        let builder = Builder {
            lua,
            library: self,
            globals,
        };
        base::define(&builder)?;
        format::define(&builder)?;
        load::define(&builder)?;
        order::define(&builder)?;
        output::define(&builder)?;
        patterns::define(&builder)?;
        strings::define(&builder)?;
        tables::define(&builder)?;
        Ok(builder.globals)
    }

    /// Turns a config's globals into a mod's. Returns a table that leads to all their state.
    pub fn make_repeatable(
        self: &Rc<Self>,
        lua: &Lua,
        globals: &Table,
        seed: u64,
    ) -> mlua::Result<Table> {
        let builder = Builder {
            lua,
            library: self,
            globals: globals.clone(),
        };
        repeatable::define(&builder, seed)
    }

    pub fn end_run(&self) {
        self.key_cache.clear();
    }

    /// What the config has printed since this was last called.
    pub fn take_printed(&self) -> Vec<Message> {
        self.output.take()
    }

    /// A function whose body gets its arguments as a `Call`.
    fn function<R: IntoLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        name: &'static str,
        body: impl Fn(&Call) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<Function> {
        let library = self.clone();
        lua.create_function(move |lua, arguments: MultiValue| {
            body(&Call {
                lua,
                library: &library,
                name,
                arguments,
            })
        })
    }
}

impl Helpers {
    fn new(lua: &Lua, budget: Rc<Budget>) -> mlua::Result<Self> {
        let has_expired = lua.create_function(move |_, ()| Ok(budget.has_expired()))?;
        let unwrap_error = lua.create_function(|lua, caught: Value| match caught {
            Value::Error(error) => error_value(lua, &error),
            other => Ok(other),
        })?;
        let chunk = compile_own(lua, include_str!("helpers.lua"))?;
        let helpers: Table = chunk.call((has_expired, unwrap_error))?;
        Ok(Self {
            pcall: original(lua, "pcall")?,
            forward: helpers.raw_get("forward")?,
            length: helpers.raw_get("length")?,
            get: helpers.raw_get("get")?,
            set: helpers.raw_get("set")?,
            less: helpers.raw_get("less")?,
            tostring: original(lua, "tostring")?,
            load: original(lua, "load")?,
            table_move: original(lua, "table.move")?,
            guarded_pcall: helpers.raw_get("pcall")?,
            guarded_xpcall: helpers.raw_get("xpcall")?,
        })
    }
}

impl Builder<'_> {
    /// `path` is a name such as `print` or `string.rep`.
    fn define<R: IntoLuaMulti>(
        &self,
        path: &'static str,
        body: impl Fn(&Call) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let function = self.library.function(self.lua, path, body)?;
        let (table, name) = resolve(self.globals.clone(), path)?;
        table.raw_set(name, function)
    }

    /// Like `define`, for a body that leaves part of the work to Lua's own function.
    fn wrap<R: IntoLuaMulti>(
        &self,
        path: &'static str,
        body: impl Fn(&Call, &Function) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let original = original(self.lua, path)?;
        self.define(path, move |call| body(call, &original))
    }
}

/// A function of Lua's own library.
fn original(lua: &Lua, path: &str) -> mlua::Result<Function> {
    let (table, name) = resolve(lua.globals(), path)?;
    table.raw_get(name)
}

/// The table that holds a path's last name, and that name.
fn resolve(globals: Table, path: &str) -> mlua::Result<(Table, &str)> {
    match path.split_once('.') {
        Some((table, name)) => Ok((globals.raw_get(table)?, name)),
        None => Ok((globals, path)),
    }
}

/// The host's own Lua sees Lua's own globals, which no config can reach.
fn compile_own(lua: &Lua, code: &str) -> mlua::Result<Function> {
    let name = format!("={LIBRARY_CHUNK}");
    lua.load(code).set_name(name).into_function()
}
