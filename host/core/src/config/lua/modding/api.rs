//! What the functions of one mod's API share.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::rc::{Rc, Weak};

use mlua::{Error, FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Table, Value};

use super::{callbacks, commands, round};
use crate::config::lua::convert::word;
use crate::config::lua::interpreter::Interpreter;
use crate::config::schema::Schema;
use crate::declaration::Declaration;
use crate::limits;
use crate::mods::{Agenda, Turn};
use crate::round::Tick;
use crate::text::{quote, suggest};

/// What a call of the API costs, besides the size of its arguments.
const STEPS_PER_CALL: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// The top of the file runs.
    Loading,
    Handlers,
    /// The file has run with the config. Only its rules are called.
    Rules,
}

pub struct Api {
    interpreter: Weak<Interpreter>,
    schema: Rc<Schema>,
    /// `on`, `every`, `after`, `round` and `game`, by name.
    pub globals: Table,
    pub round: Table,
    /// The function of each handler and timer, by its number.
    pub callbacks: Table,
    pub agenda: RefCell<Agenda>,
    pub phase: Cell<Phase>,
    /// There is none beside the config, and none between turns.
    pub turn: RefCell<Option<Rc<RefCell<Turn>>>>,
    pub acts_in_turn: Cell<usize>,
}

impl Api {
    pub fn new(interpreter: &Rc<Interpreter>) -> mlua::Result<Rc<Self>> {
        let lua = &interpreter.machine.lua;
        let api = Rc::new(Self {
            interpreter: Rc::downgrade(interpreter),
            schema: interpreter.environment.schema.clone(),
            globals: lua.create_table()?,
            round: lua.create_table()?,
            callbacks: lua.create_table()?,
            agenda: RefCell::default(),
            phase: Cell::new(Phase::Loading),
            turn: RefCell::default(),
            acts_in_turn: Cell::new(0),
        });
        callbacks::define(&api, lua)?;
        commands::define(&api, lua)?;
        round::define(&api, lua)?;
        Ok(api)
    }

    pub fn declaration(&self) -> &Declaration {
        self.schema.declaration()
    }

    /// A function of the API. `name` is what messages call it.
    pub fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        name: &str,
        body: impl Fn(&Self, &Lua, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<Function> {
        let api = self.clone();
        let name = name.to_string();
        lua.create_function(move |lua, arguments: MultiValue| {
            if api.phase.get() == Phase::Rules {
                return Err(closed_to_rules(&name));
            }
            api.spend(STEPS_PER_CALL)?;
            if api.is_own_table(arguments.front())? {
                return fail(format!("write `{name}` with a dot, not with a colon"));
            }
            body(&api, lua, A::from_lua_multi(arguments, lua)?)
        })
    }

    /// A function that acts on the round, which only a handler or a timer may do.
    pub fn act<A: FromLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        name: &str,
        body: impl Fn(&Self, &Lua, &RefCell<Turn>, A) -> mlua::Result<()> + 'static,
    ) -> mlua::Result<Function> {
        let own_name = name.to_string();
        self.function(lua, name, move |api, lua, arguments| {
            let turn = api.turn.borrow().clone();
            let Some(turn) = turn.filter(|_| api.phase.get() == Phase::Handlers) else {
                return fail(format!(
                    "`{own_name}` acts on the round, so it belongs in a handler, as in \
                     on(\"start\", function() ... end)"
                ));
            };
            api.count_act()?;
            body(api, lua, &turn, arguments)
        })
    }

    /// Whether this is `round` or `game`, which a colon passes as the first argument.
    fn is_own_table(&self, value: Option<&Value>) -> mlua::Result<bool> {
        let Some(Value::Table(table)) = value else {
            return Ok(false);
        };
        Ok(*table == self.round || *table == self.globals.raw_get::<Table>("game")?)
    }

    fn count_act(&self) -> mlua::Result<()> {
        let limit = limits::ACTS_PER_TICK;
        if self.acts_in_turn.get() == limit {
            return fail(format!(
                "the mod has passed the limit of {limit} commands and acts in one tick"
            ));
        }
        self.acts_in_turn.set(self.acts_in_turn.get() + 1);
        Ok(())
    }

    /// Counts work that Lua's hook does not see.
    pub fn spend(&self, steps: usize) -> mlua::Result<()> {
        let interpreter = self.interpreter.upgrade();
        interpreter
            .ok_or(Error::CallbackDestructed)?
            .machine
            .spend(steps)
    }

    /// Beside the config, no round has begun.
    pub fn now(&self) -> Tick {
        let turn = self.turn.borrow();
        turn.as_ref().map_or(Tick::START, |turn| turn.borrow().tick)
    }
}

pub fn fail<T>(message: impl Display) -> mlua::Result<T> {
    Err(Error::runtime(message))
}

pub fn closed_to_rules(name: &str) -> Error {
    Error::runtime(format!(
        "a rule cannot use `{name}`, because its answers outlast a rewind. Have a handler call \
         `round.set` for what changes"
    ))
}

/// The error for a name that is none of `names`. `missing` is a phrase such as "there is no event".
pub fn unknown<'a>(missing: &str, name: &str, names: impl IntoIterator<Item = &'a str>) -> Error {
    Error::runtime(format!(
        "{missing} {}: {}",
        quote(name),
        suggest(name, names)
    ))
}

/// A metatable under which reading a missing name is an error, unless `check` lets it be `nil`.
pub fn strict_metatable(
    lua: &Lua,
    check: impl Fn(&str) -> mlua::Result<()> + 'static,
) -> mlua::Result<Table> {
    // Only a name can be misspelt. `ipairs` and `table.unpack` probe with numbers.
    let read_missing =
        lua.create_function(move |_, (_, key): (Value, Value)| match word(&key) {
            Some(name) => check(&name),
            None => Ok(()),
        })?;
    lua.create_table_from([("__index", read_missing)])
}
