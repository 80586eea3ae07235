//! What a player can change, and what they can press.

use sdk::prelude::*;

sdk::settings! {
    pub struct Settings {
        /// Columns on the board.
        width: i32 = 20, 4..=128;
        /// Rows on the board.
        height: i32 = 20, 4..=128;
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

sdk::actions! {
    pub enum Direction {
        /// Turn left.
        Left = ["Left", "A"],
        /// Turn right.
        Right = ["Right", "D"],
        /// Turn up.
        Up = ["Up", "W"],
        /// Turn down.
        Down = ["Down", "S"],
    }
}

impl Direction {
    pub fn step(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
        }
    }

    pub fn reverses(self, other: Self) -> bool {
        self.step() + other.step() == Point::default()
    }
}

/// The cell that a list of two numbers names.
pub fn cell(pair: &[i32]) -> Option<Point> {
    if let &[x, y] = pair {
        Some(Point::new(x, y))
    } else {
        None
    }
}

impl Settings {
    pub fn check(&self, problems: &mut Problems) {
        let (width, height) = (self.width, self.height);
        let fault = |pair: &[i32]| match cell(pair) {
            None => Some("a cell is two numbers, as in {3, 4}".into()),
            Some(Point { x, y }) if x >= width || y >= height => Some(format!(
                "{{{x}, {y}}} is off the {width}x{height} board, whose cells count from 0"
            )),
            Some(_) => None,
        };
        if let Some(fault) = fault(&self.start).filter(|_| !self.start.is_empty()) {
            problems.reject("start", fault);
        }
        if let Some(fault) = self.foods.iter().find_map(|food| fault(food)) {
            problems.reject("foods", fault);
        }
        if self.palette.len() != 4 {
            problems.reject(
                "palette",
                "it takes four colours: ground, snake, food and walls",
            );
        }
    }
}
