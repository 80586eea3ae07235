//! The track along the top of a replay's bar, which shows how far it has come and can be clicked.

use super::Font;
use super::brush::Brush;
use super::colors::{GOLD, KEY_CAP, WHITE};
use crate::frame::Region;
use crate::round::Tick;

/// The place is kept this coarsely, so that the bar is not drawn again for each tick.
const STEPS: u64 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    step: u64,
}

/// It begins and ends where the bar's text does.
fn track_in(bar_width: usize, font: Font) -> Region {
    let margin = font.margin().min(bar_width / 4);
    Region::new(margin, 0, bar_width - 2 * margin, font.cell().height / 4)
}

impl Timeline {
    pub fn new(now: Tick, end: Tick) -> Self {
        let step = STEPS * u64::from(now.min(end).0) / u64::from(end.0.max(1));
        Self { step }
    }

    /// From 0 at its left end to 1 at its right.
    pub fn share_at(x: f32, bar_width: usize, font: Font) -> f32 {
        let track = track_in(bar_width, font);
        ((x - track.left as f32) / track.size.width as f32).clamp(0.0, 1.0)
    }

    pub fn paint(self, bar_width: usize, brush: &mut Brush) {
        let track = track_in(bar_width, brush.font);
        let thickness = track.size.height;
        let played = (track.size.width as u64 * self.step / STEPS) as usize;
        brush.fill(track, KEY_CAP);
        brush.fill(Region::new(track.left, 0, played, thickness), GOLD);
        let knob_left = (track.left + played).saturating_sub(thickness);
        let knob = Region::new(knob_left, 0, 2 * thickness, thickness * 3 / 2);
        brush.fill(knob, WHITE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::{Frame, Size};

    fn painted(tick: u32, width: usize, height: usize) -> Frame {
        let mut frame = Frame::black(Size { width, height });
        let mut brush = Brush::new(&mut frame, Font::Small);
        Timeline::new(Tick(tick), Tick(100)).paint(width, &mut brush);
        frame
    }

    #[test]
    fn its_knob_shows_in_a_bar_of_any_size() {
        for (width, height) in [(1, 1), (3, 200), (200, 3), (640, 48)] {
            for tick in [0, 50, 100, 999] {
                assert!(painted(tick, width, height).pixels.contains(&WHITE));
            }
        }
    }

    #[test]
    fn the_knob_stands_where_a_click_would_put_it() {
        let frame = painted(25, 640, 48);
        let knob = frame.row(0).iter().position(|&pixel| pixel == WHITE);
        let share = Timeline::share_at(knob.unwrap() as f32, 640, Font::Small);
        assert!((share - 0.25).abs() < 0.01, "{share}");
    }
}
