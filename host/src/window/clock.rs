//! Sixty ticks a second, by absolute deadlines, so that late wake-ups do not add up.

use std::time::{Duration, Instant};

use sdk::abi::TICKS_PER_SECOND;

/// After a longer stall the lost time is let go. Nobody could play through it.
const MOST_CATCH_UP: u64 = 6;

pub struct Clock {
    start: Instant,
    ticks: u64,
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self {
            start: now,
            ticks: 0,
        }
    }

    pub fn deadline(&self) -> Instant {
        self.start
            + Duration::from_nanos(
                ((self.ticks + 1) * 1_000_000_000).div_ceil(TICKS_PER_SECOND.into()),
            )
    }

    /// How many ticks to play now.
    pub fn due(&mut self, now: Instant) -> u64 {
        let passed = (now.duration_since(self.start).as_nanos() * u128::from(TICKS_PER_SECOND)
            / 1_000_000_000) as u64;
        passed
            .saturating_sub(std::mem::replace(&mut self.ticks, passed))
            .min(MOST_CATCH_UP)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_wake_ups_do_not_slow_the_game() {
        let start = Instant::now();
        let (mut clock, mut ticks) = (Clock::new(start), 0);
        while clock.deadline() <= start + Duration::from_secs(3600) {
            ticks += clock.due(clock.deadline() + Duration::from_millis(ticks % 16));
        }
        assert_eq!(ticks, 216_000);
    }

    #[test]
    fn a_stall_is_caught_up_only_a_little() {
        let start = Instant::now();
        let mut clock = Clock::new(start);
        assert_eq!(clock.due(start + Duration::from_millis(51)), 3);
        assert_eq!(clock.due(start + Duration::from_secs(30)), MOST_CATCH_UP);
        assert_eq!(clock.due(clock.deadline()), 1);
    }
}
