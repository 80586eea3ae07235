//! The host's text and panels. They are drawn in window pixels, so no game's size affects them.

use super::brush::Brush;
pub use super::colors::{DARK, GOLD, GREY};
pub use super::font::Font;
use crate::frame::{Frame, Region, Size};
use crate::text::one_line;

/// A line is cut after this many characters before it is wrapped.
const LONGEST_LINE: usize = 1000;
/// From this size on, a window gets the large font.
pub const ROOMY: Size = Size {
    width: 900,
    height: 680,
};

/// Breaks text into lines of at most `columns` characters, at spaces where it can. A space at a
/// break stays at the end of its line, where it may be one character more.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let columns = columns.max(1);
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut rest: Vec<char> = one_line(line, LONGEST_LINE).chars().collect();
        while rest.len() > columns {
            let last_space = rest[..=columns].iter().rposition(|&c| c == ' ');
            let length = match last_space {
                // An earlier break would waste most of the line.
                Some(space) if space > columns / 2 => space + 1,
                _ => columns,
            };
            lines.push(rest.drain(..length).collect());
        }
        lines.push(rest.into_iter().collect());
    }
    lines
}

/// Works on a grid of character cells, with a margin of half a cell's height at each side.
pub struct Painter<'a> {
    frame: &'a mut Frame,
    font: Font,
    cell: Size,
    pub columns: usize,
    pub rows: usize,
}

impl<'a> Painter<'a> {
    pub fn with_font(font: Font, frame: &'a mut Frame) -> Self {
        Self {
            font,
            cell: font.cell(),
            columns: font.columns_in(frame.size.width),
            rows: font.rows_in(frame.size.height),
            frame,
        }
    }

    fn left_of(&self, column: usize) -> usize {
        self.font.margin() + column * self.cell.width
    }

    /// The rows are centred in the frame.
    fn top_of(&self, row: usize) -> usize {
        let spare = self
            .frame
            .size
            .height
            .saturating_sub(self.rows * self.cell.height);
        spare / 2 + row * self.cell.height
    }

    /// Shades these cells and a little beside them. At the edge of the grid it goes on to the edge
    /// of the window.
    pub fn panel(
        &mut self,
        column: usize,
        row: usize,
        columns: usize,
        rows: usize,
        color: u32,
        alpha: u8,
    ) {
        let left = self.left_of(column) - self.font.margin();
        let top = if row == 0 { 0 } else { self.top_of(row) };
        let right = if column + columns >= self.columns {
            self.frame.size.width
        } else {
            self.left_of(column + columns) + self.font.margin()
        };
        let bottom = if row + rows >= self.rows {
            self.frame.size.height
        } else {
            self.top_of(row + rows)
        };
        let area = Region::new(
            left,
            top,
            right.saturating_sub(left),
            bottom.saturating_sub(top),
        );
        Brush::new(self.frame, self.font).shade(area, color, alpha);
    }

    /// What does not fit in the row is left off.
    pub fn text(&mut self, column: usize, row: usize, text: &str, color: u32) {
        let (left, top) = (self.left_of(column), self.top_of(row));
        let room = self.columns.saturating_sub(column);
        let shown: String = text.chars().take(room).collect();
        Brush::new(self.frame, self.font).text(left, top, &shown, color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_broken_at_spaces_and_long_words_anywhere() {
        assert_eq!(
            wrap("one two three\nfour", 8),
            ["one two ", "three", "four"]
        );
        assert_eq!(wrap("a 0123456789", 8), ["a 012345", "6789"]);
        assert_eq!(wrap("ab", 0), ["a", "b"]);
    }

    #[test]
    fn a_panel_of_the_whole_grid_covers_the_whole_frame_however_small() {
        for (width, height) in [(1, 1), (30, 5), (333, 222), (900, 680)] {
            let mut frame = Frame::black(Size { width, height });
            let mut painter = Painter::with_font(Font::Small, &mut frame);
            painter.text(0, 0, "a → 漢", GREY);
            painter.panel(0, 0, painter.columns, painter.rows, GOLD, u8::MAX);
            assert!(frame.pixels.iter().all(|&pixel| pixel == GOLD));
        }
    }
}
