//! Lines and circles. Both cost no more than their visible rows or columns.

use super::screen::Area;
use crate::{Color, Screen};

/// How far a disc reaches sideways, `dy` rows from its centre; -1 if it misses that row.
fn reach(radius: i64, dy: i64) -> i64 {
    if dy.abs() > radius {
        -1
    } else {
        (radius * radius + radius - dy * dy).isqrt().min(radius)
    }
}

impl Screen {
    /// Draws a line, both ends included.
    pub fn line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: Color) {
        let (from, to) = (self.locate(x0, y0), self.locate(x1, y1));
        let steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        // From here on the first coordinate is the one that changes more.
        let turn = |(a, b)| if steep { (b, a) } else { (a, b) };
        let (from, to) = (turn(from).min(turn(to)), turn(from).max(turn(to)));
        let first = from.0.max(turn((self.clip.left, self.clip.top)).0);
        let last = to.0.min(turn((self.clip.right, self.clip.bottom)).0 - 1);
        let (run, rise) = ((to.0 - from.0).max(1) as u64, to.1 - from.1);
        for along in first..=last {
            // Both factors are below 2^32.
            let climbed = ((along - from.0) as u64 * rise.unsigned_abs() + run / 2) / run;
            let (x, y) = turn((along, from.1 + climbed as i64 * rise.signum()));
            self.plot(x, y, color);
        }
    }

    /// Fills a circle that is `2 * radius + 1` pixels wide.
    pub fn fill_circle(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        self.circle(x, y, radius, color, |_, _| 0);
    }

    /// Draws the outermost pixels of that circle.
    pub fn stroke_circle(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        self.circle(x, y, radius, color, |radius, dy| {
            (reach(radius, dy.abs() + 1) + 1).min(reach(radius, dy))
        });
    }

    /// Fills each row from `hole` pixels beside the centre outwards.
    fn circle(&mut self, x: i32, y: i32, radius: i32, color: Color, hole: fn(i64, i64) -> i64) {
        let ((x, y), radius) = (self.locate(x, y), i64::from(radius));
        for row in (y - radius).max(self.clip.top)..(y + radius + 1).min(self.clip.bottom) {
            let (inner, outer) = (hole(radius, row - y), reach(radius, row - y));
            self.fill_area(Area::new(x - outer, row, outer - inner + 1, 1), color);
            self.fill_area(Area::new(x + inner, row, outer - inner + 1, 1), color);
        }
    }
}
