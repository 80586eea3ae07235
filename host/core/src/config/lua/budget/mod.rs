//! Counts the work that Lua does, and stops it when its time or its steps are used up.
//!
//! All work is counted in steps, and the stopwatch is read every so many steps. The hook counts
//! instructions and calls. Code that loops where the hook cannot see it spends through a `Meter`.
//!
//! A mod must fail at the same place on every machine. So its budget is the steps themselves, and
//! the time is only a backstop.

#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use mlua::debug::DebugEvent;
use mlua::{Error, HookTriggers, Lua, VmState};

use super::metatables::Metatables;
use super::source_line::{SourceLine, running_line};
use crate::limits;
use crate::stopwatch::Stopwatch;

/// A step is about the work of looking at one byte.
const STEPS_PER_READING: usize = 8192;
/// The stride is the number of instructions, or of calls, between two readings of the stopwatch.
const LONGEST_STRIDE: usize = 32;
/// One instruction or library call can go over the whole heap, to compare two strings or to collect
/// garbage. So the stride shortens as the heap grows, and goes over about this much at most.
const BYTES_PER_STRIDE: usize = 64 << 20;
/// What a mod is charged for an instruction, and for a call.
const STEPS_PER_INSTRUCTION: u64 = 4;
const STEPS_PER_CALL: u64 = 32;
/// Running out of memory leaves no traceback. The line is noted when the heap changes by this much.
const NOTABLE_BYTES: usize = 16 << 10;

/// Or out of steps.
#[derive(Clone, Copy, Debug)]
pub struct OutOfTime;

impl From<OutOfTime> for Error {
    fn from(_: OutOfTime) -> Self {
        Error::runtime("out of time")
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The host's own use of the Lua state is not limited.
    Idle,
    Running,
    /// The time is up, and the hook has yet to stop Lua.
    Expired,
    /// Each instruction is an error, so that `pcall` cannot carry on.
    Unwinding,
}

pub struct Budget {
    stopwatch: Rc<dyn Stopwatch>,
    metatables: Rc<Metatables>,
    /// Whether the same code must spend the same steps, whatever ran before it.
    is_repeatable: bool,
    state: Cell<State>,
    steps_allowed: Cell<u64>,
    steps_used: Cell<u64>,
    limit: Cell<Duration>,
    /// Wall time, as of `last_reading`.
    time_left: Cell<Duration>,
    last_reading: Cell<Duration>,
    processor_start: Cell<Duration>,
    /// Wall time that went to the game and the host, between the runs that share the limit.
    between_runs: Cell<Duration>,
    steps_until_reading: Cell<usize>,
    stride: Cell<usize>,
    hooks_calls: Cell<bool>,
    heap_limit: Cell<usize>,
    noted_heap: Cell<usize>,
    noted_line: Cell<Option<SourceLine>>,
}

/// Counts steps against a budget.
#[derive(Clone, Copy)]
pub struct Meter<'a> {
    budget: &'a Rc<Budget>,
    lua: &'a Lua,
}

impl Budget {
    pub fn new(
        stopwatch: Rc<dyn Stopwatch>,
        metatables: Rc<Metatables>,
        is_repeatable: bool,
    ) -> Rc<Self> {
        Rc::new(Self {
            stopwatch,
            metatables,
            is_repeatable,
            state: Cell::new(State::Idle),
            steps_allowed: Cell::new(u64::MAX),
            steps_used: Cell::new(0),
            limit: Cell::default(),
            time_left: Cell::default(),
            last_reading: Cell::default(),
            processor_start: Cell::default(),
            between_runs: Cell::default(),
            steps_until_reading: Cell::default(),
            stride: Cell::new(LONGEST_STRIDE),
            hooks_calls: Cell::new(is_repeatable),
            heap_limit: Cell::new(limits::LUA_HEAP_BYTES),
            noted_heap: Cell::default(),
            noted_line: Cell::default(),
        })
    }

