//! One instance and its journal. A round does no I/O and reads no clock.
//!
//! The game is only ever moved by `Round::play`, which reads the journal. Live play appends to the
//! journal first; rewinding restores a snapshot first; a replay, a resume and a rebuild start from
//! a journal that is already there.

mod answers;
mod catch_up;
mod history;
mod journal;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use answers::Memo;
pub use answers::{Answers, LiveRules, Question};
pub use catch_up::{CatchUp, Outcome};
use history::History;
pub use journal::{Checkpoint, Cursor, Entry, Journal, Tick};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use host_core::declaration::{ActionId, Overrides, Value};
use host_core::frame::{Frame, Size};
use host_core::guest::{ConfigNumber, Effect, Event, Fault, Guest, Program, Settings};
use host_core::limits;

/// What the host spends on a call, counted as fuel.
const CALL_WORK: u64 = 400;

/// One tick's input.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// What went down since the last tick, in order, even if it is up again.
    pub presses: Vec<ActionId>,
    /// What is down now.
    pub held: Vec<ActionId>,
    pub pointer: Option<(i32, i32)>,
}

/// How far the instance has come through the journal.
#[derive(Clone, Default)]
struct Position {
    tick: Tick,
    cursor: Cursor,
    config: u32,
    /// Indices of `Journal::actions`.
    held: Vec<u32>,
    pointer: (i32, i32),
    over: Option<Tick>,
    /// The fuel that it took to get here.
    work: u64,
    snapshot_due: u64,
}

pub struct Round {
    pub program: Arc<Program>,
    /// Ticks between checkpoints, or 0 for none.
    pub checkpoint_interval: Tick,
    /// The most fuel that one call has burned since this was last reset.
    pub peak_fuel: u64,
    journal: Journal,
    instance: Guest,
    memo: Rc<Memo>,
    /// What each of the journal's actions is in this build, and back.
    actions: Vec<Option<ActionId>>,
    numbers: Vec<u32>,
    at: Position,
    history: History,
    fault: Option<Fault>,
    frame: Frame,
}

impl Round {
    /// The interval for a round that is recorded as it is played.
    pub const CHECKPOINT_INTERVAL: Tick = 60;

    /// Starts the game at tick 0 of the journal. If the game fails at that, the round has a fault.
    pub fn start(
        program: Arc<Program>,
        mut journal: Journal,
        live: Option<Rc<dyn LiveRules>>,
    ) -> anyhow::Result<Self> {
        let declared = || program.declaration().action_ids();
        let numbers = declared()
            .map(|(_, name)| journal.actions.insert_full(name).0 as u32)
            .collect();
        let by_name: HashMap<String, ActionId> = declared().map(|(id, name)| (name, id)).collect();
        let actions = journal
            .actions
            .iter()
            .map(|name| by_name.get(name).copied())
            .collect();
        let memo = Rc::new(Memo {
            answers: journal.answers.clone(),
            live: live.into(),
            asked: false.into(),
        });
        let (mut instance, mut at, mut history) = (
            program.instantiate()?,
            Position::default(),
            History::default(),
        );
        let settings = Settings::new(program.declaration(), &journal.configs[0], |_| {
            ConfigNumber(0)
        });
        let fault = instance
            .start(journal.seed, settings, journal.save.clone(), memo.clone())
            .err();
        if fault.is_none() {
            history.record(&mut at, &mut instance);
        }
        let (peak_fuel, frame) = (instance.fuel_used(), Frame::default());
        Ok(Self {
            program,
            checkpoint_interval: 0,
            peak_fuel,
            journal,
            instance,
            memo,
            actions,
            numbers,
            at,
            history,
            fault,
            frame,
        })
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub fn tick(&self) -> Tick {
        self.at.tick
    }

    /// The tick at which the game ended the round, if it has.
    pub fn over(&self) -> Option<Tick> {
        self.at.over
    }

    /// Whether the journal has nothing more to play.
    pub fn is_at_end(&self) -> bool {
        self.at.cursor == self.journal.end()
    }

    /// A fault stays until the round is taken back with `seek`.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn health(&self) -> Result<(), Fault> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub fn effects(&mut self) -> &mut Vec<Effect> {
        self.instance.effects()
    }

    pub fn memory_bytes(&self) -> usize {
        self.instance.memory_bytes()
    }

