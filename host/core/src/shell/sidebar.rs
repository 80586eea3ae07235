//! The lines of a mod's `round.show`, in a part of the window that the game does not get.

use super::brush::{Brush, fitted};
use super::colors::{DARK, GOLD, GREY};
use super::{Font, wrap};
use crate::frame::{Frame, Region, Scaling, Size};

/// A label and its value.
pub type ShownLine = (String, String);

/// Beside the game, the width is fixed, so that the game stays in place as values change.
const COLUMNS: usize = 20;
/// Under the game, a value would stand too far from its label in a longer row.
const MOST_COLUMNS: usize = 44;
/// Under the game, the sidebar leaves more of the window empty. So it must make the game larger by
/// more than this.
const LEAST_GAIN_PERCENT: usize = 10;
/// From this size on, a window has the large font.
const ROOMY: Size = Size {
    width: 600,
    height: 480,
};
/// The large font is enlarged as far as the room is larger than this.
const ENLARGES_FROM: Size = Size {
    width: 900,
    height: 640,
};
/// In a lower window, only a few lines would fit.
const LOWEST_WINDOW: usize = 240;
/// The place of the sidebar is chosen as if, under the game, it had this many rows.
const USUAL_ROWS: usize = 4;

/// How the room above the bar is shared. The game's part is at the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sidebar {
    pub stage: Size,
    pub place: Region,
    font: Font,
}

/// The label stands at the left of a row, and the value at its right.
#[derive(Debug, Default, PartialEq)]
struct Row {
    label: String,
    value: String,
}

fn font_for(room: Size) -> Font {
    if ROOMY.fits_in(room) {
        Font::large_for(room, ENLARGES_FROM)
    } else {
        Font::Small
    }
}

/// A room that also holds the sidebar, and leaves the game all that it had in this one.
pub fn widened(room: Size) -> Size {
    let height = room.height.max(LOWEST_WINDOW);
    let with_sidebar = |font: Font| Size {
        width: room.width + font.width_of(COLUMNS),
        height,
    };
    // The font depends on the width, and the width on the font, so the largest font is tried first.
    let very_wide = Size {
        width: room.width + 2 * height,
        height,
    };
    let largest = Font::large_for(very_wide, ENLARGES_FROM);
    with_sidebar(font_for(with_sidebar(largest)))
}

impl Sidebar {
    /// The sidebar is at the right, unless the game is clearly larger with it below.
    pub fn new(frame: Size, scaling: Scaling, room: Size, lines: &[ShownLine]) -> Self {
        let font = font_for(room);
        let beside = Self::beside(room, font);
        let below = Self::below(room, font, USUAL_ROWS);
        let game_width = |sidebar: &Self| scaling.place(frame, sidebar.stage).size.width;
        let is_cramped = font.columns_in(beside.place.size.width) < COLUMNS;
        let is_narrow = is_cramped && room.width < room.height;
        let gains_below =
            100 * game_width(&below) > (100 + LEAST_GAIN_PERCENT) * game_width(&beside);
        if !is_narrow && !gains_below {
            return beside;
        }
        let rows = wrapped_rows(lines, columns_in(room.width, font)).len();
        Self::below(room, font, rows.max(USUAL_ROWS))
    }

    fn beside(room: Size, font: Font) -> Self {
        let width = font.width_of(COLUMNS).min(room.width * 2 / 3);
        let stage = Size {
            width: room.width - width,
            ..room
        };
        let place = Region {
            left: stage.width,
            top: 0,
            size: Size { width, ..room },
        };
        Self { stage, place, font }
    }

    fn below(room: Size, font: Font, rows: usize) -> Self {
        let height = font.height_of(rows).min(room.height / 2);
        let stage = Size {
            height: room.height - height,
            ..room
        };
        let place = Region {
            left: 0,
            top: stage.height,
            size: Size { height, ..room },
        };
        Self { stage, place, font }
    }

    /// The sidebar's pixels.
    pub fn paint(&self, lines: &[ShownLine]) -> Frame {
        let size = self.place.size;
        let mut frame = Frame::black(size);
        frame.pixels.fill(DARK);
        let has_room = |font: &Font| {
            let rows_needed = wrapped_rows(lines, columns_in(size.width, *font)).len();
            font.height_of(rows_needed) <= size.height
        };
        let fonts = match self.font {
            Font::Enlarged(_) => vec![self.font, Font::Large],
            font => vec![font],
        };
        let font = fonts.into_iter().find(has_room).unwrap_or(Font::Small);
        let columns = columns_in(size.width, font);
        let room = font.rows_in(size.height);
        let mut brush = Brush::new(&mut frame, font);
        let left = size.width.saturating_sub(columns * font.cell().width) / 2;
        let mut top = font.margin() / 2;
        for row in fitted_rows(lines, columns, room).iter().take(room) {
            let value_column = columns.saturating_sub(length(&row.value));
            brush.text(left, top, &row.label, GREY);
            let value_left = left + value_column * font.cell().width;
            brush.text(value_left, top, &row.value, GOLD);
            top += font.cell().height;
        }
        frame
    }
}

fn columns_in(width: usize, font: Font) -> usize {
    font.columns_in(width).min(MOST_COLUMNS)
}

