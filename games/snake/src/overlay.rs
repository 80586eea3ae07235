//! What mods have put on cells, kept through every change of the board's size.

use sdk::prelude::*;

use crate::settings::MAX_SIDE;

const LARGEST_BOARD: Rect = Rect::new(0, 0, MAX_SIDE, MAX_SIDE);

/// At most one value for each cell of the largest board.
#[derive(Default)]
pub struct Overlay<T> {
    /// Row by row, and only as far as the last cell that has had a value.
    values: Vec<Option<T>>,
}

fn index(cell: Point) -> Option<usize> {
    if !LARGEST_BOARD.contains(cell) {
        return None;
    }
    Some((cell.y * MAX_SIDE + cell.x) as usize)
}

impl<T: Copy> Overlay<T> {
    pub fn is_unused(&self) -> bool {
        self.values.is_empty()
    }

    pub fn get(&self, cell: Point) -> Option<T> {
        *self.values.get(index(cell)?)?
    }

    /// Only a cell in `area` gets a value. Any can be cleared, so that a mod can tidy up after the
    /// board has shrunk.
    pub fn set(&mut self, cell: Point, value: Option<T>, area: Rect) {
        let Some(index) = index(cell) else {
            return;
        };
        if index >= self.values.len() {
            self.values.resize(index + 1, None);
        }
        self.values[index] = value.filter(|_| area.contains(cell));
    }
}
