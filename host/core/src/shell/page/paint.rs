//! How a page looks.

use super::geometry::Geometry;
use super::paint_row::paint_row;
use super::{Hint, Page};
use crate::frame::{Frame, Region};
use crate::shell::brush::{Brush, fitted};
use crate::shell::colors::{DARK, FAINT, GOLD, GREY, PAGE, RAISED, WHITE};
use crate::shell::wrap;

/// The picture's share of the side's height, at most.
const PICTURE_PERCENT: usize = 55;

/// Clears the window to a page's background, and writes its title.
pub fn paint_title(title: &str, subtitle: &str, window: &mut Frame) {
    let geometry = Geometry::of_window(window.size);
    let (header, whole) = (geometry.header, window.whole());
    let mut brush = Brush::new(window, geometry.font);
    brush.fill(whole, PAGE);
    let band = Region::new(0, 0, whole.size.width, header.size.height);
    brush.fill(band, DARK);

    let font = geometry.font.for_title();
    let title = fitted(title, header.size.width / font.cell().width);
    let top = header.size.height.saturating_sub(font.cell().height) / 2;
    let end = brush
        .in_font(font)
        .bold_text(header.left, top, &title, WHITE);

    let room = header.right().saturating_sub(end + geometry.unit);
    let subtitle = fitted(subtitle, geometry.columns_in(room));
    let left = header.right() - geometry.font.text_width(&subtitle);
    brush.text(left, geometry.unit, &subtitle, GREY);
}

/// Draws a page's foot.
pub fn paint_hints(hints: &[Hint], window: &mut Frame) {
    let geometry = Geometry::of_window(window.size);
    let footer = geometry.footer;
    let band = Region::new(0, footer.top, window.size.width, footer.size.height);
    let mut brush = Brush::new(window, geometry.font);
    brush.fill(band, DARK);
    for (hint, place) in geometry.hints(hints) {
        let mut left = place.left;
        for cap in &hint.caps {
            left = brush.key_cap(left, place.top, cap) + geometry.gap();
        }
        brush.text(left, place.top, &hint.text, GREY);
    }
}

impl Page {
    /// Covers all of the window.
    pub fn paint(&self, window: &mut Frame) {
        paint_title(&self.title, &self.subtitle, window);
        let geometry = Geometry::of(self, window.size);
        let mut brush = Brush::new(window, geometry.font);
        self.paint_rows(&geometry, &mut brush);
        self.paint_side(&geometry, &mut brush);
        paint_hints(&self.hints, window);
    }

    fn paint_rows(&self, geometry: &Geometry, brush: &mut Brush) {
        let rows_shown = geometry.rows_shown();
        let first = self.cursor.first_shown_of(&self.rows, rows_shown);
        let shown = self.rows.iter().skip(first).take(rows_shown);
        for (line, row) in shown.enumerate() {
            let is_selected = self.selected() == Some(first + line);
            paint_row(row, is_selected, geometry.row(line), geometry, brush);
        }
        if self.rows.len() > rows_shown {
            self.paint_scroll_bar(first, geometry, brush);
        }
    }

    fn paint_scroll_bar(&self, first: usize, geometry: &Geometry, brush: &mut Brush) {
        let left = geometry.list.right() + geometry.gap();
        let width = geometry.gap();
        let height = geometry.rows_shown() * geometry.row_height;
        brush.rounded(Region::new(left, geometry.list.top, width, height), RAISED);

        let length = height * geometry.rows_shown() / self.rows.len();
        let length = length.max(geometry.unit).min(height);
        let offset = (height - length) * first / (self.rows.len() - geometry.rows_shown());
        let thumb = Region::new(left, geometry.list.top + offset, width, length);
        brush.rounded(thumb, FAINT);
    }

    fn paint_side(&self, geometry: &Geometry, brush: &mut Brush) {
        let side = geometry.side;
        let mut top = side.top;
        if let Some(picture) = &self.picture
            && geometry.has_room_for_picture
        {
            let mut room = side;
            let at_full_width = side.size.width * picture.size.height / picture.size.width.max(1);
            room.size.height = at_full_width.min(side.size.height * PICTURE_PERCENT / 100);
            brush.fill(room, DARK);
            brush.picture(room, picture);
            top = room.bottom() + geometry.unit * 3 / 4;
        }
        let columns = geometry.columns_in(side.size.width);
        for (text, color) in self.paragraphs() {
            for line in wrap(text, columns) {
                if top + geometry.unit > side.bottom() {
                    return;
                }
                brush.text(side.left, top, &line, color);
                top += geometry.unit;
            }
            if geometry.has_room_for_picture {
                top += geometry.unit / 2;
            }
        }
    }

    /// The side's texts with their colours, the most important first.
    fn paragraphs(&self) -> Vec<(&str, u32)> {
        let mut paragraphs = Vec::new();
        if let Some(note) = &self.note {
            paragraphs.push((note.as_str(), GOLD));
        }
        if let Some(selected) = self.selected() {
            let row = &self.rows[selected];
            paragraphs.push((&row.help, WHITE));
            paragraphs.push((&row.details, GREY));
        }
        paragraphs.retain(|(text, _)| !text.is_empty());
        paragraphs
    }
}
