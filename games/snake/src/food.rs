//! Serving food and eating it. The game has one food of its own, and mods may add more.

use sdk::prelude::*;

use crate::mods::Event;
use crate::settings::to_cell;
use crate::{Snake, sound};

/// What mods call the game's own food.
pub const OWN_KIND: &str = "food";

/// A food that a mod has added.
pub struct AddedFood {
    pub kind: String,
    pub points: i32,
    pub growth: i32,
    /// `None` for the colour of the game's own food.
    pub color: Option<Color>,
}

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
        self.food = self.random_cell_for_food(cx.rng);
    }

    /// A free cell that holds no food yet.
    pub(crate) fn random_cell_for_food(&self, rng: &mut Rng) -> Option<Point> {
        let mut cells = self.board.free_cells_from_random(rng);
        cells.find(|cell| self.food != Some(*cell) && !self.added_foods.contains_key(cell))
    }

    /// Keeps food out of the walls: the game's own moves, and an added one is lost.
    pub(crate) fn clear_food_from_walls(&mut self, cx: &mut Context<Self>) {
        let board = &self.board;
        self.added_foods.retain(|&cell, _| !board.is_wall(cell));
        if self.food.is_none_or(|food| board.is_wall(food)) {
            self.place_food(cx);
        }
    }

    /// Takes on the growth from the food on a cell. This comes before the move, since it decides
    /// whether the tail makes way.
    pub(crate) fn expect_meal(&mut self, cell: Point, cx: &Context<Self>) {
        if self.food == Some(cell) {
            let growth = cx.rules.growth(self.score as i32 + 1);
            self.cells_to_grow = self.cells_to_grow.saturating_add_unsigned(growth);
        }
        if let Some(food) = self.added_foods.get(&cell) {
            self.cells_to_grow = self.cells_to_grow.saturating_add(food.growth);
        }
    }

    /// Eats whatever lies under the head.
    pub(crate) fn eat(&mut self, cx: &mut Context<Self>) {
        let cell = self.head().cell;
        let eats_own = self.food == Some(cell);
        if eats_own {
            self.swallow(OWN_KIND.into(), 1, cx);
        }
        if let Some(food) = self.added_foods.remove(&cell) {
            self.swallow(food.kind, food.points, cx);
        }
        if eats_own || self.food.is_none() {
            self.place_food(cx);
        }
    }

    fn swallow(&mut self, kind: String, points: i32, cx: &mut Context<Self>) {
        self.add_score(points);
        if points < 0 {
            sound::retch(cx);
        } else {
            sound::gulp(self.score, cx);
        }
        let cell = self.head().cell;
        cx.raise(Event::Eat {
            x: cell.x,
            y: cell.y,
            kind,
            length: self.body.len() as u32,
            score: self.score,
        });
    }
}
