//! How one row of a page looks.

use super::geometry::Geometry;
use super::{Control, Row};
use crate::frame::Region;
use crate::shell::brush::{Brush, fitted, key_cap_width};
use crate::shell::colors::{DARK, FAINT, GOLD, GREY, KEY_CAP, RAISED, SELECTION, SKY, WHITE};

/// A value's share of its row, at most.
const VALUE_PERCENT: usize = 62;

pub fn paint_row(
    row: &Row,
    is_selected: bool,
    place: Region,
    geometry: &Geometry,
    brush: &mut Brush,
) {
    if is_selected {
        brush.rounded(place, SELECTION);
    }
    let line = geometry.text_of(place);
    let label_color = match row.control {
        Control::Heading => SKY,
        Control::Line(color) => color,
        _ if row.is_dimmed && is_selected => GREY,
        _ if row.is_dimmed => FAINT,
        _ => WHITE,
    };
    let value_color = match (row.is_dimmed, row.is_marked, is_selected) {
        (true, ..) => label_color,
        (_, true, _) => GOLD,
        (_, _, true) => WHITE,
        _ => GREY,
    };
    let value_left = paint_control(&row.control, value_color, line, geometry, brush);

    let mut columns = geometry.columns_in(value_left.saturating_sub(line.left));
    if value_left < line.right() {
        columns = columns.saturating_sub(1);
    }
    let label = fitted(&row.label, columns);
    let end = brush.text(line.left, line.top, &label, label_color);

    if row.control == Control::Heading {
        let left = end + geometry.unit / 2;
        let (top, width) = (
            line.top + geometry.unit / 2,
            line.right().saturating_sub(left),
        );
        let rule = Region::new(left, top, width, geometry.font.line_thickness());
        brush.fill(rule, RAISED);
    }
    if row.is_marked {
        let size = geometry.gap();
        let top = line.top + (geometry.unit - size) / 2;
        brush.rounded(Region::new(place.left + size, top, size, size), GOLD);
    }
}

/// Returns where it begins.
fn paint_control(
    control: &Control,
    color: u32,
    line: Region,
    geometry: &Geometry,
    brush: &mut Brush,
) -> usize {
    let (text, place) = match control {
        Control::Heading | Control::Line(_) | Control::Button => return line.right(),
        Control::Tick(is_on) => return paint_tick(*is_on, color, line, geometry, brush),
        Control::Caps(names) => return paint_caps(names, color, line, geometry, brush),
        Control::Opens(summary) => value_between("", summary, " ›", line, geometry),
        Control::Stepper(value) => stepper_value(value, line, geometry),
        Control::Text(value) => value_between("", value, "", line, geometry),
    };
    brush.text(place.left, place.top, &text, color);
    place.left
}

/// The value with its arrows, and its place.
pub fn stepper_value(value: &str, line: Region, geometry: &Geometry) -> (String, Region) {
    value_between("‹ ", value, " ›", line, geometry)
}

fn value_between(
    before: &str,
    value: &str,
    after: &str,
    line: Region,
    geometry: &Geometry,
) -> (String, Region) {
    let columns = geometry.columns_in(line.size.width) * VALUE_PERCENT / 100;
    let room = columns.saturating_sub(before.chars().count() + after.chars().count());
    let text = format!("{before}{}{after}", fitted(value, room));
    let width = geometry.font.text_width(&text);
    let left = line.right().saturating_sub(width);
    (text, Region::new(left, line.top, width, line.size.height))
}

/// `color` is that of the row's values.
fn paint_tick(
    is_on: bool,
    color: u32,
    line: Region,
    geometry: &Geometry,
    brush: &mut Brush,
) -> usize {
    let unit = geometry.unit;
    let square = Region::new(line.right().saturating_sub(unit), line.top, unit, unit);
    if is_on {
        brush.rounded(square, if color == FAINT { FAINT } else { SKY });
        let indent = (unit - geometry.font.cell().width) / 2;
        brush.bold_text(square.left + indent, square.top, "✓", DARK);
    } else {
        let border = 2 * geometry.font.line_thickness();
        brush.rounded(square, KEY_CAP);
        brush.rounded(square.inset(border, border), DARK);
    }
    square.left
}

/// As many as fit, from the first on.
fn paint_caps(
    names: &[String],
    color: u32,
    line: Region,
    geometry: &Geometry,
    brush: &mut Brush,
) -> usize {
    if names.is_empty() {
        return paint_control(&Control::Text("None".into()), color, line, geometry, brush);
    }
    let room = line.size.width * VALUE_PERCENT / 100;
    let mut shown = Vec::new();
    let mut width = 0;
    for name in names {
        let with_this = width + geometry.gap() + key_cap_width(geometry.font, name);
        if with_this > room {
            break;
        }
        width = with_this;
        shown.push(name);
    }
    let start = line.right() - width;
    let mut left = start;
    for name in shown {
        left = brush.key_cap(left + geometry.gap(), line.top, name);
    }
    start
}