    pub fn snapshot_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Makes this the config in force. The game learns of it at the next `settle` or `step`.
    pub fn offer(&mut self, overrides: Rc<Overrides>, live: Rc<dyn LiveRules>) {
        self.memo.live.replace(Some(live));
        // A function that looks the same may have been mended, or may read something that changed.
        if self.journal.configs.last() != Some(&overrides)
            || overrides.values().any(Value::is_function)
        {
            self.journal.configs.push(overrides);
        }
    }

    /// Makes the present the end of the journal, with the config in force.
    pub fn settle(&mut self) -> Result<(), Fault> {
        self.health()?;
        if !self.is_at_end() {
            self.journal.cut(self.at.cursor);
            self.history.forget_after(self.at.tick);
            self.at.cursor = self.journal.end();
        }
        let latest = self.journal.configs.len() as u32 - 1;
        if self.at.config == latest {
            return Ok(());
        }
        self.journal.push(Entry::Configure(latest));
        self.play(Tick::MAX, u64::MAX)
    }

    /// Plays one new tick.
    pub fn step(&mut self, input: &Input) -> Result<(), Fault> {
        self.settle()?;
        if self.at.tick == limits::ROUND_TICKS {
            return self.keep(Err(Fault::of_game(format!(
                "the round has reached the limit of {} ticks",
                limits::ROUND_TICKS
            ))));
        }
        if !(input.presses.is_empty() && input.held.is_empty() && self.at.held.is_empty()) {
            self.append_edges(input);
        }
        if let Some((x, y)) = input.pointer.filter(|&pointer| pointer != self.at.pointer) {
            self.journal.push(Entry::Move(
                x.wrapping_sub(self.at.pointer.0),
                y.wrapping_sub(self.at.pointer.1),
            ));
        }
        self.journal.push(Entry::Ticks(1));
        self.play(Tick::MAX, u64::MAX)?;
        self.journal.over = self.at.over;
        Ok(())
    }

    /// Journals the presses and releases that lead from what the game holds to what the player
    /// holds. After a rewind the two may differ without any key having moved.
    fn append_edges(&mut self, input: &Input) {
        let per_player = self.program.declaration().actions.len();
        let number = |action: &ActionId| self.numbers[action.player * per_player + action.index];
        let mut held = self.at.held.clone();
        for action in input.presses.iter().map(number) {
            if held.contains(&action) {
                self.journal.push(Entry::Release(action))
            } else {
                held.push(action)
            }
            self.journal.push(Entry::Press(action));
        }
        for &action in held
            .iter()
            .filter(|&&action| !input.held.iter().map(number).any(|wanted| wanted == action))
        {
            self.journal.push(Entry::Release(action));
        }
        for action in input.held.iter().map(number) {
            if !held.contains(&action) {
                held.push(action);
                self.journal.push(Entry::Press(action));
            }
        }
    }

    /// Plays the journal's next tick, with its sounds and notices.
    pub fn advance(&mut self) -> Result<(), Fault> {
        self.play(self.at.tick + 1, u64::MAX)
    }

    /// Goes silently to the moment right after a tick's update, backwards or forwards, and leaves
    /// the journal whole. `Tick::MAX` is the very end.
    pub fn seek(&mut self, tick: Tick) -> Result<(), Fault> {
        let must = self.fault.is_some() || tick <= self.at.tick;
        if let Some(moment) = self
            .history
            .before(tick)
            .filter(|moment| must || moment.position.tick > self.at.tick)
        {
            self.at = moment.position.clone();
            self.fault = self.instance.restore(&moment.snapshot).err();
        }
        self.play_silently(tick, u64::MAX)
    }

    /// `tick` if going back there takes no more than `work` fuel, or else the nearest earlier tick
    /// that takes none.
    pub fn within_reach(&self, tick: Tick, work: u64) -> Tick {
        let Some(from) = self.history.before(tick).map(|moment| &moment.position) else {
            return tick;
        };
        let to = self
            .history
            .after(tick)
            .map_or(&self.at, |moment| &moment.position);
        let needed = to.work.saturating_sub(from.work)
            / u64::from(to.tick.saturating_sub(from.tick).max(1))
            * u64::from(tick - from.tick);
        if needed <= work { tick } else { from.tick }
    }

