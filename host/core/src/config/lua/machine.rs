//! A Lua state with its limits.

use std::rc::Rc;
use std::time::Duration;

use mlua::{Error, Function, Lua, LuaOptions, StdLib, Table};

use super::budget::Budget;
pub use super::failure::{Failure, FailureKind};
use super::library::{self, Library};
use super::metatables::Metatables;
use super::source_line::CHUNK_PREFIX;
pub use super::source_line::{SourceLine, running_line};
use crate::stopwatch::Stopwatch;
use crate::text::Message;

pub struct Machine {
    pub lua: Lua,
    /// The globals that a config may use.
    pub globals: Table,
    library: Rc<Library>,
    budget: Rc<Budget>,
}

impl Machine {
    pub fn new(stopwatch: Rc<dyn Stopwatch>) -> mlua::Result<Self> {
        let standard = StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(standard, LuaOptions::default())?;
        let metatables = Rc::new(Metatables::new(&lua)?);
        let budget = Budget::new(stopwatch, metatables.clone());
        let library = Library::new(&lua, budget.clone(), metatables)?;
        let globals = library.globals(&lua)?;
        budget.install(&lua)?;
        Ok(Self {
            lua,
            globals,
            library,
            budget,
        })
    }

    /// Sets the time that the following calls of `compile` and `run` share.
    pub fn allow(&self, limit: Duration) {
        self.budget.allow(limit);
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
        let result = match self.budget.start(&self.lua) {
            Ok(()) => call(),
            Err(out_of_time) => Err(out_of_time.into()),
        };
        let mut result = result.map_err(|error| self.explain(&error));
        if self.budget.has_expired() {
            result = Err(self.out_of_time());
        }
        self.budget.stop(&self.lua);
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
        let limit = self.budget.limit().as_millis();
        Failure {
            kind: FailureKind::Limit,
            message: format!("it ran longer than the limit of {limit} ms"),
            line: self.budget.noted_line(),
        }
    }
}
