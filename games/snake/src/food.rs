//! Serving food.

use sdk::prelude::*;

use crate::Snake;
use crate::settings::to_cell;

impl Snake {
    /// Takes the next listed cell that is no wall, or else a random free one.
    pub(crate) fn place_food(&mut self, cx: &mut Context<Self>) {
        while let Some(listed) = cx.settings.foods.get(self.foods_used) {
            self.foods_used += 1;
            if let Some(cell) = to_cell(listed)
                && !self.board.is_wall(cell)
            {
                self.food = Some(cell);
                return;
            }
        }
        self.food = self.board.random_free_cell(cx.rng);
    }
}
