//! The live figures of the `stats` overlay.

use std::time::{Duration, Instant};

use crate::round::Round;
use host_core::limits;

const PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Timing {
    total: Duration,
    worst: Duration,
    count: u32,
}

impl Timing {
    pub fn measure<T>(&mut self, action: impl FnOnce() -> T) -> T {
        let (start, result) = (Instant::now(), action());
        let took = start.elapsed();
        *self = Self {
            total: self.total + took,
            worst: self.worst.max(took),
            count: self.count + 1,
        };
        result
    }

    fn take_line(&mut self, name: &str, period: Duration) -> String {
        let Self {
            total,
            worst,
            count,
        } = std::mem::take(self);
        let (mean, worst) = (
            (total / count.max(1)).as_secs_f64() * 1e3,
            worst.as_secs_f64() * 1e3,
        );
        format!(
            "{name:<8}{mean:6.3} ms, worst {worst:6.3}, {:2.0}/s",
            f64::from(count) / period.as_secs_f64()
        )
    }
}

pub struct Stats {
    pub update: Timing,
    pub draw: Timing,
    pub present: Timing,
    pub lines: Vec<String>,
    since: Instant,
}

impl Stats {
    pub fn new() -> Self {
        let (update, draw, present, lines) = Default::default();
        Self {
            update,
            draw,
            present,
            lines,
            since: Instant::now(),
        }
    }

    /// Sums the figures up, if it is time to.
    pub fn refresh(&mut self, round: &mut Round) {
        let period = self.since.elapsed();
        if period < PERIOD {
            return;
        }
        let (fuel, mib) = (std::mem::take(&mut round.peak_fuel), |bytes: usize| {
            bytes as f64 / f64::from(1 << 20)
        });
        self.lines = vec![
            self.update.take_line("update", period),
            self.draw.take_line("draw", period),
            self.present.take_line("present", period),
            format!(
                "fuel    {:6.3} M of {} M a call",
                fuel as f64 / 1e6,
                limits::FUEL / 1_000_000
            ),
            format!(
                "memory  {:6.3} MiB, snapshots {:.1} MiB",
                mib(round.memory_bytes()),
                mib(round.snapshot_bytes())
            ),
            format!("tick    {}", round.tick()),
        ];
        self.since = Instant::now();
    }
}