fn length(text: &str) -> usize {
    text.chars().count()
}

/// Lines that are too many to be wrapped get a row each, and those that find none are counted.
fn fitted_rows(lines: &[ShownLine], columns: usize, room: usize) -> Vec<Row> {
    let wrapped = wrapped_rows(lines, columns);
    if wrapped.len() <= room {
        return wrapped;
    }
    let mut rows: Vec<Row> = lines.iter().map(|line| cut_row(line, columns)).collect();
    if rows.len() > room && room > 1 {
        rows.truncate(room - 1);
        rows.push(Row {
            label: format!("and {} more", lines.len() - rows.len()),
            ..Row::default()
        });
    }
    rows
}

/// A value that does not fit beside its label goes under it.
fn wrapped_rows(lines: &[ShownLine], columns: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for (label, value) in lines {
        let labels = trimmed_lines(label, columns);
        let values = trimmed_lines(value, columns);
        if let ([label], [value]) = (&labels[..], &values[..])
            && length(label) + length(value) < columns
        {
            rows.push(Row {
                label: label.clone(),
                value: value.clone(),
            });
            continue;
        }
        for label in labels {
            let value = String::new();
            rows.push(Row { label, value });
        }
        for value in values {
            let label = String::new();
            rows.push(Row { label, value });
        }
    }
    rows
}

fn trimmed_lines(text: &str, columns: usize) -> Vec<String> {
    let lines = wrap(text, columns);
    lines.iter().map(|line| line.trim_end().into()).collect()
}

/// A long value leaves up to half of the row to its label.
fn cut_row((label, value): &ShownLine, columns: usize) -> Row {
    let label_room = length(label).min(columns / 2);
    let value = cut(value, columns.saturating_sub(label_room + 1));
    let label = cut(label, columns.saturating_sub(length(&value) + 1));
    Row { label, value }
}

fn cut(text: &str, columns: usize) -> String {
    fitted(&wrap(text, usize::MAX).join(" "), columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(lines: &[(&str, &str)], columns: usize, room: usize) -> Vec<String> {
        let lines = Vec::from_iter(lines.iter().map(|&(a, b)| (a.into(), b.into())));
        let rows = fitted_rows(&lines, columns, room);
        let spell = |row: &Row| {
            let rest = columns - length(&row.label);
            format!("{}{:>rest$}", row.label, row.value)
        };
        rows.iter().map(spell).collect()
    }

    const LINES: [(&str, &str); 3] = [
        ("time", "59"),
        ("goal", "Clear all the red ones"),
        ("pairs left", "3"),
    ];

    #[test]
    #[rustfmt::skip]
    fn a_long_value_is_wrapped_under_its_label() {
        assert_eq!(picture(&LINES, 14, 5), [
            "time        59",
            "goal          ",
            " Clear all the",
            "      red ones",
            "pairs left   3",
        ]);
    }

    #[test]
    #[rustfmt::skip]
    fn lines_without_room_are_cut_and_then_counted() {
        assert_eq!(picture(&LINES, 14, 4), [
            "time        59",
            "goal Clear al…",
            "pairs left   3",
        ]);
        assert_eq!(picture(&LINES, 14, 2), [
            "time        59",
            "and 2 more    ",
        ]);
    }

    #[test]
    fn any_window_is_shared_without_overlap_and_can_be_painted() {
        let frame = Size {
            width: 160,
            height: 120,
        };
        let lines = vec![("a\nb\u{1b}".repeat(30), "漢 ".repeat(90)); 40];
        let sides = [1, 2, 17, 100, 333, 640, 900];
        for (width, height) in sides.into_iter().flat_map(|a| sides.map(|b| (a, b))) {
            let sidebar = Sidebar::new(frame, Scaling::Fill, Size { width, height }, &lines);
            let Sidebar { stage, place, .. } = sidebar;
            assert!(stage.width > 0 && stage.height > 0);
            assert!(place.left == stage.width || place.top == stage.height);
            assert_eq!(place.left + place.size.width, width);
            assert_eq!(place.top + place.size.height, height);
            assert_eq!(sidebar.paint(&lines).size, place.size);
        }
    }

    #[test]
    fn it_goes_under_the_game_only_for_a_clear_gain() {
        let is_below = |width, height| {
            let room = Size { width, height };
            let sidebar = Sidebar::new(crate::shell::BLANK_FRAME, Scaling::Fill, room, &[]);
            sidebar.place.top > 0
        };
        assert!(!is_below(960, 648));
        assert!(is_below(960, 900));
    }

    #[test]
    fn a_widened_window_leaves_the_game_its_size() {
        let frame = Size {
            width: 160,
            height: 120,
        };
        for scale in 1..=16 {
            let room = Size {
                width: 160 * scale,
                height: 120 * scale,
            };
            let game_size = |scaling| {
                let sidebar = Sidebar::new(frame, scaling, widened(room), &[]);
                scaling.place(frame, sidebar.stage).size
            };
            assert_eq!(game_size(Scaling::Whole), room);
            // A low window also gets higher, and the game fills that.
            assert!(room.fits_in(game_size(Scaling::Fill)));
        }
    }
}
