//! The board's size and walls: what the settings say, and what mods have set over that.

use std::collections::BTreeMap;

use sdk::prelude::*;

use crate::Snake;
use crate::board::Board;
use crate::settings::Settings;

/// The cells that mods have made solid or open, whatever the `wall` rule says.
#[derive(Default)]
pub struct WallChanges(BTreeMap<Point, bool>);

impl WallChanges {
    pub fn build_board(&self, width: i32, height: i32, cx: &Context<Snake>) -> Board {
        Board::new(width, height, |cell| self.is_wall(cell, cx))
    }

    fn is_wall(&self, cell: Point, cx: &Context<Snake>) -> bool {
        match self.0.get(&cell) {
            Some(&solid) => solid,
            None => cx.rules.wall(cell.x, cell.y),
        }
    }

    pub fn solid_cells(&self) -> impl Iterator<Item = Point> {
        let solid = self.0.iter().filter(|(_, solid)| **solid);
        solid.map(|(&cell, _)| cell)
    }
}

impl Snake {
    /// Takes the new walls, and as much of the new size as the snake fits in.
    pub(crate) fn rebuild_board(&mut self, old: &Settings, cx: &mut Context<Self>) {
        let mut width = cx.settings.width;
        if self.body.iter().any(|segment| segment.cell.x >= width) {
            cx.defer("width", "the snake does not fit");
            width = old.width;
        }
        let mut height = cx.settings.height;
        if self.body.iter().any(|segment| segment.cell.y >= height) {
            cx.defer("height", "the snake does not fit");
            height = old.height;
        }
        self.board = self.wall_changes.build_board(width, height, cx);
        for segment in &self.body {
            self.board.occupy(segment.cell);
        }
    }

    /// Makes a cell solid or open. `None` leaves it to the `wall` rule again.
    pub(crate) fn set_wall(&mut self, cell: Point, solid: Option<bool>, cx: &mut Context<Self>) {
        // This comes first, so that a mod can tidy up after the board has shrunk.
        self.wall_changes.0.remove(&cell);
        if !self.board.area.contains(cell) {
            return;
        }
        if let Some(solid) = solid {
            self.wall_changes.0.insert(cell, solid);
        }
        if self.wall_changes.is_wall(cell, cx) {
            self.board.build_wall(cell);
        } else if self.board.is_wall(cell) {
            self.board.remove_wall(cell);
            if self.body.iter().any(|segment| segment.cell == cell) {
                self.board.occupy(cell);
            }
        }
        self.clear_food_from_walls(cx);
    }
}
