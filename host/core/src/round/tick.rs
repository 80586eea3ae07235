//! Game time.

use std::fmt;
use std::ops::Add;

use serde::{Deserialize, Serialize};

/// A moment in a round: right after this many updates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    pub const START: Self = Self(0);
    /// As a goal, this is the end of the journal, including what came after its last update.
    pub const END: Self = Self(u32::MAX);

    /// This many ticks earlier, but not before the start.
    pub fn back(self, ticks: u32) -> Self {
        Self(self.0.saturating_sub(ticks))
    }

    /// How many ticks have passed since then, or 0 if that is later.
    pub fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    /// How far this is on the way to `goal`.
    pub fn percent_of(self, goal: Self) -> u64 {
        100 * u64::from(self.0) / u64::from(goal.0.max(1))
    }

    /// As `m:ss`.
    pub fn clock(self) -> String {
        let seconds = self.0 / sdk::abi::TICKS_PER_SECOND;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

impl Add<u32> for Tick {
    type Output = Self;

    fn add(self, ticks: u32) -> Self {
        Self(self.0 + ticks)
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
