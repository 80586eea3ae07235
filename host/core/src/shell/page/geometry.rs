//! Where the parts of a page lie in a window. Painting and the mouse both go by this.

use super::{Hint, Page};
use crate::frame::{Region, Size};
use crate::shell::Font;
use crate::shell::brush::key_cap_width;

/// A wider window gets margins.
const MOST_COLUMNS: usize = 104;
/// From this width on, the picture and the help stand beside the rows.
const COLUMNS_FOR_SIDE: usize = 72;
const LIST_PERCENT: usize = 60;
/// In a narrow window the help has so many lines under the rows.
const HELP_LINES_BELOW: usize = 3;

pub struct Geometry {
    pub font: Font,
    /// The height of a line of text. All distances are made of it.
    pub unit: usize,
    pub header: Region,
    pub list: Region,
    pub row_height: usize,
    /// For the help, and beside the rows also for the picture.
    pub side: Region,
    pub has_room_for_picture: bool,
    pub footer: Region,
}

impl Geometry {
    /// With a body that is not yet shared out: all of it is `list`.
    pub fn of_window(window: Size) -> Self {
        let font = Font::for_page(window);
        let cell = font.cell();
        let unit = cell.height;
        let width = window.width.saturating_sub(2 * unit);
        let width = width.min(MOST_COLUMNS * cell.width);
        let left = (window.width - width) / 2;

        let header = Region::new(left, 0, width, 3 * unit);
        let footer = Region::new(
            left,
            window.height.saturating_sub(2 * unit),
            width,
            2 * unit,
        );
        let between = footer.top.saturating_sub(header.bottom());
        let body = Region::new(left, header.bottom(), width, between).inset(0, unit / 2);
        Self {
            font,
            unit,
            header,
            list: body,
            row_height: unit + unit / 8,
            side: Region::new(body.right(), body.top, 0, 0),
            has_room_for_picture: false,
            footer,
        }
    }

    pub fn of(page: &Page, window: Size) -> Self {
        let mut geometry = Self::of_window(window);
        if !page.is_text() {
            geometry.make_room_for_help();
        }
        geometry
    }

    fn make_room_for_help(&mut self) {
        let body = self.list;
        let Size { width, height } = body.size;
        self.row_height = self.unit * 3 / 2;
        self.has_room_for_picture = self.columns_in(width) >= COLUMNS_FOR_SIDE;
        if self.has_room_for_picture {
            self.list.size.width = width * LIST_PERCENT / 100;
            let left = self.list.right() + self.unit * 3 / 2;
            self.side = Region::new(left, body.top, body.right().saturating_sub(left), height);
        } else {
            let help_height = (HELP_LINES_BELOW * self.unit).min(height / 2);
            self.list.size.height = height - help_height;
            self.side = Region::new(body.left, self.list.bottom(), width, help_height);
        }
    }

    pub fn columns_in(&self, width: usize) -> usize {
        width / self.font.cell().width
    }

    /// At least one.
    pub fn rows_shown(&self) -> usize {
        (self.list.size.height / self.row_height).max(1)
    }

    /// `line` counts from the first row that shows.
    pub fn row(&self, line: usize) -> Region {
        let top = self.list.top + line * self.row_height;
        Region::new(self.list.left, top, self.list.size.width, self.row_height)
    }

    /// The line of text in a row.
    pub fn text_of(&self, row: Region) -> Region {
        row.inset(self.unit * 3 / 4, (self.row_height - self.unit) / 2)
    }

    /// The hints that fit, each with its place.
    pub fn hints<'a>(&self, hints: &'a [Hint]) -> Vec<(&'a Hint, Region)> {
        let line = self.footer.inset(0, self.unit / 2);
        let mut left = line.left;
        let mut placed = Vec::new();
        for hint in hints {
            let mut width = self.font.text_width(&hint.text);
            for cap in &hint.caps {
                width += key_cap_width(self.font, cap) + self.gap();
            }
            if left + width <= line.right() {
                placed.push((hint, Region::new(left, line.top, width, self.unit)));
                left += width + self.unit;
            }
        }
        placed
    }

    /// After a key cap.
    pub fn gap(&self) -> usize {
        self.unit / 4
    }
}

impl Page {
    /// How many characters a line may have on a page of text.
    pub fn text_columns(window: Size) -> usize {
        let geometry = Geometry::of_window(window);
        geometry.columns_in(geometry.text_of(geometry.row(0)).size.width)
    }

    /// What lies between the title and the hints, for a page that draws something else than rows.
    pub fn body(window: Size) -> Region {
        Geometry::of_window(window).list
    }
}
