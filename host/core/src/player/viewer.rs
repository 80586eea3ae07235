//! A replay being watched: which of its rounds is on, and in which build.

use std::sync::Arc;

use super::Request;
use crate::config::ConfigStack;
use crate::format::replay::Replay;
use crate::guest::{Effect, Fault, Program};
use crate::module::Source;
use crate::round::{Round, Tick};

pub struct Viewer {
    replay: Replay,
    /// Whether the first round's program plays every round, in place of the recorded builds.
    has_other_build: bool,
    number: usize,
    round: Round,
    /// The host's own settings and keys. The game gets none.
    pub(super) stack: ConfigStack,
}

impl Viewer {
    /// `program` is the first round's module, or else another build that plays all the rounds.
    /// `stack` is one for the host alone.
    pub fn new(replay: Replay, program: Arc<Program>, stack: ConfigStack) -> Result<Self, Fault> {
        let first = &replay.rounds[0];
        Ok(Self {
            has_other_build: !first.was_played_by(&program),
            number: 0,
            round: first.start(program)?,
            replay,
            stack,
        })
    }

    pub(super) fn round(&self) -> &Round {
        &self.round
    }

    pub(super) fn round_mut(&mut self) -> &mut Round {
        &mut self.round
    }

    pub(super) fn is_complete(&self) -> bool {
        self.replay.is_complete
    }

    pub(super) fn round_count(&self) -> usize {
        self.replay.rounds.len()
    }

    /// Of the round that is on, from 0.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    pub(super) fn last_tick(&self) -> Tick {
        self.replay.rounds[self.number].last_tick()
    }

    fn is_at_end_of_round(&self) -> bool {
        self.round.tick() >= self.last_tick()
    }

    pub(super) fn has_ticks_left(&self) -> bool {
        !self.is_at_end_of_round() && self.round.fault().is_none()
    }

    pub(super) fn has_ended(&self) -> bool {
        !self.has_ticks_left() && self.next_round().is_none()
    }

    pub(super) fn next_round(&self) -> Option<usize> {
        Some(self.number + 1).filter(|&next| next < self.round_count())
    }

    /// Its number and its last tick.
    pub(super) fn previous_round(&self) -> Option<(usize, Tick)> {
        let number = self.number.checked_sub(1)?;
        Some((number, self.replay.rounds[number].last_tick()))
    }

    /// The program that plays this round, or else what must be compiled for it.
    pub(super) fn program_for(&self, number: usize) -> Result<Arc<Program>, Source> {
        let recorded = &self.replay.rounds[number];
        let program = self.round.program();
        if self.has_other_build || recorded.was_played_by(program) {
            Ok(program.clone())
        } else {
            Err(recorded.source.clone())
        }
    }

    pub(super) fn start_round(
        &mut self,
        number: usize,
        program: Arc<Program>,
    ) -> Result<(), Fault> {
        self.round = self.replay.rounds[number].start(program)?;
        self.number = number;
        Ok(())
    }

    /// A replay writes no save.
    pub(super) fn take_requests(&mut self) -> Vec<Request> {
        let mut effects = self.round.take_effects();
        effects.retain(|effect| !matches!(effect, Effect::Save(_)));
        let printed = self.stack.take_messages().into_iter().map(Request::Print);
        printed
            .chain(effects.into_iter().map(Request::from))
            .collect()
    }
}
