//! What a player can change.

use sdk::prelude::*;

pub const MAX_SIDE: i32 = 128;
const PALETTE_COLORS: usize = 4;

sdk::settings! {
    pub struct Settings {
        /// Columns on the board.
        width: i32 = 20, 4..=MAX_SIDE;
        /// Rows on the board.
        height: i32 = 20, 4..=MAX_SIDE;
        /// Cells per second. At 0 each press is one step.
        #[example = "5 + length / 4"]
        speed: rule(length) -> f32 = 5, 0..=60;
        /// Whether the edges join.
        wrap: bool = false;
        /// Cells gained from a food. The score already counts that food.
        #[example = "score % 5 == 0 and 4 or 1"]
        growth: rule(score) -> u32 = 1, 0..=1000;
        /// Whether a cell is a wall. Cells count from 0 at the top left.
        #[example = "x % 6 == 3 and y % 6 == 3"]
        wall: rule(x, y) -> bool = false;
        /// The first cell, as {x, y}. Random when empty.
        start: Vec<i32> = [], 0..=127;
        /// The length that the snake stretches to as it sets off.
        start_length: u32 = 1, 1..=1000;
        /// Cells to serve food on, in order, as {{x, y}, ...}. After these it is random.
        foods: Vec<Vec<i32>> = [], 0..=127;
        /// Quick turns that wait for their step. At 0 only the latest counts.
        turn_queue: usize = 2, 0..=8;
        /// Whether a turn straight back is ignored.
        ignore_reversal: bool = true;
        /// Whether the head may enter the cell that the tail is leaving.
        follow_tail: bool = true;
        /// Colours of the ground, the snake, the food and the walls.
        #[cosmetic]
        palette: Vec<Color> = ["#1D3A34", "#8BE04E", "#FF5A4D", "#7C8AA5"];
    }
}

/// The cell that a list of two numbers names.
pub fn to_cell(numbers: &[i32]) -> Option<Point> {
    match *numbers {
        [x, y] => Some(Point::new(x, y)),
        _ => None,
    }
}

impl Settings {
    /// Whether the settings that only matter as a round starts are the same.
    pub fn starts_like(&self, other: &Self) -> bool {
        self.start == other.start
            && self.start_length == other.start_length
            && self.foods == other.foods
    }

    pub fn check(&self, problems: &mut Problems) {
        if !self.start.is_empty()
            && let Err(reason) = self.check_cell(&self.start)
        {
            problems.reject("start", reason);
        }
        for food in &self.foods {
            if let Err(reason) = self.check_cell(food) {
                problems.reject("foods", reason);
                break;
            }
        }
        if self.palette.len() != PALETTE_COLORS {
            let reason = "it takes four colours: ground, snake, food and walls";
            problems.reject("palette", reason);
        }
    }

    fn check_cell(&self, numbers: &[i32]) -> Result<(), String> {
        let Self { width, height, .. } = *self;
        let Some(Point { x, y }) = to_cell(numbers) else {
            return Err("a cell is two numbers, as in {3, 4}".into());
        };
        if x >= width || y >= height {
            return Err(format!(
                "{{{x}, {y}}} is off the {width}x{height} board, whose cells count from 0"
            ));
        }
        Ok(())
    }
}
