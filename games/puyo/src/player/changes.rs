//! Changes that reach a player between two ticks, in whatever phase.

use super::{Phase, Player};
use crate::field::Field;

/// A player's field and phase at another size, not yet in force.
pub struct Resized {
    field: Field,
    phase: Phase,
}

impl Player {
    /// `None` unless everything fits.
    pub fn resized(&self, width: i32, height: i32) -> Option<Resized> {
        let field = self.field.resized(width, height)?;
        let phase = match self.phase {
            Phase::Steering(pair) => Phase::Steering(pair.pushed_inside(&field)?),
            other => other,
        };
        Some(Resized { field, phase })
    }

    pub fn apply_resize(&mut self, resized: Resized) {
        self.field = resized.field;
        self.phase = resized.phase;
    }
}
