//! The menu. Its settings come from the game's declaration, and its keys from the bindings in force.

use super::painter::{DARK, GOLD, GREY, Painter, WHITE, wrap};
use crate::config::Assignment;
use crate::declaration::{Kind, Overrides, Setting, Value};
use crate::input::Bindings;
use crate::input::Key;

pub enum Choice {
    Close,
    Restart,
    Quit,
    Set(Assignment),
}

/// What the menu is about.
pub struct Subject<'a> {
    pub title: &'a str,
    pub settings: &'a [Setting],
    pub overrides: &'a Overrides,
    pub bindings: &'a Bindings,
    /// Where the config is.
    pub footer: &'a str,
}

const COMMANDS: [(&str, &str); 3] = [
    ("Continue", "Back to the game."),
    ("Restart", "Start again."),
    ("Quit", "Close the window."),
];

#[derive(Default)]
pub struct Menu {
    selected: usize,
}

impl Subject<'_> {
    fn adjustable(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().filter(|setting| {
            setting.lists == 0 && !matches!(setting.kind, Kind::Text | Kind::Color)
        })
    }

    fn value<'a>(&'a self, setting: &'a Setting) -> Option<&'a Value> {
        self.overrides
            .get(&setting.name)
            .or(setting.default.as_ref())
    }
}

/// The value after one press of right (1) or left (-1).
fn stepped(setting: &Setting, value: Option<&Value>, direction: i32) -> Value {
    let value = value
        .filter(|value| !value.is_function())
        .or(setting.default.as_ref());
    let ((min, max), number) = (
        setting.bounds(),
        value.and_then(Value::number).unwrap_or(0.0),
    );
    match (setting.kind, value) {
        (Kind::Boolean, _) => Value::Boolean(number == 0.0),
        (Kind::Choice, Some(Value::Text(text))) => {
            let index = setting
                .choices
                .iter()
                .position(|choice| choice == text)
                .unwrap_or(0) as i32;
            Value::Text(
                setting.choices
                    [(index + direction).rem_euclid(setting.choices.len() as i32) as usize]
                    .clone(),
            )
        }
        _ => {
            // Powers of ten: about a tenth of a narrow range, and larger for a large number.
            let fine = if setting.kind == Kind::Integer {
                0.0
            } else {
                ((max - min).log10().floor() - 1.0).clamp(-9.0, 0.0)
            };
            let size = (number + f64::from(direction) * 0.5).abs();
            let power = if size < 200.0 {
                fine
            } else {
                (size / 20.0).log10().floor()
            } as i32;
            let next = format!(
                "{}e{power}",
                (number / 10f64.powi(power)).round() + f64::from(direction)
            );
            Value::Number(setting.clamp(next.parse().unwrap_or(number)) + 0.0)
        }
    }
}

impl Menu {
    pub fn press(&mut self, key: Key, subject: &Subject) -> Option<Choice> {
        // The keys can be scrolled to as well, for when the window is too small to show them all.
        let count = COMMANDS.len() + subject.adjustable().count() + subject.bindings.0.len();
        let setting = self
            .selected
            .checked_sub(COMMANDS.len())
            .and_then(|index| subject.adjustable().nth(index));
        match (key, setting) {
            (Key::UP, _) => self.selected = (self.selected + count - 1) % count,
            (Key::DOWN, _) => self.selected = (self.selected + 1) % count,
            (Key::ESCAPE, _) => return Some(Choice::Close),
            (Key::LEFT | Key::RIGHT | Key::ENTER, Some(setting)) => {
                let value = stepped(
                    setting,
                    subject.value(setting),
                    if key == Key::LEFT { -1 } else { 1 },
                );
                // Coming back to the default also brings back one that the game computes.
                let value = if setting.default.as_ref() == Some(&value) {
                    "nil".into()
                } else {
                    value.to_string()
                };
                return Some(Choice::Set(Assignment {
                    name: setting.name.clone(),
                    value,
                    origin: "the menu".into(),
                }));
            }
            (Key::ENTER, None) => {
                return [Choice::Close, Choice::Restart, Choice::Quit]
                    .into_iter()
                    .nth(self.selected);
            }
            _ => {}
        }
        None
    }

