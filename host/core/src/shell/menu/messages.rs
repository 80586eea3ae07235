//! The page that has every error and the latest notices in full.

use super::pages::counted;
use super::{Item, MenuData, Purpose};
use crate::shell::colors::{GOLD, GREY, RED, WHITE};
use crate::shell::page::{Control, Page, Row};
use crate::shell::{Problem, wrap};

/// A compiler's errors have no end.
const MOST_LINES: usize = 1000;

pub(super) fn items<'a>(data: &MenuData) -> Vec<Item<'a>> {
    let columns = Page::text_columns(data.window);
    let mut rows = Vec::new();
    for problem in &data.problems {
        let (text, color) = match problem {
            Problem::Error(text) => (text, RED),
            Problem::Warning(text) => (text, GOLD),
        };
        for (number, line) in text.lines().take(MOST_LINES).enumerate() {
            let is_headline = number == 0 || line.starts_with("error");
            rows.extend(rows_of(
                line,
                if is_headline { color } else { WHITE },
                columns,
            ));
        }
        rows.extend(rows_of("", WHITE, columns));
    }
    if rows.len() > MOST_LINES {
        rows.truncate(MOST_LINES);
        let rest = format!("Only the first {MOST_LINES} lines are shown.");
        rows.extend(rows_of(&rest, GREY, columns));
    }
    if !data.notices.is_empty() {
        rows.push(Row::new("Notices, the latest first", Control::Heading));
    }
    for notice in data.notices.iter().rev() {
        rows.extend(rows_of(notice, WHITE, columns));
    }
    if rows.is_empty() {
        rows.extend(rows_of("All is well.", GREY, columns));
    }
    let item = |row| Item::new(row, Purpose::Nothing);
    rows.into_iter().map(item).collect()
}

/// At least one.
fn rows_of(text: &str, color: u32, columns: usize) -> Vec<Row> {
    let mut lines = wrap(text, columns);
    if lines.is_empty() {
        lines.push(String::new());
    }
    let row = |line: &String| Row::new(line.trim_end(), Control::Line(color));
    lines.iter().map(row).collect()
}

fn errors<'a>(data: &'a MenuData) -> impl Iterator<Item = &'a String> {
    data.problems.iter().filter_map(|problem| match problem {
        Problem::Error(text) => Some(text),
        Problem::Warning(_) => None,
    })
}

pub(super) fn first_error(data: &MenuData) -> Option<String> {
    let headline = errors(data).next()?.lines().next()?;
    Some(headline.into())
}

pub(super) fn summary(data: &MenuData) -> String {
    match (errors(data).count(), data.problems.len()) {
        (_, 0) => String::new(),
        (0, warnings) => counted(warnings, "warning"),
        (errors, _) => counted(errors, "error"),
    }
}
