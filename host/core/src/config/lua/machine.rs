//! A Lua state with its limits.

use std::rc::Rc;
use std::time::Duration;

use mlua::{Error, Function, Lua, LuaOptions, StdLib, Table};

use super::budget::Budget;
use super::debug_library::lua_with_debug;
pub use super::failure::{Failure, FailureKind};
use super::library::{self, Library};
use super::metatables::{Metatables, WeakTables};
use super::source_line::CHUNK_PREFIX;
pub use super::source_line::{SourceLine, running_line};
use crate::stopwatch::Stopwatch;
use crate::text::Message;

pub struct Machine {
    pub lua: Lua,
    /// The globals that a config may use.
    pub globals: Table,
    /// In a repeatable machine, all the state of the library is within reach of this.
    pub library_state: Option<Table>,
    metatables: Rc<Metatables>,
    library: Rc<Library>,
    budget: Rc<Budget>,
}

fn standard_libraries() -> StdLib {
    StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8
}

impl Machine {
    pub fn new(stopwatch: Rc<dyn Stopwatch>) -> mlua::Result<Self> {
        let lua = Lua::new_with(standard_libraries(), LuaOptions::default())?;
        Self::of(lua, stopwatch, None)
    }

    /// For a mod. The same code does the same in it on every platform, and after every rewind.
    pub fn repeatable(stopwatch: Rc<dyn Stopwatch>, seed: u64) -> mlua::Result<Self> {
        Self::of(lua_with_debug(standard_libraries()), stopwatch, Some(seed))
    }

    /// Only a repeatable machine has a seed.
    fn of(lua: Lua, stopwatch: Rc<dyn Stopwatch>, seed: Option<u64>) -> mlua::Result<Self> {
        let is_repeatable = seed.is_some();
        let weak_tables = if is_repeatable {
            WeakTables::MadeStrong
        } else {
            WeakTables::Allowed
        };
        let metatables = Rc::new(Metatables::new(&lua, weak_tables)?);
        let budget = Budget::new(stopwatch, metatables.clone(), is_repeatable);
        let library = Library::new(&lua, budget.clone(), metatables.clone())?;
        let globals = library.globals(&lua)?;
        let library_state = match seed {
            Some(seed) => Some(library.make_repeatable(&lua, &globals, seed)?),
            None => None,
        };
        budget.install(&lua)?;
        Ok(Self {
            lua,
            globals,
            library_state,
            metatables,
            library,
            budget,
        })
    }

    /// Sets the time that the following calls of `compile` and `run` share.
    pub fn allow(&self, limit: Duration) {
        self.budget.allow(limit);
    }

    /// The same in instructions.
    pub fn allow_instructions(&self, count: u64) {
        self.budget.allow_instructions(count);
    }

    pub fn instructions_used(&self) -> u64 {
        self.budget.instructions_used()
    }

    /// Counts work that a Rust function does for the Lua that is running.
    pub fn spend(&self, steps: usize) -> mlua::Result<()> {
        Ok(self.budget.meter(&self.lua).spend(steps)?)
    }

    pub fn set_heap_limit(&self, bytes: usize) {
        self.budget.set_heap_limit(&self.lua, bytes);
    }

    /// A `setmetatable` for the host's own Lua, which passes over `__metatable`.
    pub fn metatable_setter(&self) -> mlua::Result<Function> {
        let metatables = self.metatables.clone();
        self.lua
            .create_function(move |lua, (table, metatable): (Table, Option<Table>)| {
                metatables.attach(lua, &table, metatable)
            })
    }

    /// Compiles a chunk of text on the budget. Its lines are known by this number from then on,
    /// and its environment is the one that `load` gives by default.
    pub fn compile(
        &self,
        chunk: usize,
        code: &str,
        environment: &Table,
    ) -> Result<Function, Failure> {
        let name = format!("={CHUNK_PREFIX}{chunk}");
        let source = library::CompilerInput::new(code.as_bytes());
        let compiled = self.run(|| {
            let outcome = self
                .library
                .compile(&self.lua, &source, &name, environment)?;
            outcome.map_err(|message| Error::SyntaxError {
                message,
                incomplete_input: false,
            })
        });
        compiled.map_err(|mut failure| {
            let line = source.line();
            failure.line.get_or_insert(SourceLine { chunk, line });
            failure
        })
    }

    /// What the config has printed since this was last called.
    pub fn take_printed(&self) -> Vec<Message> {
        self.library.take_printed()
    }

    /// Runs Lua on the budget. Whatever can reach a config's code, if only through a metamethod,
    /// belongs in here.
    pub fn run<T>(&self, call: impl FnOnce() -> mlua::Result<T>) -> Result<T, Failure> {
        // `require` compiles a file in the middle of a run.
        if !self.budget.is_idle() {
            return call().map_err(|error| self.explain(&error));
        }
        let result = match self.budget.start(&self.lua) {
            Ok(()) => call(),
            Err(out_of_time) => Err(out_of_time.into()),
        };
        let mut result = result.map_err(|error| self.explain(&error));
        if self.budget.has_expired() {
            result = Err(self.out_of_time());
        }
        self.budget.stop(&self.lua);
        self.library.end_run();
        result
    }

    /// Runs the host's own Lua in a repeatable machine, whose next `run` sets the hook again. It
    /// must call none of a config's code.
    pub fn run_unlimited<T>(&self, call: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        self.lua.remove_global_hook();
        let limit = self.lua.set_memory_limit(0)?;
        let result = call();
        self.lua.set_memory_limit(limit)?;
        result
    }

    fn explain(&self, error: &Error) -> Failure {
        let mut failure = Failure::explain(&self.lua, error);
        if failure.kind == FailureKind::Limit {
            failure.line = failure.line.or(self.budget.noted_line());
        }
        failure
    }

    fn out_of_time(&self) -> Failure {
        let limit = self.budget.passed_limit();
        Failure {
            kind: FailureKind::Limit,
            message: format!("it ran longer than the limit of {limit}"),
            line: self.budget.noted_line(),
        }
    }
}
