//! A round's snapshots: dense around the present, sparse far from it.

use super::{Position, Tick};
use host_core::guest::{Guest, Snapshot};
use host_core::limits;

/// The fuel between two new snapshots, about a millisecond's worth. Spacing them by work rather
/// than by time keeps a step back equally quick in a light game and a heavy one.
const SPACING: u64 = 8_000_000;
const MAX_COUNT: usize = 256;

pub struct Moment {
    pub position: Position,
    pub snapshot: Snapshot,
}

#[derive(Default)]
pub struct History {
    /// By tick. The first is the start of the round.
    moments: Vec<Moment>,
    bytes: usize,
}

impl History {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn count_until(&self, tick: Tick) -> usize {
        self.moments
            .partition_point(|moment| moment.position.tick <= tick)
    }

    /// The latest moment that is not after `tick`.
    pub fn before(&self, tick: Tick) -> Option<&Moment> {
        self.moments[..self.count_until(tick)].last()
    }

    /// The earliest moment that is after `tick`.
    pub fn after(&self, tick: Tick) -> Option<&Moment> {
        self.moments.get(self.count_until(tick))
    }

    /// Keeps this moment, and sets when the next one is due.
    pub fn record(&mut self, position: &mut Position, instance: &mut Guest) {
        // A snapshot of much memory is itself work, which must stay a small share.
        position.snapshot_due = position.work + SPACING.max(4 * instance.memory_bytes() as u64);
        let before = self.before(position.tick);
        if before.is_some_and(|before| before.position.tick == position.tick) {
            return;
        }
        let snapshot = instance.snapshot(before.map(|before| &before.snapshot));
        self.bytes += snapshot.own_bytes();
        let budget = (6 * snapshot.memory_bytes()).min(limits::SNAPSHOT_BYTES);
        self.moments.insert(
            self.count_until(position.tick),
            Moment {
                position: position.clone(),
                snapshot,
            },
        );
        while self.bytes > budget || self.moments.len() > MAX_COUNT {
            let Some(index) = self.least_missed(position) else {
                break;
            };
            self.bytes -= self.moments.remove(index).snapshot.own_bytes();
        }
    }

    /// The moment whose loss leaves the smallest gap for its distance from the present. The start
    /// and the present stay.
    fn least_missed(&self, now: &Position) -> Option<usize> {
        let work = |index: usize| {
            self.moments
                .get(index)
                .map_or(u64::MAX, |moment| moment.position.work)
        };
        let loss = |&index: &usize| {
            work(index + 1).abs_diff(work(index - 1)) as f64
                / (work(index).abs_diff(now.work) + 1) as f64
        };
        let candidates =
            (1..self.moments.len()).filter(|&index| self.moments[index].position.tick != now.tick);
        candidates.min_by(|a, b| loss(a).total_cmp(&loss(b)))
    }

    pub fn forget_after(&mut self, tick: Tick) {
        while let Some(moment) = self.moments.pop_if(|moment| moment.position.tick > tick) {
            self.bytes -= moment.snapshot.own_bytes();
        }
    }
}
