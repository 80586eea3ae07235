//! Turns a speed into steps.

use crate::abi::TICKS_PER_SECOND;

/// Each tick adds the rate to the timer, so this much makes one step.
const STEP: f32 = TICKS_PER_SECOND as f32;

/// Counts out steps at a rate that may change on any tick.
///
/// ```
/// let mut timer = sdk::Timer::default();
/// let steps: u32 = (0..60).map(|_| timer.tick(5.0)).sum();
/// assert_eq!(steps, 5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timer(f32);

impl Timer {
    /// Lets one tick pass and returns how many steps are due.
    pub fn tick(&mut self, steps_per_second: f32) -> u32 {
        // `max` also turns NaN into 0.
        self.0 += steps_per_second.max(0.0);
        let steps = (self.0 / STEP) as u32;
        self.0 = (self.0 - steps as f32 * STEP).clamp(0.0, STEP);
        steps
    }

    /// How far the next step has come, from 0 to 1. Use it to draw smooth motion.
    pub fn progress(&self) -> f32 {
        self.0 / STEP
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_senseless_rate_counts_as_zero() {
        let mut timer = Timer::default();
        assert_eq!(timer.tick(f32::NAN), 0);
        assert_eq!(timer.tick(-5.0), 0);
        assert_eq!(timer, Timer::default());
    }

    #[test]
    fn what_is_left_of_a_step_carries_over() {
        let mut timer = Timer::default();
        assert_eq!(timer.tick(150.0), 2);
        assert_eq!(timer.tick(30.0), 1);
    }
}
