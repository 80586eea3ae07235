//! Sixty ticks a second, by absolute deadlines, so that late wake-ups do not add up.

use std::time::Duration;

use sdk::abi::TICKS_PER_SECOND;

/// After a longer stall the lost time is let go. Nobody could play through it.
const MOST_DUE: u64 = 6;
/// While nothing moves, keys are looked at only every so many ticks. Even that costs some CPU.
const IDLE_TICKS: u64 = 2;
const NANOS_PER_SECOND: u64 = 1_000_000_000;

#[derive(Default)]
pub(super) struct Pace {
    /// The time of the first look.
    start: Option<Duration>,
    /// How many ticks had begun at the latest look.
    ticks: u64,
    /// Whether the time since the latest look is owed to the game.
    is_counting: bool,
    /// The part of a tick that the game is owed at a speed other than 1.
    fraction: f64,
}

impl Pace {
    fn time_of(&self, tick: u64) -> Duration {
        let nanos = (tick * NANOS_PER_SECOND).div_ceil(TICKS_PER_SECOND.into());
        self.start.unwrap_or_default() + Duration::from_nanos(nanos)
    }

    pub fn next_tick(&self) -> Duration {
        self.time_of(self.ticks + 1)
    }

    pub fn next_idle_look(&self) -> Duration {
        self.time_of(self.ticks + IDLE_TICKS)
    }

    /// How many ticks to play now.
    pub fn take_due(&mut self, now: Duration) -> u64 {
        let passed = now.saturating_sub(*self.start.get_or_insert(now));
        let ticks = (passed * TICKS_PER_SECOND).as_secs();
        let due = ticks.saturating_sub(self.ticks);
        self.ticks = ticks;
        // A pause may have ended only just now.
        due.min(if self.is_counting { MOST_DUE } else { 1 })
    }

    /// How many ticks the game gets for these of real time.
    pub fn at_speed(&mut self, due: u64, speed: f64) -> u64 {
        let owed = self.fraction + due as f64 * speed;
        self.fraction = owed.fract();
        owed as u64
    }

    pub fn set_counting(&mut self, is_counting: bool) {
        self.is_counting = is_counting;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Duration = Duration::from_secs(5);

    fn started() -> Pace {
        let mut pace = Pace::default();
        assert_eq!(pace.take_due(START), 0);
        pace.set_counting(true);
        pace
    }

    #[test]
    fn late_wake_ups_do_not_slow_the_game() {
        let mut pace = started();
        let mut ticks = 0;
        while pace.next_tick() <= START + Duration::from_secs(3600) {
            let lateness = Duration::from_millis(ticks % 16);
            ticks += pace.take_due(pace.next_tick() + lateness);
        }
        assert_eq!(ticks, 216_000);
    }

    #[test]
    fn a_stall_is_caught_up_only_a_little() {
        let mut pace = started();
        assert_eq!(pace.take_due(START + Duration::from_millis(51)), 3);
        assert_eq!(pace.take_due(START + Duration::from_secs(30)), MOST_DUE);
        assert_eq!(pace.take_due(pace.next_tick()), 1);
    }

    #[test]
    fn the_time_of_a_pause_is_not_owed() {
        let mut pace = started();
        pace.set_counting(false);
        assert_eq!(pace.take_due(pace.next_idle_look()), 1);
    }
}
