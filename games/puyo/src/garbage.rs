//! Garbage: how points become it, how it is offset, and how it falls.

use sdk::Rng;

use crate::field::{Cell, Field, Puyo};
use crate::settings::Settings;

/// The garbage that waits for one player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tray {
    /// From a chain that is still running.
    pub coming: u32,
    /// Falls after the player's next pair.
    pub ready: u32,
}

impl Tray {
    pub fn total(self) -> u32 {
        self.coming.saturating_add(self.ready)
    }

    /// Cancels what it can, and returns what is left of `amount`.
    pub fn offset(&mut self, mut amount: u32) -> u32 {
        for waiting in [&mut self.coming, &mut self.ready] {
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
        for (index, &x) in (0..amount as i32).zip(columns.iter().cycle()) {
            field.drop(
                Cell {
                    x,
                    row: field.height() + 1 + index / field.width(),
                },
                Puyo::Garbage,
            );
        }
    }
}

/// The points that one garbage puyo costs at this tick. Margin time cuts them to three quarters,
/// and every 16 seconds to half of what they were two cuts before.
pub fn target(settings: &Settings, tick: u32) -> u32 {
    let late = (tick / 60)
        .checked_sub(settings.margin_time)
        .filter(|_| settings.margin_time > 0);
    let cuts = late.map_or(0, |seconds| seconds / 16 + 1);
    let start = if cuts % 2 == 1 {
        settings.target_points * 3 / 4
    } else {
        settings.target_points
    };
    start.checked_shr(cuts / 2).unwrap_or(0).max(1)
}
