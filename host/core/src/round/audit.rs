//! Checks that mods, running alongside a journal, do the same each time that a tick is played.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Journal, Round, Tick};
use crate::config::Config;
use crate::guest::{Effect, Fault, Program};
use crate::mods::{Act, Liveness, Turn};

/// What a turn has done that no journal holds.
#[derive(PartialEq)]
struct SideEffects {
    effects: Vec<Effect>,
    wants_restart: bool,
}

#[derive(Default)]
pub(super) struct Audit {
    /// From the first time that each turn was taken, by its place in the journal.
    turns: HashMap<(usize, u32), SideEffects>,
    first_straying: Option<Tick>,
}

impl Round {
    /// Like [`Round::of_journal`], for a round that notes [`Round::first_straying`].
    pub fn audited(
        program: Arc<Program>,
        journal: Journal,
        config: &Config,
    ) -> Result<Self, Fault> {
        Self::start(program, journal, Some(config), Liveness::Audited)
    }

    /// The first tick at which the mods did something else than the journal holds, or than they
    /// did when that tick was first played.
    pub fn first_straying(&self) -> Option<Tick> {
        self.audit.first_straying
    }

    pub(super) fn audit_turn(&mut self, turn: &mut Turn) {
        let cursor = self.position.cursor;
        let journalled = self.journal.acts_next(cursor);
        let journalled = journalled.map(|number| self.journal.acts.json(number));
        let mut is_same = journalled.eq(turn.acts.iter().map(Act::to_json));

        let side_effects = SideEffects {
            effects: std::mem::take(&mut turn.effects),
            wants_restart: turn.wants_restart,
        };
        let place = (cursor.index, cursor.ticks);
        match self.audit.turns.get(&place) {
            Some(first) => is_same &= *first == side_effects,
            None => _ = self.audit.turns.insert(place, side_effects),
        }
        if !is_same {
            self.audit.first_straying.get_or_insert(self.position.tick);
        }
    }
}