    pub fn meter<'a>(self: &'a Rc<Self>, lua: &'a Lua) -> Meter<'a> {
        Meter { budget: self, lua }
    }

    /// Sets the time that the following runs share.
    pub fn allow(&self, limit: Duration) {
        self.limit.set(limit);
        self.time_left.set(limit);
        self.between_runs.set(Duration::ZERO);
        self.last_reading.set(self.stopwatch.wall_time());
        self.processor_start.set(self.stopwatch.processor_time());
    }

    /// Sets the instructions that the following runs share. Other work counts as some too.
    pub fn allow_instructions(&self, count: u64) {
        self.steps_allowed.set(count * STEPS_PER_INSTRUCTION);
        self.steps_used.set(0);
        self.allow(limits::MOD_TIME);
    }

    pub fn instructions_used(&self) -> u64 {
        self.steps_used.get() / STEPS_PER_INSTRUCTION
    }

    fn count(&self, steps: u64) {
        self.steps_used
            .set(self.steps_used.get().saturating_add(steps));
    }

    fn has_steps_left(&self) -> bool {
        self.steps_used.get() <= self.steps_allowed.get()
    }

    /// The limit that an expired run has passed, in words.
    pub fn passed_limit(&self) -> String {
        if self.has_steps_left() {
            format!("{} ms", self.limit.get().as_millis())
        } else {
            let instructions = self.steps_allowed.get() / STEPS_PER_INSTRUCTION;
            format!("{instructions} instructions")
        }
    }

    pub fn is_idle(&self) -> bool {
        self.state.get() == State::Idle
    }

    pub fn has_expired(&self) -> bool {
        matches!(self.state.get(), State::Expired | State::Unwinding)
    }

    /// Where the time ran out, or else where the heap last changed much.
    pub fn noted_line(&self) -> Option<SourceLine> {
        self.noted_line.get()
    }

    pub fn start(self: &Rc<Self>, lua: &Lua) -> Result<(), OutOfTime> {
        self.stopwatch.note_start_of_lua();
        self.state.set(State::Running);
        self.noted_line.set(None);
        self.between_runs.set(self.between_runs.get() + self.lap());
        if self.is_repeatable {
            // This also drops what Lua had counted towards the hook's next call.
            self.stride.set(LONGEST_STRIDE);
            self.set_hook(lua);
        }
        self.meter(lua).judge()
    }

    pub fn stop(&self, lua: &Lua) {
        self.read_stopwatch();
        if self.state.replace(State::Idle) != State::Running {
            // With no limit on memory none of this can fail.
            _ = lua.set_memory_limit(0);
            _ = self.metatables.restore_closers();
            _ = lua.set_memory_limit(self.heap_limit.get());
        }
        self.stopwatch.note_end_of_lua();
    }

    /// Limits this Lua's heap, and starts to count what it does.
    pub fn install(self: &Rc<Self>, lua: &Lua) -> mlua::Result<()> {
        lua.set_memory_limit(limits::LUA_HEAP_BYTES)?;
        self.set_hook(lua);
        Ok(())
    }

    pub fn set_heap_limit(&self, lua: &Lua, bytes: usize) {
        self.heap_limit.set(bytes);
        // This fails only for a state that mlua has not made.
        _ = lua.set_memory_limit(bytes);
    }

    /// From now on the hook runs at each call too, which makes calls slower.
    ///
    /// That is needed once a config can have one C function call others with no instruction between
    /// them: as metamethods, or as the order of a sort.
    pub fn hook_calls(self: &Rc<Self>, lua: &Lua) {
        if !self.hooks_calls.replace(true) {
            self.set_hook(lua);
        }
    }

    /// The wall time since the last reading.
    fn lap(&self) -> Duration {
        let now = self.stopwatch.wall_time();
        now.saturating_sub(self.last_reading.replace(now))
    }

    fn read_stopwatch(&self) {
        let passed = self.lap();
        self.time_left
            .set(self.time_left.get().saturating_sub(passed));
    }

