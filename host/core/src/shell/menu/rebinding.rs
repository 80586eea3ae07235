//! What becomes of all the bindings when one of them gets another key or button.

use std::time::Duration;

use super::MenuData;
use super::controls::{BindingRow, Device};
use crate::config::Edit;
use crate::declaration::Value;
use crate::input::pad::share_a_pad;
use crate::input::{Command, Key, Target};

const MENU_NEEDS_ONE: &str = "The menu has to keep one, so nothing has changed.";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Intent {
    Replace,
    Add,
}

/// The menu waits for a press.
pub(super) struct Rebinding {
    pub control: BindingRow,
    pub intent: Intent,
    /// Since when, once that is known.
    pub since: Option<Duration>,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub edits: Vec<Edit>,
    /// What has happened to another action, or why nothing has.
    pub note: Option<String>,
}

impl Rebinding {
    /// What the row shows, and the question.
    pub fn texts(&self) -> (String, String) {
        let thing = match self.control.device {
            Device::Keyboard => "key",
            Device::Pad => "button",
        };
        let which = match self.intent {
            Intent::Replace => "the new",
            Intent::Add => "one more",
        };
        let mut question = format!("Press {which} {thing} for \"{}\".", self.control.label);
        if self.control.device == Device::Pad {
            question += " To cancel, wait.";
        }
        (format!("Press a {thing}…"), question)
    }

    /// `name` is that of the key or the button that was pressed.
    pub fn with(&self, name: &str, data: &MenuData) -> Outcome {
        let mut names = Vec::new();
        if self.intent == Intent::Add {
            names = self.control.names.clone();
            names.retain(|old| !are_the_same(old, name, &self.control, data));
        }
        names.push(name.into());
        assign(&self.control, names, data)
    }
}

pub(super) fn without_last(control: &BindingRow, data: &MenuData) -> Outcome {
    let mut names = control.names.clone();
    names.pop();
    assign(control, names, data)
}

pub(super) fn to_default(control: &BindingRow, data: &MenuData) -> Outcome {
    assign(control, control.default_names.clone(), data)
}

/// Takes the names from whatever has them. An action that would be left with none gets those that
/// `control` gives up, so two keys can be swapped in one go.
fn assign(control: &BindingRow, names: Vec<String>, data: &MenuData) -> Outcome {
    if control.names == names {
        return Outcome::default();
    }
    let is_taken = |old: &String| {
        names
            .iter()
            .any(|new| are_the_same(old, new, control, data))
    };
    let mut given_up = control.names.clone();
    given_up.retain(|old| !is_taken(old));

    let mut changed = vec![(control.clone(), names.clone())];
    let mut notes = Vec::new();
    if names.is_empty() {
        notes.push(format!("\"{}\" has none now.", control.label));
    }
    let all = BindingRow::all(control.device, data);
    for other in all.iter().filter(|other| are_rivals(control, other)) {
        let mut kept = other.names.clone();
        kept.retain(|old| !is_taken(old));
        if kept == other.names {
            continue;
        }
        let label = other.full_label(data.values.declaration.players());
        if kept.is_empty() {
            let is_free = |name: &mut String| is_free_for(other, name, control, &all);
            kept = given_up.extract_if(.., is_free).collect();
            notes.push(if kept.is_empty() {
                format!("\"{label}\" had that, and now has none.")
            } else {
                format!("\"{label}\" had that, so the two have swapped.")
            });
        } else {
            notes.push(format!("It was taken from \"{label}\"."));
        }
        changed.push((other.clone(), kept));
    }

    let locks_out = |(control, names): &(BindingRow, Vec<String>)| {
        control.target == Target::Host(Command::Menu) && names.is_empty()
    };
    if changed.iter().any(locks_out) {
        return Outcome {
            edits: Vec::new(),
            note: Some(MENU_NEEDS_ONE.into()),
        };
    }
    Outcome {
        edits: changed.into_iter().map(edit_of).collect(),
        note: (!notes.is_empty()).then(|| notes.join(" ")),
    }
}

fn edit_of((control, names): (BindingRow, Vec<String>)) -> Edit {
    if names == control.default_names {
        return Edit::to_default(&control.path);
    }
    let list = names.into_iter().map(Value::Text).collect();
    Edit::to_value(&control.path, Value::List(list))
}

/// Whether two actions cannot have the same key or button.
fn are_rivals(one: &BindingRow, other: &BindingRow) -> bool {
    let share_a_device = one.device == Device::Keyboard || share_a_pad(&one.path, &other.path);
    one.path != other.path && share_a_device
}

/// A button that one player's action gives up may still be in use on another player's pad.
fn is_free_for(taker: &BindingRow, name: &String, giver: &BindingRow, all: &[BindingRow]) -> bool {
    let mut others = all.iter().filter(|other| other.path != giver.path);
    !others.any(|other| are_rivals(taker, other) && other.names.contains(name))
}

/// A name and a place are one key if they are so on the person's layout, or to a config's checks.
fn are_the_same(one: &str, other: &str, control: &BindingRow, data: &MenuData) -> bool {
    let keys = Key::parse(one).zip(Key::parse(other));
    let (Device::Keyboard, Some((one, other))) = (control.device, keys) else {
        return one == other;
    };
    let place = |key: Key| match key.is_place() {
        true => key,
        false => data.layout.place_of(key).unwrap_or(key),
    };
    one.on_us_layout() == other.on_us_layout() || place(one) == place(other)
}
