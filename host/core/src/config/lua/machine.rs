//! A Lua state with its limits, and its errors in plain words.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use mlua::chunk::ChunkMode;
use mlua::{Error, Function, HookTriggers, Lua, LuaOptions, LuaString, StdLib, Table, VmState};

use crate::limits;
use crate::stopwatch::Stopwatch;
use crate::text::{Message, one_line};

/// One instruction can take a millisecond, joining megabytes of text.
const INSTRUCTIONS_PER_CHECK: u32 = 40;
/// No table that fits the heap has more items.
const MOST_ITEMS: usize = limits::LUA_HEAP_BYTES / 16;
/// Lua's name for a config's chunk is this and its number.
const CHUNK: &str = "chunk#";

/// A line of one of the chunks that the machine has compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub chunk: usize,
    /// Counted from 1.
    pub line: usize,
}

/// Why Lua stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub kind: FailureKind,
    /// One line, with no position in front.
    pub message: String,
    pub line: Option<SourceLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// The compiler rejected the code.
    Syntax,
    /// The time or the memory ran out, which says nothing about whether the code is valid.
    Limit,
    Runtime,
}

impl Failure {
    /// A failure that the caller found in what Lua returned.
    pub fn runtime(message: impl Into<String>) -> Self {
        Self {
            kind: FailureKind::Runtime,
            message: message.into(),
            line: None,
        }
    }
}

struct Clock {
    stopwatch: Rc<dyn Stopwatch>,
    limit: Cell<Duration>,
    used: Cell<Duration>,
    running_since: Cell<Option<Duration>>,
    cpu_start: Cell<Duration>,
    /// Where the hook last found the config, for errors that come without a place.
    spot: Cell<Option<SourceLine>>,
}

impl Clock {
    /// The processor's time has the last word, so that a busy machine does not fail a sound config.
    fn is_up(&self) -> bool {
        let wall = self.used.get()
            + self
                .running_since
                .get()
                .map_or(Duration::ZERO, |since| self.stopwatch.wall_time() - since);
        let cpu = || {
            self.stopwatch
                .processor_time()
                .saturating_sub(self.cpu_start.get())
        };
        wall > self.limit.get() && cpu() > self.limit.get()
    }
}

pub struct Machine {
    pub lua: Lua,
    /// The globals that a config may use.
    pub library: Table,
    messages: Rc<RefCell<Vec<Message>>>,
    clock: Rc<Clock>,
}

fn chunk_name(number: usize) -> String {
    format!("={CHUNK}{number}")
}

fn spot_of(frame: &mlua::debug::Debug) -> Option<SourceLine> {
    let name = frame.source().short_src?;
    Some(SourceLine {
        chunk: name.strip_prefix(CHUNK)?.parse().ok()?,
        line: frame.current_line()?,
    })
}

/// The line of the config that is running.
pub fn running_line(lua: &Lua) -> Option<SourceLine> {
    (0..8).find_map(|level| lua.inspect_stack(level, spot_of)?)
}

/// The first place that a message or a traceback names, and the text after it.
fn named_spot(text: &str) -> Option<(SourceLine, &str)> {
    let mut parts = text.split_once(CHUNK)?.1.splitn(3, ':');
    let chunk = parts.next()?.parse().ok()?;
    let line = parts.next()?.parse().ok()?;
    Some((SourceLine { chunk, line }, parts.next()?))
}

