//! What the library shows in each of its views.

use super::tile::Tile;
use super::{Library, View};
use crate::frame::{Region, Size};
use crate::shell::brush::{Brush, fitted};
use crate::shell::colors::{FAINT, GOLD, GREY, RAISED, RED, WHITE};
use crate::shell::page::{Control, Hint, Nav, Page, Row, paint_hints, paint_title};
use crate::shell::{Font, wrap};

/// The rows of a page that holds nothing but an error.
pub(super) fn error_rows(error: &str, window: Size) -> Vec<Row> {
    let lines = wrap(error, Page::text_columns(window));
    let row_of = |line| Row::new(line, Control::Line(RED));
    lines.into_iter().map(row_of).collect()
}

impl Library {
    fn tile(&self) -> &Tile {
        &self.tiles[self.selected()]
    }

    /// What shows, unless that is the grid.
    pub fn page(&self) -> Option<Page> {
        let (tile, window) = (self.tile(), self.canvas.size);
        let navigator = &self.controls.navigator;
        let back = navigator.hint(&[Nav::Back], "Back");
        let mut page = match &self.view {
            View::Grid | View::Opening(_) | View::Closed(_) => return None,
            View::Game(game_page) => game_page.page(tile, navigator, window),
            View::Error(error, cursor) => Page {
                title: tile.title().into(),
                subtitle: "cannot be played".into(),
                rows: error_rows(error, window),
                cursor: *cursor,
                hints: vec![back],
                ..Page::default()
            },
            View::Quitting(cursor) => Page {
                title: "Quit Pixelhost?".into(),
                rows: vec![
                    Row::new("Quit", Control::Button).help("Your rounds and scores are kept."),
                    Row::new("Back to the games", Control::Button),
                ],
                cursor: *cursor,
                hints: vec![navigator.hint(&[Nav::Confirm], "Choose"), back],
                ..Page::default()
            },
        };
        page.note = self.note.clone().or(page.note);
        Some(page)
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        if let Some(page) = self.page() {
            return page.hints;
        }
        let navigator = &self.controls.navigator;
        if matches!(self.view, View::Opening(_)) {
            return vec![navigator.hint(&[Nav::Back], "Cancel")];
        }
        vec![
            navigator.hint(&[Nav::Left, Nav::Right], "Choose"),
            navigator.hint(&[Nav::Confirm], "Open"),
            navigator.hint(&[Nav::Back], "Quit"),
        ]
    }

    pub(super) fn paint(&mut self) {
        match self.page() {
            Some(page) => page.paint(&mut self.canvas),
            None => self.paint_grid(),
        }
    }

    fn paint_grid(&mut self) {
        let (shape, hints, blurb) = (self.shape(), self.hints(), self.blurb());
        let position = format!("{} of {}", self.selected() + 1, self.tiles.len());
        paint_title("Pixelhost", &position, &mut self.canvas);

        let font = Font::for_page(self.canvas.size);
        let mut brush = Brush::new(&mut self.canvas, font);
        for (game, place) in self.grid.places(shape) {
            self.tiles[game].paint(place, game == self.grid.selected, &mut brush);
        }
        if let Some(thumb) = self.grid.thumb(shape) {
            brush.rounded(shape.scroll_bar, RAISED);
            brush.rounded(thumb, FAINT);
        }
        paint_centred(&blurb, shape.blurb, &mut brush);
        paint_hints(&hints, &mut self.canvas);
    }

    /// The lines under the grid, with their colours.
    fn blurb(&self) -> [(String, u32); 2] {
        let tile = self.tile();
        let (text, color) = match (&self.view, &self.note, tile.error()) {
            (View::Opening(_), ..) => ("Opening…", WHITE),
            (_, Some(note), _) => (note.as_str(), GOLD),
            (_, _, Some(error)) => (error.lines().next().unwrap_or_default(), RED),
            _ => (tile.about().unwrap_or(tile.title()), WHITE),
        };
        [(text.into(), color), (tile.entry.location.clone(), GREY)]
    }
}

fn paint_centred(lines: &[(String, u32)], room: Region, brush: &mut Brush) {
    let cell = brush.font.cell();
    for (number, (text, color)) in lines.iter().enumerate() {
        let text = fitted(text, room.size.width / cell.width);
        let indent = (room.size.width - brush.font.text_width(&text)) / 2;
        let top = room.top + number * cell.height;
        brush.text(room.left + indent, top, &text, *color);
    }
}
