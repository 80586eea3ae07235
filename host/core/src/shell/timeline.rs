//! The bar under a replay, which shows how far it has come and can be clicked.

use super::painter::{DARK, GOLD, WHITE};
use crate::frame::{Frame, Size};
use crate::round::Tick;

const TRACK: u32 = 0x3A_4258;
/// The strip takes this part of the window's height, but no less than the least.
const HEIGHT_DIVISOR: usize = 36;
const LEAST_HEIGHT: usize = 14;
/// A click counts up to this many times the strip's height above the window's edge.
const REACH: f32 = 2.0;
/// The place is kept this coarsely, so that the window is not drawn again for each tick.
const STEPS: u64 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    step: u64,
}

fn height_in(window: Size) -> usize {
    let wanted = (window.height / HEIGHT_DIVISOR).max(LEAST_HEIGHT);
    wanted.min(window.height / 2)
}

/// The track leaves as much free at each end as the strip is high.
fn track_in(window: Size) -> (usize, usize) {
    let margin = height_in(window).min(window.width / 4);
    (margin, window.width - 2 * margin)
}

impl Timeline {
    pub fn new(now: Tick, end: Tick) -> Self {
        let step = STEPS * u64::from(now.min(end).0) / u64::from(end.0.max(1));
        Self { step }
    }

    pub fn is_at_height(y: f32, window: Size) -> bool {
        y >= window.height as f32 - REACH * height_in(window) as f32
    }

    /// From 0 at its left end to 1 at its right.
    pub fn share_at(x: f32, window: Size) -> f32 {
        let (left, length) = track_in(window);
        ((x - left as f32) / length as f32).clamp(0.0, 1.0)
    }

    /// Covers the bottom of the frame. `paint_rest` gets what lies above that.
    pub fn paint(self, frame: &mut Frame, paint_rest: impl FnOnce(&mut Frame)) {
        let window = frame.size;
        let strip = self.strip(window);
        frame.size.height -= strip.size.height;
        frame.pixels.truncate(frame.size.width * frame.size.height);
        paint_rest(frame);
        frame.pixels.extend(strip.pixels);
        frame.size = window;
    }

    fn strip(self, window: Size) -> Frame {
        let height = height_in(window);
        let (left, length) = track_in(window);
        let now = left + (length as u64 * self.step / STEPS) as usize;
        let mut strip = Frame::black(Size { height, ..window });
        strip.pixels.fill(DARK);
        for (y, row) in strip.pixels.chunks_exact_mut(window.width).enumerate() {
            let from_edge = y.min(height - 1 - y);
            if from_edge >= height / 3 {
                row[left..now].fill(GOLD);
                row[now..left + length].fill(TRACK);
            }
            if from_edge >= height / 7 {
                let half_width = (height / 6).min(left);
                row[now - half_width..now + half_width].fill(WHITE);
            }
        }
        strip
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_fits_a_window_of_any_size_and_leaves_that_size() {
        for (width, height) in [(1, 1), (3, 200), (200, 3), (640, 480)] {
            for tick in [0, 5, 10, 99] {
                let size = Size { width, height };
                let mut frame = Frame::black(size);
                Timeline::new(Tick(tick), Tick(10)).paint(&mut frame, |_| {});
                assert_eq!((frame.size, frame.pixels.len()), (size, width * height));
            }
        }
    }

    #[test]
    fn the_knob_stands_where_a_click_would_put_it() {
        let size = Size {
            width: 640,
            height: 480,
        };
        let mut frame = Frame::black(size);
        Timeline::new(Tick(25), Tick(100)).paint(&mut frame, |_| {});
        let knob = frame.row(473).iter().position(|&pixel| pixel == WHITE);
        let share = Timeline::share_at(knob.unwrap() as f32, size);
        assert!((share - 0.25).abs() < 0.01, "{share}");
    }
}
