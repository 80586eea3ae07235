//! What a player can press.

use sdk::Point;

sdk::actions! {
    pub enum Direction {
        /// Turn left.
        Left = ["Left", "@A"],
        /// Turn right.
        Right = ["Right", "@D"],
        /// Turn up.
        Up = ["Up", "@W"],
        /// Turn down.
        Down = ["Down", "@S"],
    }
}

impl Direction {
    /// The move of one cell this way.
    pub fn step(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}
