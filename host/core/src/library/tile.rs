//! One game in the library, and how it looks in the grid.

use std::rc::Rc;

use super::{Preview, Selection};
use crate::frame::{Frame, Region};
use crate::shell::brush::{Brush, fitted};
use crate::shell::colors::{DARK, FAINT, GREY, RAISED, RED, SELECTION, SKY, WHITE};
use crate::shell::wrap;

/// A game that the driver has found. Its texts are foreign.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// Its file's name, without the extension.
    pub name: String,
    /// Enough of its path to tell it from a game of the same title. An embedded game has none.
    pub file: Option<String>,
    /// Where it comes from, for people to read.
    pub location: String,
    /// What was chosen on its page before.
    pub selection: Selection,
}

pub(super) struct Tile {
    pub entry: Entry,
    /// Without its picture, which pages share.
    preview: Option<Preview>,
    pub picture: Option<Rc<Frame>>,
}

impl Tile {
    pub fn new(entry: Entry) -> Self {
        Self {
            entry,
            preview: None,
            picture: None,
        }
    }

    pub fn has_preview(&self) -> bool {
        self.preview.is_some()
    }

    pub fn set_preview(&mut self, mut preview: Preview) {
        self.picture = preview.picture.take().map(Rc::new);
        self.preview = Some(preview);
    }

    pub fn forget_preview(&mut self) {
        self.preview = None;
        self.picture = None;
    }

    fn text(&self, which: fn(&Preview) -> &Option<String>) -> Option<&str> {
        which(self.preview.as_ref()?).as_deref()
    }

    pub fn title(&self) -> &str {
        let declared = self.text(|preview| &preview.title);
        declared.unwrap_or(&self.entry.name)
    }

    fn author(&self) -> Option<&str> {
        self.text(|preview| &preview.author)
    }

    pub fn about(&self) -> Option<&str> {
        self.text(|preview| &preview.about)
    }

    pub fn error(&self) -> Option<&str> {
        self.text(|preview| &preview.error)
    }

    /// The line under its title: its author, or its file if another of `all` has that title.
    pub fn caption(&self, all: &[Self]) -> &str {
        let is_namesake = |other: &&Self| other.title().eq_ignore_ascii_case(self.title());
        match &self.entry.file {
            Some(file) if all.iter().filter(is_namesake).count() > 1 => file,
            _ => self.author().unwrap_or_default(),
        }
    }

    pub fn paint(&self, place: Region, caption: &str, is_selected: bool, brush: &mut Brush) {
        let cell = brush.font.cell();
        let unit = cell.height;
        if is_selected {
            let border = unit / 8;
            brush.rounded(place, SKY);
            brush.rounded(place.inset(border, border), SELECTION);
        } else {
            brush.rounded(place, RAISED);
        }
        let mut room = place.inset(unit / 3, unit / 3);
        room.size.height = room.size.height.saturating_sub(2 * unit + unit / 4);
        self.paint_picture(room, brush);

        let left = room.left + unit / 8;
        let top = room.bottom() + unit / 4;
        let columns = room.right().saturating_sub(left) / cell.width;
        brush.bold_text(left, top, &fitted(self.title(), columns), WHITE);
        let caption_color = if is_selected { WHITE } else { GREY };
        brush.text(left, top + unit, &fitted(caption, columns), caption_color);
    }

    fn paint_picture(&self, room: Region, brush: &mut Brush) {
        let cell = brush.font.cell();
        if let Some(error) = self.error() {
            brush.fill(room, DARK);
            let page = room.inset(cell.width / 2, cell.width / 2);
            let lines = wrap(error, page.size.width / cell.width);
            let shown = lines.iter().take(page.size.height / cell.height);
            for (number, line) in shown.enumerate() {
                brush.text(page.left, page.top + number * cell.height, line, RED);
            }
        } else if let Some(picture) = &self.picture {
            // The colour of its corner is most likely its background.
            brush.fill(room, picture.pixels.first().copied().unwrap_or(DARK));
            brush.picture(room, picture);
        } else {
            brush.fill(room, DARK);
            let across = room.size.width.saturating_sub(cell.width) / 2;
            let down = room.size.height.saturating_sub(cell.height) / 2;
            brush.text(room.left + across, room.top + down, "…", FAINT);
        }
    }
}
