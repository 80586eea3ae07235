//! What holding the rewind key does.

use crate::round::{Round, Tick};

/// Within this distance the game runs backwards smoothly. Beyond it, each step is larger than the last.
const SMOOTH: Tick = 3 * 60 * 60;
/// The fuel that one step may take. Where snapshots are too sparse for that, it jumps to one.
const WORK: u64 = 250_000_000;

pub struct Rewind {
    from: Tick,
}

impl Rewind {
    /// The time spent looking at the end of the round is skipped.
    pub fn new(round: &Round) -> Self {
        Self {
            from: round.over().unwrap_or(round.tick()),
        }
    }

    pub fn step(&self, round: &mut Round) {
        let now = round.tick().min(self.from);
        let distance = self.from - now;
        let step = (1 + distance / 120).min(8) + distance.saturating_sub(SMOOTH) / 30;
        // A fault stays in the round, where the driver finds it.
        _ = round.seek(round.within_reach(now.saturating_sub(step), WORK));
    }
}
