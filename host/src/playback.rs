//! Turns the rounds of a replay into rounds that can be played. No Lua runs.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use crate::game::Game;
use crate::round::{Round, Tick};
use crate::storage::replay::{Recorded, Replay};
use host_core::guest::{Fault, Program};

pub struct Playback {
    replay: Replay,
    /// Plays in place of the recorded builds.
    other: Option<Game>,
    /// The latest program, and the recorded module that it plays for.
    compiled: Option<(Rc<[u8]>, Arc<Program>)>,
}

impl Playback {
    pub fn new(replay: Replay, other: Option<Game>) -> Self {
        Self {
            replay,
            other,
            compiled: None,
        }
    }

    pub fn rounds(&self) -> &[Recorded] {
        &self.replay.rounds
    }

    pub fn is_complete(&self) -> bool {
        self.replay.complete
    }

    pub fn length(&self, number: usize) -> Tick {
        let recorded = &self.rounds()[number];
        recorded
            .end
            .map_or(recorded.journal.ticks(), |end| end.tick)
    }

    fn recorded_game(&self, number: usize) -> Game {
        Game {
            name: "the replay's game".into(),
            path: None,
            module: self.rounds()[number].module.to_vec().into(),
        }
    }

    pub fn game(&self, number: usize) -> Game {
        self.other
            .clone()
            .unwrap_or_else(|| self.recorded_game(number))
    }

    /// Takes what `game(number)` compiled to.
    pub fn remember(&mut self, number: usize, program: Arc<Program>) {
        self.compiled = Some((self.rounds()[number].module.clone(), program));
    }

    pub fn start(&mut self, number: usize) -> Result<Round> {
        let known = self
            .compiled
            .take()
            .filter(|(module, _)| Rc::ptr_eq(module, &self.rounds()[number].module));
        let program = known.map_or_else(|| self.game(number).compile(), |known| Ok(known.1))?;
        self.remember(number, program.clone());
        Round::start(program, self.rounds()[number].journal.clone(), None)
    }

    /// The round in the build that was recorded, if another one plays it.
    pub fn start_original(&self, number: usize) -> Option<Round> {
        self.other.as_ref()?;
        Round::start(
            self.recorded_game(number).compile().ok()?,
            self.rounds()[number].journal.clone(),
            None,
        )
        .ok()
    }

    /// Goes to where the round was left, which includes changes made after its last tick.
    pub fn seek_end(&self, number: usize, round: &mut Round) -> Result<(), Fault> {
        round.seek(
            Some(self.length(number))
                .filter(|&length| length < round.journal().ticks())
                .unwrap_or(Tick::MAX),
        )
    }
}
