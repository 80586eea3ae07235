//! Finds the line that gives one part of a setting, such as `foes[2].speed`.

use std::borrow::Cow;

use super::chunk::Chunk;
use super::lexer::{TokenKind, Tokens};
use super::outline::{Binding, Target};
use crate::config::diagnostic::Place;

/// One step on the way down a value. Positions count from 1.
pub enum Step<'a> {
    Item(usize),
    /// A field that its record lacks has no position.
    Field {
        name: Cow<'a, str>,
        position: Option<usize>,
    },
}

impl Step<'_> {
    fn name(&self) -> Option<&str> {
        match self {
            Self::Item(_) => None,
            Self::Field { name, .. } => Some(name),
        }
    }

    fn position(&self) -> Option<usize> {
        match *self {
            Self::Item(position) => Some(position),
            Self::Field { position, .. } => position,
        }
    }
}

impl Chunk {
    /// As far down the steps as the text shows. `running` is as for [`Chunk::locate`].
    pub fn locate_part(
        &self,
        setting: &str,
        steps: &[Step],
        running: Option<usize>,
    ) -> Option<Place> {
        let is_recent = |binding: &&Binding| Some(*binding.statement_lines.end()) >= running;
        let mut recent = self.outline.bindings.iter().filter(is_recent);
        if let Some(binding) = recent.rfind(|binding| assigns_part(binding, setting, steps)) {
            return Some(self.place_of(binding.tokens.start));
        }
        let binding = self.best_binding(setting, running)?;
        let tokens = &self.tokens;
        let mut value = 1 + binding
            .tokens
            .clone()
            .find(|&token| tokens.text(token) == "=")?;
        let mut found = None;
        for step in steps {
            let Some(inner) = descend(tokens, value, step) else {
                break;
            };
            value = inner;
            found = Some(self.place_of(inner));
        }
        found
    }
}

/// For a statement such as `foes[2].speed = 3`. A binding's path has no numbers.
fn assigns_part(binding: &Binding, setting: &str, steps: &[Step]) -> bool {
    let [first, fields @ ..] = binding.path.as_slice() else {
        return false;
    };
    let mut names = steps.iter().filter_map(Step::name);
    matches!(binding.target, Target::Assigned(_))
        && first == setting
        && !fields.is_empty()
        && fields.iter().all(|field| names.next() == Some(field))
}

/// The first token of the value that the step leads to, if a table opens at this token.
fn descend(tokens: &Tokens, table: usize, step: &Step) -> Option<usize> {
    if tokens.text(table) != "{" {
        return None;
    }
    let mut position = 0;
    let mut by_position = None;
    for start in entry_starts(tokens, table) {
        if tokens.is(start, TokenKind::Name) && tokens.text(start + 1) == "=" {
            if step.name() == Some(tokens.text(start)) {
                return Some(start + 2);
            }
        } else if tokens.text(start) != "[" {
            position += 1;
            if step.position() == Some(position) {
                by_position = Some(start);
            }
        }
    }
    by_position
}

/// The first token of each entry of the table that opens at this token.
fn entry_starts(tokens: &Tokens, table: usize) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut depth = 0;
    for token in table..tokens.count() {
        let text = tokens.text(token);
        match text {
            "{" | "(" | "[" => depth += 1,
            "}" | ")" | "]" => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            break;
        }
        let is_before_entry = depth == 1 && ["{", ",", ";"].contains(&text);
        if is_before_entry && tokens.text(token + 1) != "}" {
            starts.push(token + 1);
        }
    }
    starts
}
