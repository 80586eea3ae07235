//! The system's clocks.

use std::rc::Rc;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use host_core::stopwatch::Stopwatch;

pub struct SystemClock {
    start: Instant,
}

impl SystemClock {
    pub fn start() -> Rc<Self> {
        Rc::new(Self {
            start: Instant::now(),
        })
    }
}

impl Stopwatch for SystemClock {
    fn wall_time(&self) -> Duration {
        self.start.elapsed()
    }

    fn processor_time(&self) -> Duration {
        match ThreadTime::try_now() {
            Ok(time) => time.as_duration(),
            Err(_) => self.wall_time(),
        }
    }
}
