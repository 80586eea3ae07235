//! Places on a field. Rows count up from 0 at the floor.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub row: i32,
}

impl Cell {
    pub const fn new(x: i32, row: i32) -> Self {
        Self { x, row }
    }

    pub fn moved(self, step: Step) -> Self {
        Self::new(self.x + step.right, self.row + step.up)
    }

    pub fn neighbour(self, side: Side) -> Self {
        self.moved(side.step())
    }
}

/// A move by so many cells.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub right: i32,
    pub up: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Up,
    Right,
    Down,
    Left,
}

impl Side {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn step(self) -> Step {
        match self {
            Self::Up => Step { right: 0, up: 1 },
            Self::Right => Step { right: 1, up: 0 },
            Self::Down => Step { right: 0, up: -1 },
            Self::Left => Step { right: -1, up: 0 },
        }
    }

    pub fn clockwise(self) -> Self {
        match self {
            Self::Up => Self::Right,
            Self::Right => Self::Down,
            Self::Down => Self::Left,
            Self::Left => Self::Up,
        }
    }

    pub fn opposite(self) -> Self {
        self.clockwise().clockwise()
    }

    pub fn anticlockwise(self) -> Self {
        self.opposite().clockwise()
    }
}