impl Machine {
    pub fn new(stopwatch: Rc<dyn Stopwatch>) -> mlua::Result<Self> {
        let lua = Lua::new_with(
            StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8,
            LuaOptions::default(),
        )?;
        lua.set_memory_limit(limits::LUA_HEAP_BYTES)?;
        let clock = Rc::new(Clock {
            stopwatch,
            limit: Cell::default(),
            used: Cell::default(),
            running_since: Cell::default(),
            cpu_start: Cell::default(),
            spot: Cell::default(),
        });
        let messages = Rc::new(RefCell::new(Vec::new()));
        let (watch, printed) = (clock.clone(), messages.clone());
        let time_is_up = lua.create_function(move |_, ()| Ok(watch.is_up()))?;
        let print = lua.create_function(move |_, line: LuaString| {
            let (mut printed, line) = (printed.borrow_mut(), line.as_bytes());
            match printed.len() {
                ..limits::LUA_PRINTS => printed.push(Message::Log(
                    String::from_utf8_lossy(&line[..line.len().min(limits::LINE_BYTES)]).into(),
                )),
                limits::LUA_PRINTS => printed.push(Message::Log(format!(
                    "(the limit is {} printed lines at a time)",
                    limits::LUA_PRINTS
                ))),
                _ => {}
            }
            Ok(())
        })?;
        let guards = lua.load(include_str!("guards.lua")).set_name("=guards");
        let library = guards.call((time_is_up, print, limits::LUA_PATTERN_STEPS, MOST_ITEMS))?;
        let watch = clock.clone();
        lua.set_global_hook(
            HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_CHECK),
            move |_, frame| {
                watch.spot.set(spot_of(frame).or(watch.spot.get()));
                if watch.is_up() {
                    Err(Error::runtime("out of time"))
                } else {
                    Ok(VmState::Continue)
                }
            },
        )?;
        Ok(Self {
            lua,
            library,
            messages,
            clock,
        })
    }

    /// Sets the time that the following calls of `run` share.
    pub fn allow(&self, limit: Duration) {
        self.clock.limit.set(limit);
        self.clock.used.set(Duration::ZERO);
        self.clock
            .cpu_start
            .set(self.clock.stopwatch.processor_time());
    }

    /// Compiles a chunk of text on the clock. Its lines are known by this number from then on.
    pub fn compile(
        &self,
        chunk: usize,
        code: &str,
        environment: &Table,
    ) -> Result<Function, Failure> {
        self.run(|| {
            self.lua
                .load(code)
                .set_name(chunk_name(chunk))
                .set_mode(ChunkMode::Text)
                .set_environment(environment.clone())
                .into_function()
        })
    }

    /// What the config has printed since this was last called.
    pub fn take_printed(&self) -> Vec<Message> {
        self.messages.take()
    }

    /// Runs Lua on the clock. Whatever can reach a config's code, if only through a metamethod,
    /// belongs in here.
    pub fn run<T>(&self, call: impl FnOnce() -> mlua::Result<T>) -> Result<T, Failure> {
        let start = self.clock.stopwatch.wall_time();
        self.clock.running_since.set(Some(start));
        self.clock.spot.set(None);
        let result = if self.clock.is_up() {
            Err(Error::runtime("out of time"))
        } else {
            call()
        };
        self.clock.running_since.set(None);
        self.clock
            .used
            .set(self.clock.used.get() + (self.clock.stopwatch.wall_time() - start));
        result.map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &Error) -> Failure {
        let spot = named_spot(&error.to_string())
            .map(|found| found.0)
            .or(self.clock.spot.get());
        let mut cause = error;
        while let Error::CallbackError { cause: inner, .. } = cause {
            cause = inner;
        }
        let text = match cause {
            Error::MemoryError(_) => {
                format!(
                    "it needs more memory than the limit of {}",
                    limits::size(limits::LUA_HEAP_BYTES)
                )
            }
            _ if self.clock.is_up() => {
                format!(
                    "it ran longer than the limit of {} ms",
                    self.clock.limit.get().as_millis()
                )
            }
            Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => {
                let text = text.split("\nstack traceback:").next().unwrap_or_default();
                let located = text.starts_with(CHUNK) || text.starts_with("guards:");
                text.splitn(3, ':')
                    .nth(2)
                    .filter(|_| located)
                    .unwrap_or(text)
                    .trim()
                    .replace(" to 'original'", "")
            }
            other => other.to_string(),
        };
        let kind = match cause {
            Error::MemoryError(_) => FailureKind::Limit,
            _ if self.clock.is_up() => FailureKind::Limit,
            Error::SyntaxError { .. } => FailureKind::Syntax,
            _ => FailureKind::Runtime,
        };
        Failure {
            kind,
            message: one_line(&text, 300),
            line: spot,
        }
    }
}
