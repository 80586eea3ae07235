//! The mods that run in a round, each in a Lua state of its own.

use std::cell::RefCell;
use std::rc::Rc;

use sdk::abi::save::Save;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Happening, Mod, Turn};
use crate::config::{Diagnostic, ModFactory, ModSnapshot, RunningMod};
use crate::limits;

/// What went wrong with a mod while it ran.
#[derive(Clone)]
pub struct ModFailure {
    pub source: Rc<Mod>,
    /// What has failed, such as a handler and its line. It may fail in other words another time.
    pub subject: String,
    pub diagnostic: Diagnostic,
}

pub struct RunningMods {
    factory: ModFactory,
    seed: u64,
    /// The one that the round began with.
    save: Rc<Save>,
    states: Vec<Rc<RunningMod>>,
    /// What has happened since the last update's turn.
    waiting: Vec<Happening>,
    waiting_bytes: usize,
    failures: Vec<ModFailure>,
}

/// All of the mods' state between two turns.
#[derive(Default)]
pub struct RunningSnapshot {
    states: Vec<(Rc<RunningMod>, ModSnapshot)>,
    waiting: Vec<Happening>,
    waiting_bytes: usize,
}

impl RunningSnapshot {
    pub fn bytes(&self) -> usize {
        let of_states: usize = self.states.iter().map(|(_, state)| state.bytes()).sum();
        of_states + self.waiting_bytes
    }

    /// What it cost to take, counted as fuel.
    pub fn work(&self) -> u64 {
        self.states.iter().map(|(_, state)| state.work()).sum()
    }
}

impl RunningMods {
    pub fn new(factory: ModFactory, seed: u64, save: Rc<Save>) -> Self {
        Self {
            factory,
            seed,
            save,
            states: Vec::new(),
            waiting: Vec::new(),
            waiting_bytes: 0,
            failures: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    /// Whether these are the very mods that run.
    pub fn are(&self, mods: &[Rc<Mod>]) -> bool {
        let running = self.states.iter().map(|state| Rc::as_ptr(state.source()));
        running.eq(mods.iter().map(Rc::as_ptr))
    }

    /// Runs these mods from now on. One that has not changed goes on as it is.
    pub fn replace(&mut self, mods: &[Rc<Mod>], is_over: bool, turn: &Rc<RefCell<Turn>>) {
        let old_states = std::mem::take(&mut self.states);
        let mut newcomers = Vec::new();
        for (slot, source) in mods.iter().enumerate() {
            let old = old_states
                .iter()
                .find(|old| old.source().name == source.name);
            if let Some(old) = old.filter(|old| Rc::ptr_eq(old.source(), source)) {
                self.states.push(old.clone());
                continue;
            }
            let Some(state) = self.load(source, slot, old.map(Rc::as_ref), turn) else {
                continue;
            };
            if old.is_none() {
                newcomers.push(state.clone());
            }
            self.states.push(state);
        }
        if !is_over {
            for state in &newcomers {
                state.handle(&Happening::Start, turn);
            }
            let has_game_ended = false;
            self.tell_if_over(has_game_ended, turn);
        }
        self.end_turn(turn);
    }

    fn load(
        &mut self,
        source: &Rc<Mod>,
        slot: usize,
        old: Option<&RunningMod>,
        turn: &Rc<RefCell<Turn>>,
    ) -> Option<Rc<RunningMod>> {
        // So neither two mods nor two saves of one draw the same numbers.
        let occasion = [slot as u32, turn.borrow().tick.0].map(u32::to_le_bytes);
        let seed = xxh3_64_with_seed(occasion.as_flattened(), self.seed);
        match self
            .factory
            .load(source.clone(), seed, old, &self.save, turn)
        {
            Ok(state) => Some(Rc::new(state)),
            Err(diagnostic) => {
                self.failures.push(ModFailure {
                    source: source.clone(),
                    subject: diagnostic.message.clone(),
                    diagnostic,
                });
                None
            }
        }
    }

    /// Keeps this for the next update's turn. What passes the limit is dropped.
    pub fn note(&mut self, happening: Happening) {
        let mut bytes = size_of::<Happening>();
        if let Happening::Game(raised) = &happening {
            bytes += raised.bytes.len();
        }
        if !self.is_empty() && self.waiting_bytes + bytes <= limits::WAITING_EVENT_BYTES {
            self.waiting_bytes += bytes;
            self.waiting.push(happening);
        }
    }

    /// The turn after an update. `is_over` says whether the game has ended the round in it.
    pub fn take_turn(&mut self, is_over: bool, turn: &Rc<RefCell<Turn>>) {
        let (of_game, of_players): (Vec<_>, Vec<_>) = self
            .waiting
            .iter()
            .partition(|happening| matches!(happening, Happening::Game(_)));
        for happening in of_players.into_iter().chain(of_game) {
            self.tell(happening, turn);
        }
        self.waiting.clear();
        self.waiting_bytes = 0;
        for state in &self.states {
            state.run_timers(turn);
        }
        self.tell(&Happening::Tick, turn);
        self.tell_if_over(is_over, turn);
        self.end_turn(turn);
    }

    fn tell(&self, happening: &Happening, turn: &Rc<RefCell<Turn>>) {
        for state in &self.states {
            state.handle(happening, turn);
        }
    }

    /// The round is over if the game or a mod has ended it.
    fn tell_if_over(&self, has_game_ended: bool, turn: &Rc<RefCell<Turn>>) {
        let verdict = turn.borrow().ending().map(|ending| ending.result);
        if has_game_ended || verdict.is_some() {
            self.tell(&Happening::Over(verdict), turn);
        }
    }

    fn end_turn(&mut self, turn: &Rc<RefCell<Turn>>) {
        for state in &self.states {
            self.failures.extend(state.end_turn(turn));
        }
        // A long catch-up may meet the same failure at every tick.
        self.failures.truncate(limits::MOD_FAILURES);
    }

    /// What has gone wrong since this was last called.
    pub fn take_failures(&mut self) -> Vec<ModFailure> {
        std::mem::take(&mut self.failures)
    }

    /// The error says why Lua could not.
    pub fn snapshot(&self) -> Result<RunningSnapshot, String> {
        let mut states = Vec::new();
        for state in &self.states {
            states.push((state.clone(), state.snapshot()?));
        }
        Ok(RunningSnapshot {
            states,
            waiting: self.waiting.clone(),
            waiting_bytes: self.waiting_bytes,
        })
    }

    pub fn restore(&mut self, snapshot: &RunningSnapshot) -> Result<(), String> {
        self.waiting.clone_from(&snapshot.waiting);
        self.waiting_bytes = snapshot.waiting_bytes;
        self.states.clear();
        for (state, then) in &snapshot.states {
            state.restore(then)?;
            self.states.push(state.clone());
        }
        Ok(())
    }
}
