//! How the menu looks.

use std::ops::Range;

use super::painter::{DARK, GOLD, GREY, Painter, WHITE, wrap};

const BACKDROP_OPACITY: u8 = 232;
const SELECTION: u32 = 0x3A_4A86;
/// The title and an empty row come before the lists.
const FIRST_LIST_ROW: usize = 2;
/// Between the lists and the footer: the selected row's help, and the latest notice.
const NOTE_ROWS: usize = 3;
const HELP_ROWS: usize = 2;
/// From this width on, the keys stand beside the settings.
const COLUMNS_FOR_TWO_LISTS: usize = 64;
/// A long value leaves this much room for its label.
const SHORTEST_LABEL: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: String,
    pub value: String,
    pub help: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub title: String,
    /// The commands, the settings, and from `first_binding` on the keys.
    pub rows: Vec<Row>,
    pub first_binding: usize,
    pub selected: usize,
    pub footer: String,
}

/// The cells that one list has.
#[derive(Clone, Copy)]
struct ListArea {
    column: usize,
    width: usize,
    height: usize,
}

fn first_chars(text: &str, count: usize) -> String {
    text.chars().take(count).collect()
}

impl Page {
    pub fn paint(&self, notice: Option<&String>, painter: &mut Painter) {
        let columns = painter.columns;
        painter.panel(0, 0, columns, painter.rows, DARK, BACKDROP_OPACITY);
        let heading = format!("{}: arrows choose and change, Enter confirms", self.title);
        painter.text(0, 0, &heading, GOLD);
        let footer_row = self.paint_footer(painter);
        let note_row = footer_row.saturating_sub(NOTE_ROWS);
        self.paint_notes(notice, note_row..footer_row, painter);

        let height = note_row.saturating_sub(FIRST_LIST_ROW);
        if columns < COLUMNS_FOR_TWO_LISTS {
            let whole = ListArea {
                column: 0,
                width: columns,
                height,
            };
            return self.paint_list(0..self.rows.len(), whole, painter);
        }
        let middle = columns / 2;
        let left = ListArea {
            column: 0,
            width: middle - 2,
            height,
        };
        let right = ListArea {
            column: middle + 1,
            width: columns - middle - 1,
            height,
        };
        self.paint_list(0..self.first_binding, left, painter);
        self.paint_list(self.first_binding..self.rows.len(), right, painter);
    }

    /// It takes at most a quarter of the rows. Returns the first of them.
    fn paint_footer(&self, painter: &mut Painter) -> usize {
        let mut lines = wrap(&self.footer, painter.columns);
        lines.truncate(painter.rows / 4);
        let first_row = painter.rows - lines.len();
        for (row, line) in (first_row..).zip(&lines) {
            painter.text(0, row, line, GREY);
        }
        first_row
    }

    fn paint_notes(&self, notice: Option<&String>, mut rows: Range<usize>, painter: &mut Painter) {
        let help = wrap(&self.rows[self.selected].help, painter.columns);
        for (line, row) in help.iter().take(HELP_ROWS).zip(&mut rows) {
            painter.text(0, row, line, WHITE);
        }
        if let Some(notice) = notice {
            for (line, row) in wrap(notice, painter.columns).iter().zip(rows) {
                painter.text(0, row, line, GOLD);
            }
        }
    }

    /// Scrolls so that the selection is in the middle, as far as the list's ends allow.
    fn first_shown(&self, list: &Range<usize>, height: usize) -> usize {
        if !list.contains(&self.selected) {
            return list.start;
        }
        let centred = (self.selected - list.start).saturating_sub(height / 2);
        list.start + centred.min(list.len().saturating_sub(height))
    }

    fn paint_list(&self, list: Range<usize>, area: ListArea, painter: &mut Painter) {
        let shown = self.first_shown(&list, area.height)..list.end;
        for (line, index) in shown.take(area.height).enumerate() {
            let row = FIRST_LIST_ROW + line;
            let is_cut_off = line + 1 == area.height && index + 1 < list.end;
            if is_cut_off && index != self.selected {
                painter.text(area.column, row, "...", GREY);
            } else {
                self.paint_row(index, row, area, painter);
            }
        }
    }

    fn paint_row(&self, index: usize, row: usize, area: ListArea, painter: &mut Painter) {
        let is_selected = index == self.selected;
        if is_selected {
            painter.panel(area.column, row, area.width, 1, SELECTION, u8::MAX);
        }
        let value = first_chars(
            &self.rows[index].value,
            area.width.saturating_sub(SHORTEST_LABEL),
        );
        let value_start = area.width - value.chars().count();
        let label = first_chars(&self.rows[index].label, value_start.saturating_sub(1));
        let label_color = if index < self.first_binding {
            WHITE
        } else {
            GREY
        };
        painter.text(area.column, row, &label, label_color);
        painter.text(
            area.column + value_start,
            row,
            &value,
            if is_selected { GOLD } else { WHITE },
        );
    }
}
