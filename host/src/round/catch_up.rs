//! Plays a journal into a build that may not be the one that made it, a slice at a time.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::{Journal, LiveRules, Round, Tick};
use host_core::guest::{Fault, Program};

/// How far before the trouble a catch-up stops.
const MARGIN: Tick = 60;
/// A checkpoint costs as much as a thousand light ticks, so a catch-up takes few.
const CHECKPOINT_INTERVAL: Tick = 1200;

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Complete,
    /// The round stands shortly before this tick. The rest of the journal stays until play goes on,
    /// so a mended build can still have it all.
    EndedSooner(Tick),
    Faulted(Tick, Fault),
}

pub struct CatchUp {
    round: Round,
}

impl CatchUp {
    /// Fails if the build cannot even start the round.
    pub fn new(
        program: Arc<Program>,
        mut journal: Journal,
        live: Rc<dyn LiveRules>,
        checkpoints: bool,
    ) -> Result<Self> {
        journal.builds += 1;
        journal.checkpoints.clear();
        let mut round = Round::start(program, journal, Some(live))?;
        round.health()?;
        round.effects().clear();
        round.checkpoint_interval = if checkpoints { CHECKPOINT_INTERVAL } else { 0 };
        Ok(Self { round })
    }

    pub fn percent(&self) -> u64 {
        100 * u64::from(self.round.tick()) / u64::from(self.round.journal.ticks().max(1))
    }

    /// Burns about this much fuel. Once it has an outcome, take the round.
    pub fn run(&mut self, work: u64) -> Option<Outcome> {
        let round = &mut self.round;
        let result = round.play_silently(Tick::MAX, work);
        let sooner = round
            .over()
            .filter(|&over| round.journal.over.is_none_or(|old| over < old));
        let (trouble, outcome) = match (sooner, result) {
            (Some(tick), _) => (tick, Outcome::EndedSooner(tick)),
            (None, Err(fault)) => (round.tick() + 1, Outcome::Faulted(round.tick() + 1, fault)),
            (None, Ok(())) if !round.is_at_end() => return None,
            (None, Ok(())) => {
                round.journal.over = round.over();
                return Some(Outcome::Complete);
            }
        };
        // If even this fails, the round shows that fault.
        _ = round.seek(trouble.saturating_sub(MARGIN));
        Some(outcome)
    }

    pub fn finish(&mut self) -> Outcome {
        loop {
            if let Some(outcome) = self.run(10_000_000) {
                return outcome;
            }
        }
    }

    pub fn into_round(mut self) -> Round {
        if self.round.checkpoint_interval > 0 {
            self.round.checkpoint_interval = Round::CHECKPOINT_INTERVAL;
        }
        self.round
    }
}
