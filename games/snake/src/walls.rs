//! The board's size and walls: what the settings say, and what mods have set over that.

use sdk::prelude::*;

use crate::Snake;
use crate::board::Board;
use crate::settings::Settings;

impl Snake {
    pub(crate) fn build_board(&self, width: i32, height: i32, cx: &Context<Self>) -> Board {
        Board::new(width, height, |cell| self.should_be_wall(cell, cx))
    }

    fn should_be_wall(&self, cell: Point, cx: &Context<Self>) -> bool {
        match self.wall_changes.get(cell) {
            Some(solid) => solid,
            None => cx.rules.wall(cell.x, cell.y),
        }
    }

    /// The walls that mods have built on the board.
    pub(crate) fn added_walls(&self) -> Vec<Point> {
        if self.wall_changes.is_unused() {
            return Vec::new();
        }
        let is_added = |&cell: &Point| self.wall_changes.get(cell) == Some(true);
        self.board.area.points().filter(is_added).collect()
    }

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
        self.board = self.build_board(width, height, cx);
        for segment in &self.body {
            self.board.occupy(segment.cell);
        }
    }

    /// Makes a cell solid or open. `None` leaves it to the `wall` rule again.
    pub(crate) fn set_wall(&mut self, cell: Point, solid: Option<bool>, cx: &mut Context<Self>) {
        self.wall_changes.set(cell, solid, self.board.area);
        if !self.board.area.contains(cell) {
            return;
        }
        if self.should_be_wall(cell, cx) {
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