    fn play_silently(&mut self, until: Tick, work: u64) -> Result<(), Fault> {
        let heard = std::mem::take(self.effects());
        let (stop, mut result) = (self.at.work.saturating_add(work), self.health());
        // In slices, so that what a talkative game says does not pile up.
        while result.is_ok() && self.at.tick < until && !self.is_at_end() && self.at.work < stop {
            result = self.play(until, 100 * CALL_WORK);
            self.effects().clear();
        }
        *self.effects() = heard;
        result
    }

    /// Plays entries until this tick, the end of the journal, or about this much fuel.
    fn play(&mut self, until: Tick, work: u64) -> Result<(), Fault> {
        self.health()?;
        let (stop, end) = (self.at.work.saturating_add(work), self.journal.end());
        while self.at.tick < until && self.at.cursor < end && self.at.work < stop {
            let result = self.play_entry();
            self.keep(result)?;
        }
        Ok(())
    }

    fn play_entry(&mut self) -> Result<(), Fault> {
        let at = &mut self.at;
        let event = match self.journal.entries()[at.cursor.index] {
            Entry::Ticks(ticks) if at.cursor.ticks < ticks => return self.play_tick(),
            Entry::Ticks(_) => None,
            Entry::Press(action) if at.held.contains(&action) => None,
            Entry::Press(action) => {
                at.held.push(action);
                self.actions[action as usize].map(Event::Press)
            }
            Entry::Release(action) => {
                at.held.retain(|&held| held != action);
                self.actions[action as usize].map(Event::Release)
            }
            Entry::Move(dx, dy) => {
                at.pointer = (at.pointer.0.wrapping_add(dx), at.pointer.1.wrapping_add(dy));
                Some(Event::Pointer(host_core::input::Pointer {
                    x: at.pointer.0,
                    y: at.pointer.1,
                }))
            }
            Entry::Configure(config) => {
                at.config = config;
                Some(Event::Settings(Settings::new(
                    self.program.declaration(),
                    &self.journal.configs[config as usize],
                    |_| ConfigNumber(config),
                )))
            }
        };
        at.cursor = Cursor {
            index: at.cursor.index + 1,
            ticks: 0,
        };
        if let Some(event) = event {
            self.instance.event(event)?;
            self.at.work += self.meter();
        }
        Ok(())
    }

    fn play_tick(&mut self) -> Result<(), Fault> {
        let over = self.instance.update()?;
        self.at.work += self.meter();
        self.at.cursor.ticks += 1;
        self.at.tick += 1;
        let tick = self.at.tick;
        self.at.over = self.at.over.or(over.then_some(tick));
        if self.at.work >= self.at.snapshot_due {
            self.history.record(&mut self.at, &mut self.instance);
        }
        let due = self.checkpoint_interval > 0 && tick.is_multiple_of(self.checkpoint_interval);
        if due
            && self
                .journal
                .checkpoints
                .last()
                .is_none_or(|last| last.tick < tick)
        {
            let checkpoint = self.checkpoint()?;
            self.journal.checkpoints.push(checkpoint);
        }
        Ok(())
    }

    fn meter(&mut self) -> u64 {
        let fuel = self.instance.fuel_used();
        self.peak_fuel = self.peak_fuel.max(fuel);
        fuel + CALL_WORK
    }

    fn keep<T>(&mut self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.inspect_err(|fault| self.fault = Some(fault.clone()))
    }

    /// Has the game draw, and passes its pixels on where they lie.
    pub fn draw_with<T>(&mut self, take: impl FnOnce(Size, &[u8]) -> T) -> Result<T, Fault> {
        self.health()?;
        let result = self.instance.draw().map(|(size, bytes)| take(size, &bytes));
        self.meter();
        self.keep(result)
    }

    pub fn draw(&mut self) -> Result<&Frame, Fault> {
        let mut frame = std::mem::take(&mut self.frame);
        self.draw_with(|size, bytes| frame.take(size, bytes))?;
        self.frame = frame;
        Ok(&self.frame)
    }

    /// The game's report, as it wrote it.
    pub fn report(&mut self) -> Result<Vec<u8>, Fault> {
        self.health()?;
        let result = self.instance.report();
        self.meter();
        self.keep(result)
    }

    pub fn checkpoint(&mut self) -> Result<Checkpoint, Fault> {
        let frame = self.draw()?.hash();
        Ok(Checkpoint {
            tick: self.at.tick,
            hash: xxh3_64_with_seed(&self.report()?, frame),
        })
    }
}
