//! Short reminders of keys, and the lines of text that carry them.

use super::caps;
use super::colors::{GOLD, GREY, WHITE};
use crate::input::{Bindings, Command, Layout};
use crate::text::one_line;

/// No window shows more of one line.
const LONGEST_TEXT: usize = 500;

/// Key caps, and what they do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hint {
    /// The ways to do it, the usual one first. A way is one key, or a cluster such as the arrows.
    pub ways: Vec<Vec<String>>,
    pub label: String,
}

/// A few words and then hints. Where room is short, the hints go first, from the last one on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub text: String,
    pub color: u32,
    pub hints: Vec<Hint>,
}

impl Line {
    pub fn new(text: &str, color: u32) -> Self {
        let parts: Vec<&str> = text.lines().map(str::trim).collect();
        Self {
            text: one_line(&parts.join(" "), LONGEST_TEXT),
            color,
            hints: Vec::new(),
        }
    }

    /// What has just happened.
    pub fn plain(text: &str) -> Self {
        Self::new(text, WHITE)
    }

    /// What the host is doing.
    pub fn status(text: &str) -> Self {
        Self::new(text, GOLD)
    }

    pub fn of_hints(hints: Vec<Hint>) -> Self {
        Self::new("", GREY).with(hints)
    }

    pub fn with(mut self, hints: impl IntoIterator<Item = Hint>) -> Self {
        self.hints.extend(hints);
        self
    }
}

pub fn of_key(key: &str, label: &str) -> Hint {
    of_keys(&[key], label)
}

/// For keys that work together, as Left and Right do.
pub fn of_keys(keys: &[&str], label: &str) -> Hint {
    Hint {
        ways: vec![keys.iter().map(|&key| key.into()).collect()],
        label: label.into(),
    }
}

/// The cap of a command's first key, if it has one.
pub fn key_of(command: Command, bindings: &Bindings, layout: &Layout) -> Option<String> {
    let binding = bindings.of_command(command)?;
    caps::of_binding(binding, bindings, layout)
        .into_iter()
        .next()
}

/// For those of the commands that have a key.
pub fn of_commands(
    bindings: &Bindings,
    layout: &Layout,
    commands: &[(Command, &str)],
) -> Vec<Hint> {
    let mut hints = Vec::new();
    for &(command, label) in commands {
        if let Some(key) = key_of(command, bindings, layout) {
            hints.push(of_key(&key, label));
        }
    }
    hints
}

#[cfg(test)]
impl Line {
    /// `Paused [P] Go on`.
    pub fn spell(&self) -> String {
        let mut words = vec![self.text.clone()];
        for hint in &self.hints {
            let spell = |way: &Vec<String>| format!("[{}]", way.join(" "));
            let ways: Vec<String> = hint.ways.iter().map(spell).collect();
            words.extend([ways.join("/"), hint.label.clone()]);
        }
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }
}
