//! The core has no clock. Its driver lends it a stopwatch, to limit and to measure work.

use std::rc::Rc;
use std::time::Duration;

/// Each reading counts from a start of the stopwatch's own choosing.
pub trait Stopwatch {
    /// This is read often, so it must be cheap.
    fn wall_time(&self) -> Duration;

    /// The time that this thread has spent on a processor, where the platform can tell.
    fn processor_time(&self) -> Duration {
        self.wall_time()
    }

    /// Lua's limits are checked from within Lua, which can get stuck between two checks. These
    /// let a driver watch for that.
    fn note_start_of_lua(&self) {}
    fn note_end_of_lua(&self) {}
}

/// Measures the time since it was started.
pub struct Timer {
    stopwatch: Rc<dyn Stopwatch>,
    start: Duration,
}

impl Timer {
    pub fn start(stopwatch: Rc<dyn Stopwatch>) -> Self {
        Self {
            start: stopwatch.wall_time(),
            stopwatch,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.stopwatch.wall_time().saturating_sub(self.start)
    }
}
