//! The live figures of the `stats` overlay.

use std::time::Duration;

use crate::limits;
use crate::round::Round;

/// The figures are summed up this often.
const PERIOD: Duration = Duration::from_millis(500);

/// How long something has taken, each time in this period.
#[derive(Default)]
pub struct Timing {
    total: Duration,
    latest: Duration,
    worst: Duration,
    count: u32,
}

impl Timing {
    pub fn add(&mut self, took: Duration) {
        self.count = self.count.saturating_add(1);
        self.latest = Duration::ZERO;
        self.extend_latest(took);
    }

    /// Adds the driver's part to what the player has measured of its own.
    pub fn extend_latest(&mut self, took: Duration) {
        self.total += took;
        self.latest += took;
        self.worst = self.worst.max(self.latest);
    }

    fn take_line(&mut self, name: &str, period: Duration) -> String {
        let Self {
            total,
            worst,
            count,
            ..
        } = std::mem::take(self);
        let mean = milliseconds(total / count.max(1));
        let worst = milliseconds(worst);
        let rate = f64::from(count) / period.as_secs_f64();
        format!("{name:<8}{mean:6.3} ms, worst {worst:6.3}, {rate:2.0}/s")
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn mebibytes(bytes: usize) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

#[derive(Default)]
pub struct Stats {
    pub update: Timing,
    pub draw: Timing,
    pub present: Timing,
    is_shown: bool,
    lines: Vec<String>,
    period_start: Duration,
}

impl Stats {
    pub fn toggle(&mut self) {
        self.is_shown = !self.is_shown;
    }

    /// What to show now, which may be nothing.
    pub fn lines(&mut self, round: &mut Round, now: Duration) -> Vec<String> {
        let period = now.saturating_sub(self.period_start);
        if period >= PERIOD {
            self.period_start = now;
            self.sum_up(round, period);
        }
        if self.is_shown {
            self.lines.clone()
        } else {
            Vec::new()
        }
    }

    fn sum_up(&mut self, round: &mut Round, period: Duration) {
        let fuel = round.take_peak_fuel() as f64 / 1e6;
        let fuel_limit = limits::FUEL / 1_000_000;
        let memory = mebibytes(round.memory_bytes());
        let snapshots = mebibytes(round.snapshot_bytes());
        self.lines = vec![
            self.update.take_line("update", period),
            self.draw.take_line("draw", period),
            self.present.take_line("present", period),
            format!("fuel    {fuel:6.3} M of {fuel_limit} M a call"),
            format!("memory  {memory:6.3} MiB, snapshots {snapshots:.1} MiB"),
            format!("tick    {}", round.tick()),
        ];
    }
}