    fn has_time_left(&self) -> bool {
        if self.time_left.get().is_zero() {
            // The processor's time has the last word, so that a busy machine fails no config.
            let now = self.stopwatch.processor_time();
            let used = now.saturating_sub(self.processor_start.get() + self.between_runs.get());
            self.time_left.set(self.limit.get().saturating_sub(used));
        }
        !self.time_left.get().is_zero()
    }

    fn set_stride(self: &Rc<Self>, lua: &Lua, stride: usize) {
        if self.stride.replace(stride) != stride {
            self.set_hook(lua);
        }
    }

    fn set_hook(self: &Rc<Self>, lua: &Lua) {
        let mut triggers = HookTriggers::new().every_nth_instruction(self.stride.get() as u32);
        triggers.on_calls = self.hooks_calls.get();
        let budget = self.clone();
        let hook = move |lua: &Lua, frame: &mlua::debug::Debug| budget.on_hook(lua, frame.event());
        // Only the hook of a coroutine can fail to be set.
        _ = lua.set_global_hook(triggers, hook);
    }

    fn on_hook(self: &Rc<Self>, lua: &Lua, event: DebugEvent) -> mlua::Result<VmState> {
        let counted = match event {
            DebugEvent::Count => {
                self.count(self.stride.get() as u64 * STEPS_PER_INSTRUCTION);
                self.meter(lua).check()
            }
            _ => self.meter(lua).spend_call(),
        };
        if counted.is_ok() {
            return Ok(VmState::Continue);
        }
        if self.state.get() == State::Expired {
            // Nothing of the config runs from here on. On a full heap, each error would cost a full
            // cycle of the collector.
            lua.set_memory_limit(0)?;
            self.metatables.suspend_closers()?;
            self.state.set(State::Unwinding);
        }
        Err(OutOfTime.into())
    }
}

impl Meter<'_> {
    #[inline]
    pub fn spend(self, steps: usize) -> Result<(), OutOfTime> {
        self.budget.count(steps as u64);
        self.approach_reading(steps)
    }

    #[inline]
    fn approach_reading(self, steps: usize) -> Result<(), OutOfTime> {
        let left = self.budget.steps_until_reading.get().saturating_sub(steps);
        self.budget.steps_until_reading.set(left);
        if left > 0 { Ok(()) } else { self.check() }
    }

    /// Counts one call of any function.
    pub fn spend_call(self) -> Result<(), OutOfTime> {
        self.budget.count(STEPS_PER_CALL);
        self.approach_reading(STEPS_PER_READING >> self.budget.stride.get().ilog2())
    }

    /// Reads the stopwatch now, after work whose steps cannot be counted.
    pub fn check(self) -> Result<(), OutOfTime> {
        match self.budget.state.get() {
            State::Idle => Ok(()),
            State::Expired | State::Unwinding => Err(OutOfTime),
            State::Running => {
                self.budget.read_stopwatch();
                self.judge()
            }
        }
    }

    /// Ends the run if the time is up, and else plans the next reading.
    fn judge(self) -> Result<(), OutOfTime> {
        let Self { budget, lua } = self;
        if !budget.has_steps_left() || !budget.has_time_left() {
            budget.state.set(State::Expired);
            budget.noted_line.set(running_line(lua));
            budget.steps_until_reading.set(0);
            budget.set_stride(lua, 1);
            return Err(OutOfTime);
        }
        let heap = lua.used_memory();
        if heap.abs_diff(budget.noted_heap.get()) >= NOTABLE_BYTES {
            budget.noted_heap.set(heap);
            budget.noted_line.set(running_line(lua));
        }
        if !budget.is_repeatable {
            let stride = BYTES_PER_STRIDE >> heap.next_power_of_two().ilog2();
            budget.set_stride(lua, stride.clamp(1, LONGEST_STRIDE));
        }
        budget.steps_until_reading.set(STEPS_PER_READING);
        Ok(())
    }
}
