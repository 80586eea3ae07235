//! Changes that reach a player between two ticks, in whatever phase.

use super::{Phase, Player};
use crate::deal::Colors;
use crate::field::Field;
use crate::settings::Settings;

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

    /// The garbage falls after the next pair to lock.
    pub fn add_garbage(&mut self, count: u32) {
        self.tray.hold(count);
        if self.pair().is_some() {
            self.tray.release_held();
        }
    }

    /// A falling pair goes on if it has room and nothing on the new field falls or pops. Otherwise
    /// it comes in again once the field is at rest.
    pub fn set_board(&mut self, rows: &[String], pop_size: usize) {
        self.field = Field::from_rows(self.field.width(), self.field.height(), rows);
        let mut rested = self.field.clone();
        let is_still = self.field.longest_fall() == 0 && rested.mark_link(pop_size).is_none();
        if is_still && self.pair().is_some_and(|pair| pair.fits(&rested)) {
            self.field = rested;
            return;
        }
        if self.pair().is_some() {
            self.put_pair_back();
        }
        self.settle();
    }

    fn put_pair_back(&mut self) {
        self.pairs_dealt -= 1;
    }

    /// The first of the pairs takes the place of a falling one, and starts from the entry.
    pub fn set_pairs(&mut self, pairs: Vec<Colors>, settings: &Settings) {
        self.dealer.take_over(pairs, settings, self.pairs_placed);
        if self.pair().is_some() {
            self.put_pair_back();
            self.next_pair();
        }
    }
}
