//! The strip under the game, which holds all that the host says during play. It is always there, so
//! the game never moves for a message.

mod rows;
mod ruler;
#[cfg(test)]
mod tests;

use super::brush::Brush;
use super::colors::{PAGE, RAISED};
use super::{Font, Line, ProblemSummary, Timeline};
use crate::frame::{Frame, Region, Size};
use rows::Row;
use ruler::Ruler;

const ROWS: usize = 2;
/// In lines of its font. That leaves gaps between the rows, and an edge for a replay's timeline.
const HEIGHT_IN_LINES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bar {
    /// Shows when there is nothing else to say.
    pub title: String,
    /// What the host is doing.
    pub status: Option<Line>,
    pub problem: Option<ProblemSummary>,
    /// What has just happened, the oldest first.
    pub notices: Vec<Line>,
    /// The key that shows the problem and the notices in full.
    pub messages_key: Option<String>,
    /// The first hint: a line of keys for each person.
    pub guide: Vec<Line>,
    /// They take the guide's place.
    pub stats: Vec<Line>,
    /// These stand at the right, each if there is room left. The first has the first pick.
    pub asides: Vec<Line>,
    pub timeline: Option<Timeline>,
}

fn height_in(window: Size) -> usize {
    let wanted = HEIGHT_IN_LINES * Font::for_page(window).cell().height;
    wanted.min(window.height / 2)
}

/// What a window has left for the game and the sidebar.
pub fn room_above(window: Size) -> Size {
    Size {
        height: window.height - height_in(window),
        ..window
    }
}

/// The lowest window that has exactly this room above its bar.
pub fn window_around(room: Size) -> Size {
    // The bar's height depends on the window's, and goes up in steps.
    let mut window = room;
    while room_above(window).height < room.height {
        window.height += 1;
    }
    window
}

impl Bar {
    pub fn paint(&self, size: Size, font: Font) -> Frame {
        let mut frame = Frame::black(size);
        let whole = frame.whole();
        let mut brush = Brush::new(&mut frame, font);
        brush.fill(whole, PAGE);
        let edge = Region::new(0, 0, size.width, font.line_thickness());
        brush.fill(edge, RAISED);

        let ruler = Ruler(font);
        let rows = self.rows(ruler, size.width.saturating_sub(2 * font.margin()));
        let row_height = font.cell().height * 5 / 4;
        let mut top = size.height.saturating_sub(rows.len() * row_height) / 2;
        for row in &rows {
            row.paint(Region::new(0, top, size.width, row_height), &mut brush);
            top += row_height;
        }
        if let Some(timeline) = self.timeline {
            timeline.paint(size.width, &mut brush);
        }
        frame
    }
}

impl Row {
    fn paint(&self, place: Region, brush: &mut Brush) {
        let font = brush.font;
        let ruler = Ruler(font);
        if let Some(color) = self.background {
            brush.fill(place, color);
        }
        let spare_height = place.size.height - font.cell().height;
        let inside = place.inset(font.margin(), spare_height / 2);

        let mut left = inside.left;
        for (index, line) in self.lines.iter().enumerate() {
            if index > 0 {
                left = ruler.paint_divider(left, inside.top, brush);
            }
            left = ruler.paint(line, left, inside.top, brush);
        }
        let asides_width = ruler.width_of_all(&self.asides);
        let mut left = inside.right().saturating_sub(asides_width);
        for aside in &self.asides {
            left = ruler.paint(aside, left, inside.top, brush) + ruler.line_gap();
        }
    }
}
