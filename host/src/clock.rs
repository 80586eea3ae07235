//! The system's clocks.

use std::rc::Rc;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use host_core::stopwatch::Stopwatch;

use crate::lua_watchdog;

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

    fn note_start_of_lua(&self) {
        lua_watchdog::note_start_of_run();
    }

    fn note_end_of_lua(&self) {
        lua_watchdog::note_end_of_run();
    }
}
