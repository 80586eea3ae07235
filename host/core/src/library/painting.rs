//! Draws the library.

use super::{Library, View};
use crate::frame::Region;
use crate::shell::Font;
use crate::shell::brush::{Brush, fitted};
use crate::shell::colors::{FAINT, GOLD, GREY, RAISED, RED, WHITE};
use crate::shell::page::{paint_hints, paint_title};

impl Library {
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
            let tile = &self.tiles[game];
            tile.paint(
                place,
                tile.caption(&self.tiles),
                game == self.grid.selected,
                &mut brush,
            );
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