    pub fn page(&self, subject: &Subject) -> Page {
        let commands = COMMANDS
            .iter()
            .map(|&(label, doc)| (label.into(), String::new(), doc.into()));
        let settings = subject.adjustable().map(|setting| {
            let value = subject
                .value(setting)
                .map_or("default".into(), |value| value.to_string().replace('"', ""));
            (
                setting.name.clone(),
                format!("< {value} >"),
                setting.doc.clone(),
            )
        });
        let keys = subject
            .bindings
            .0
            .iter()
            .map(|binding| (binding.label(), binding.spell_keys(), binding.doc.clone()));
        let rows: Vec<(String, String, String)> = commands.chain(settings).chain(keys).collect();
        let (first_key, selected) = (
            rows.len() - subject.bindings.0.len(),
            self.selected.min(rows.len() - 1),
        );
        let (title, help, footer) = (
            subject.title.into(),
            rows[selected].2.clone(),
            subject.footer.into(),
        );
        Page {
            title,
            rows: rows.into_iter().map(|row| (row.0, row.1)).collect(),
            first_key,
            selected,
            help,
            footer,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    title: String,
    /// Label and value: the commands, the settings, and from `first_key` on the keys.
    rows: Vec<(String, String)>,
    first_key: usize,
    selected: usize,
    help: String,
    footer: String,
}

impl Page {
    pub fn paint(&self, toast: Option<&String>, painter: &mut Painter) {
        let (columns, rows) = (painter.columns, painter.rows);
        painter.panel(0, 0, columns, rows, DARK, 232);
        painter.text(
            0,
            0,
            &format!("{}: arrows choose and change, Enter confirms", self.title),
            GOLD,
        );
        let footer = wrap(&self.footer, columns);
        let bottom = rows.saturating_sub(footer.len().min(rows / 4));
        (bottom..)
            .zip(&footer)
            .for_each(|(row, line)| painter.text(0, row, line, GREY));
        let help = wrap(&self.help, columns)
            .into_iter()
            .take(2)
            .map(|line| (line, WHITE));
        let notes = help.chain(
            toast
                .iter()
                .flat_map(|toast| wrap(toast, columns))
                .map(|line| (line, GOLD)),
        );
        (bottom.saturating_sub(3)..bottom)
            .zip(notes)
            .for_each(|(row, (line, color))| painter.text(0, row, &line, color));
        let room = bottom.saturating_sub(5);
        if columns >= 64 {
            self.paint_list(0..self.first_key, 0, columns / 2 - 2, room, painter);
            self.paint_list(
                self.first_key..self.rows.len(),
                columns / 2 + 1,
                columns - columns / 2 - 1,
                room,
                painter,
            );
        } else {
            self.paint_list(0..self.rows.len(), 0, columns, room, painter);
        }
    }

    fn paint_list(
        &self,
        part: std::ops::Range<usize>,
        column: usize,
        width: usize,
        room: usize,
        painter: &mut Painter,
    ) {
        let scroll = if part.contains(&self.selected) {
            (self.selected - part.start).saturating_sub(room / 2)
        } else {
            0
        };
        let first = part.start + scroll.min(part.len().saturating_sub(room));
        for (row, index) in (2..2 + room).zip(first..part.end) {
            let ((label, value), chosen) = (&self.rows[index], index == self.selected);
            if chosen {
                painter.panel(column, row, width, 1, 0x3A_4A86, 255);
            } else if row == room + 1 && index + 1 < part.end {
                return painter.text(column, row, "...", GREY);
            }
            let value: String = value.chars().take(width.saturating_sub(4)).collect();
            let start = width - value.chars().count();
            painter.text(
                column,
                row,
                &label
                    .chars()
                    .take(start.saturating_sub(1))
                    .collect::<String>(),
                if index < self.first_key { WHITE } else { GREY },
            );
            painter.text(
                column + start,
                row,
                &value,
                if chosen { GOLD } else { WHITE },
            );
        }
    }
}
