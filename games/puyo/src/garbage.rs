//! Garbage: how points become it, how it is offset, and how it falls.

use sdk::Rng;

use crate::TICKS_PER_SECOND;
use crate::field::{Cell, Field, Puyo};
use crate::settings::Settings;

const SECONDS_BETWEEN_CUTS: u32 = 16;

/// The garbage that waits for one player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tray {
    /// From a chain that is still running.
    coming: u32,
    /// From a mod, while the player had no pair. It waits for the next.
    held: u32,
    /// Falls after the player's next pair.
    ready: u32,
}

impl Tray {
    pub fn total(self) -> u32 {
        let not_ready = self.coming.saturating_add(self.held);
        not_ready.saturating_add(self.ready)
    }

    pub fn ready(self) -> u32 {
        self.ready
    }

    /// Takes garbage from a link of the rival's chain.
    pub fn add(&mut self, amount: u32) {
        self.coming = self.coming.saturating_add(amount);
    }

    /// Lets all of it fall, once the rival's chain has ended.
    pub fn make_ready(&mut self) {
        self.ready = self.ready.saturating_add(self.coming);
        self.coming = 0;
    }

    pub fn hold(&mut self, amount: u32) {
        self.held = self.held.saturating_add(amount);
    }

    pub fn release_held(&mut self) {
        self.ready = self.ready.saturating_add(self.held);
        self.held = 0;
    }

    /// Cancels what it can, and returns what is left of `amount`.
    pub fn offset(&mut self, mut amount: u32) -> u32 {
        for waiting in [&mut self.coming, &mut self.held, &mut self.ready] {
            let cancelled = amount.min(*waiting);
            *waiting -= cancelled;
            amount -= cancelled;
        }
        amount
    }

    /// Drops one turn's garbage: full rows, and the rest into different columns.
    pub fn pour(&mut self, field: &mut Field, limit: u32, rng: &mut Rng) {
        let amount = self.ready.min(limit);
        self.ready -= amount;
        let mut columns: Vec<i32> = (0..field.width()).collect();
        rng.shuffle(&mut columns);
        for index in 0..amount as i32 {
            let x = columns[index as usize % columns.len()];
            let row = field.hidden_row() + 1 + index / field.width();
            field.drop(Cell::new(x, row), Puyo::Garbage);
        }
    }
}

/// The points that one garbage puyo costs at this tick. Margin time cuts them to three quarters,
/// and each later cut to half of what they were two cuts before.
pub fn target_points(settings: &Settings, tick: u32) -> u32 {
    let cuts = margin_cuts(settings.margin_time, tick / TICKS_PER_SECOND);
    let mut points = settings.target_points;
    if cuts % 2 == 1 {
        points = points * 3 / 4;
    }
    let halvings = cuts / 2;
    points.unbounded_shr(halvings).max(1)
}

fn margin_cuts(margin_time: u32, seconds: u32) -> u32 {
    if margin_time == 0 || seconds < margin_time {
        return 0;
    }
    1 + (seconds - margin_time) / SECONDS_BETWEEN_CUTS
}
