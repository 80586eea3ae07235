//! Points and rectangles.

use std::ops::{Add, Sub};

/// A position or a step, in pixels or in cells. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Across.
    pub x: i32,
    /// Down.
    pub y: i32,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle of pixels or of cells. It is empty unless both sides are positive.
///
/// ```
/// use sdk::{Point, Rect};
///
/// let board = Rect::new(0, 0, 3, 2);
/// assert!(board.contains(Point::new(2, 1)) && !board.contains(Point::new(3, 1)));
/// assert_eq!(board.inset(-1).points().count(), 5 * 4);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// Columns.
    pub width: i32,
    /// Rows.
    pub height: i32,
}

impl Rect {
    /// The rectangle whose top left corner is `x`, `y`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// Whether the point is inside.
    pub fn contains(self, point: Point) -> bool {
        // The differences may not fit in an `i32`.
        let column = i64::from(point.x) - i64::from(self.x);
        let row = i64::from(point.y) - i64::from(self.y);
        (0..self.width.into()).contains(&column) && (0..self.height.into()).contains(&row)
    }

    /// The rectangle with every edge moved inwards, or outwards if `by` is negative.
    #[must_use]
    pub fn inset(self, by: i32) -> Self {
        let shrink = |side: i32| side.saturating_sub(by.saturating_mul(2));
        Self::new(
            self.x.saturating_add(by),
            self.y.saturating_add(by),
            shrink(self.width),
            shrink(self.height),
        )
    }

    /// Every point inside, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let columns = self.x..self.x.saturating_add(self.width);
        let rows = self.y..self.y.saturating_add(self.height);
        rows.flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
    }
}
