//! Takes a round back, a slice at a time.
//!
//! How far it goes depends only on how long the key is held. In a game that is slow to replay, the
//! picture lags behind, but the round ends up at the same tick as any other would.

use super::{Round, Tick};

/// The speed rises by one for each of these stretches that has been gone back.
const SPEED_UP_TICKS: u32 = 120;
const SMOOTH_SPEED: u32 = 8;
/// Three minutes. From there on, each step adds this share of the distance beyond it.
const SMOOTH_TICKS: u32 = 3 * 60 * 60;
const FAR_SHARE: u32 = 30;

/// The length of the next step, when this many ticks have been gone back.
fn step_length(distance: u32) -> u32 {
    let smooth = (1 + distance / SPEED_UP_TICKS).min(SMOOTH_SPEED);
    smooth + distance.saturating_sub(SMOOTH_TICKS) / FAR_SHARE
}

#[derive(Debug)]
pub struct Rewind {
    from: Tick,
    goal: Tick,
    has_goal_moved: bool,
    /// Where the round stood when the key went down.
    origin: Tick,
    is_cancelled: bool,
}

impl Rewind {
    /// The time spent looking at the end of the round is skipped.
    pub fn of(round: &Round) -> Self {
        let origin = if round.is_at_end() {
            Tick::END
        } else {
            round.tick()
        };
        Self {
            origin,
            ..Self::to(round.over().unwrap_or(round.tick()))
        }
    }

    pub fn to(goal: Tick) -> Self {
        Self {
            from: goal,
            goal,
            has_goal_moved: true,
            origin: goal,
            is_cancelled: false,
        }
    }

    pub fn goal(&self) -> Tick {
        self.goal
    }

    /// Turns round, and takes the round back to where it stood.
    pub fn cancel(&mut self) {
        self.goal = self.origin;
        self.has_goal_moved = true;
        self.is_cancelled = true;
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Moves the goal by what holding the key for one tick is worth.
    pub fn step_back(&mut self) {
        if self.is_cancelled {
            return;
        }
        let distance = self.from.since(self.goal);
        self.goal = self.goal.back(step_length(distance));
        self.has_goal_moved = true;
    }

    /// Burns about this much fuel, and says whether the round has arrived at the goal.
    pub fn run(&mut self, round: &mut Round, work: u64) -> bool {
        if self.has_goal_moved {
            self.has_goal_moved = false;
            round.begin_seek(self.goal);
        }
        round.play_silently(self.goal, work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_gone_back_in(seconds: u32) -> u32 {
        let from = Tick(crate::limits::ROUND_TICKS);
        let mut rewind = Rewind::to(from);
        for _ in 0..seconds * 60 {
            rewind.step_back();
        }
        from.since(rewind.goal())
    }

    #[test]
    fn it_begins_at_normal_speed_and_reaches_the_start_of_any_round_within_a_minute() {
        assert_eq!(ticks_gone_back_in(1), 60);
        assert_eq!(ticks_gone_back_in(3), 240);
        assert!(ticks_gone_back_in(20) < SMOOTH_TICKS);
        assert_eq!(ticks_gone_back_in(60), crate::limits::ROUND_TICKS);
    }
}
