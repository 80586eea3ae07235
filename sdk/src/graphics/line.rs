//! Lines. One costs no more than its visible rows or columns.

use super::area::Position;
use crate::{Color, Screen};

/// The axis along which a line changes more. It has one pixel for each step along it.
#[derive(Clone, Copy)]
enum MajorAxis {
    X,
    Y,
}

/// A position as seen from the major axis, so that one loop draws flat and steep lines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Projected {
    along: i64,
    across: i64,
}

impl MajorAxis {
    fn of(from: Position, to: Position) -> Self {
        if (to.y - from.y).abs() > (to.x - from.x).abs() {
            Self::Y
        } else {
            Self::X
        }
    }

    fn project(self, Position { x, y }: Position) -> Projected {
        match self {
            Self::X => Projected {
                along: x,
                across: y,
            },
            Self::Y => Projected {
                along: y,
                across: x,
            },
        }
    }

    fn position(self, along: i64, across: i64) -> Position {
        match self {
            Self::X => Position {
                x: along,
                y: across,
            },
            Self::Y => Position {
                x: across,
                y: along,
            },
        }
    }
}

impl Screen {
    /// Draws a line, both ends included.
    pub fn line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: Color) {
        let from = self.locate(x0, y0);
        let to = self.locate(x1, y1);
        let axis = MajorAxis::of(from, to);
        // Ordering the ends gives the same pixels whichever way the line was given.
        let start = axis.project(from).min(axis.project(to));
        let end = axis.project(from).max(axis.project(to));
        let visible = match axis {
            MajorAxis::X => self.clip.left..self.clip.right,
            MajorAxis::Y => self.clip.top..self.clip.bottom,
        };
        let first = start.along.max(visible.start);
        let last = end.along.min(visible.end - 1);
        let run = (end.along - start.along).max(1) as u64;
        let rise = end.across - start.across;
        for along in first..=last {
            let steps = (along - start.along) as u64;
            // Both factors are below 2^32. Adding half of the divisor rounds to the nearest pixel.
            let climbed = (steps * rise.unsigned_abs() + run / 2) / run;
            let across = start.across + climbed as i64 * rise.signum();
            self.plot(axis.position(along, across), color);
        }
    }
}
