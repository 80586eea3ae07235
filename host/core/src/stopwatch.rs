//! The core has no clock. Its driver lends it a stopwatch, to limit and to measure work.

use std::time::Duration;

/// Each reading counts from a start of the stopwatch's own choosing.
pub trait Stopwatch {
    /// This is read often, so it must be cheap.
    fn wall_time(&self) -> Duration;

    /// The time that this thread has spent on a processor, where the platform can tell.
    fn processor_time(&self) -> Duration {
        self.wall_time()
    }
}
