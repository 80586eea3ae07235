//! What lies over the game's frame. There is none of it while time passes for the game.

use super::areas::Areas;
use super::brush::Brush;
use super::colors::{DARK, ERROR_PANEL, GOLD, RED, WHITE};
use super::{Card, Font, is_error_headline, wrap};
use crate::frame::{Frame, Region};

const PANEL_OPACITY: u8 = 240;
/// The countdown's badge is at most this part of the frame's shorter side.
const BADGE_DIVISOR: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cover {
    /// How the round has ended.
    pub results: Option<Card>,
    /// In a corner, where it hides little of what the player is getting ready for.
    pub countdown: Option<u32>,
    /// At the bottom: the report of a fault or of a failed build.
    pub failure: Option<String>,
}

impl Cover {
    pub fn paint(&self, stage: &mut Frame, areas: &Areas) {
        if let Some(card) = &self.results {
            card.paint(stage);
        }
        if let Some(report) = &self.failure {
            paint_failure(report, stage, areas.font);
        }
        if let Some(number) = self.countdown {
            let font = areas.font.for_title().for_title();
            paint_countdown(number, areas.frame, &mut Brush::new(stage, font));
        }
    }
}

/// A frame that is too small for it leaves the counting to the bar.
fn paint_countdown(number: u32, frame: Region, brush: &mut Brush) {
    let line_height = brush.font.cell().height;
    let side = line_height * 5 / 4;
    if side * BADGE_DIVISOR > frame.size.width.min(frame.size.height) {
        return;
    }
    let margin = side / 6;
    let left = frame.right() - margin - side;
    let badge = Region::new(left, frame.top + margin, side, side);
    let border = brush.font.line_thickness();
    brush.rounded(badge, GOLD);
    brush.rounded(badge.inset(border, border), DARK);
    let text = number.to_string();
    let indent = side.saturating_sub(brush.font.text_width(&text)) / 2;
    let top = badge.top + (side - line_height) / 2;
    brush.bold_text(left + indent, top, &text, GOLD);
}

/// It stands on the bar, and takes at most half of the stage.
fn paint_failure(report: &str, stage: &mut Frame, font: Font) {
    let size = stage.size;
    let room = font.rows_in(size.height / 2);
    let columns = font.columns_in(size.width);
    let start: Vec<&str> = report.lines().take(room + 1).collect();
    let mut lines = wrap(&start.join("\n"), columns);
    if room < 2 {
        return;
    }
    if lines.len() > room {
        lines.truncate(room - 1);
        lines.push("…".into());
    }
    let height = font.height_of(lines.len());
    let panel = Region::new(0, size.height - height, size.width, height);
    let mut brush = Brush::new(stage, font);
    brush.shade(panel, DARK, PANEL_OPACITY);
    let edge = Region::new(0, panel.top, size.width, 2 * font.line_thickness());
    brush.fill(edge, ERROR_PANEL);
    let mut top = panel.top + font.margin() / 2;
    for line in &lines {
        let color = if is_error_headline(line) { RED } else { WHITE };
        brush.text(font.margin(), top, line, color);
        top += font.cell().height;
    }
}
