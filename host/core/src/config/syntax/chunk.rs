//! One file or assignment of a config, and places in it.

use super::lexer::{TokenKind, Tokens};
use super::outline::{Binding, Outline, Target};
use super::parser;
use crate::config::diagnostic::Place;

/// Lua as the user wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// As messages name it.
    pub name: String,
    pub text: String,
    /// An assignment is one line, and is shown without a number.
    pub is_file: bool,
}

impl Source {
    pub fn file(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            is_file: true,
        }
    }

    pub fn assignment(name: &str, text: String) -> Self {
        Self {
            name: name.into(),
            text,
            is_file: false,
        }
    }

    pub fn place(&self, line: usize) -> Place {
        // Lua blames the line after the last for what is unfinished.
        let lines = self.text.lines().take(line).enumerate();
        let (index, text) = lines.last().unwrap_or_default();
        Place {
            source: self.name.clone(),
            line: self.is_file.then_some(index + 1),
            text: text.into(),
        }
    }
}

/// A source that Lua has compiled.
pub struct Chunk {
    pub source: Source,
    /// Of the code that Lua was given, which has the source's lines.
    pub tokens: Tokens,
    pub outline: Outline,
}

/// How well a binding fits a path. The earlier fields weigh more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_running: bool,
    shared_names: usize,
    /// A field of an item may have a setting's name.
    is_outside_lists: bool,
    is_whole: bool,
    line: usize,
}

impl Chunk {
    /// Lua must have accepted `code`.
    pub fn new(source: Source, code: String) -> Self {
        let tokens = Tokens::new(code);
        let outline = parser::parse(&tokens);
        Self {
            source,
            tokens,
            outline,
        }
    }

    pub fn place_of(&self, token: usize) -> Place {
        self.source.place(self.tokens.line(token))
    }

    /// The last `return` outside any function.
    pub fn place_of_return(&self) -> Place {
        let mut jumps = self.outline.jumps.iter().copied();
        let last = jumps.rfind(|&jump| self.tokens.text(jump) == "return");
        self.place_of(last.unwrap_or(0))
    }

    /// Whether this is an assignment whose value reads no names, and so means the same anywhere.
    pub fn is_literal_assignment(&self) -> bool {
        let tokens = &self.tokens;
        let mut value = (0..tokens.count()).skip_while(|&token| tokens.text(token) != "=");
        // In a table for a group, the names are those of settings.
        let is_for_group = ["keys", "host"].contains(&tokens.text(0));
        let is_field = |token| {
            let starts_field = ["{", ",", ";"].contains(&tokens.text_before(token));
            starts_field && tokens.text(token + 1) == "=" && !is_for_group
        };
        let is_read = |token| tokens.is(token, TokenKind::Name) && !is_field(token);
        !self.source.is_file && !value.any(is_read)
    }

    /// Where `path` is given its value. `running` is the line that Lua was at then, which for a
    /// table of many lines is only the last.
    pub fn locate(&self, path: &str, running: Option<usize>) -> Place {
        match self.best_binding(path, running) {
            Some(binding) => self.place_of(binding.tokens.start),
            None => self.source.place(running.unwrap_or(usize::MAX)),
        }
    }

    pub(super) fn best_binding(&self, path: &str, running: Option<usize>) -> Option<&Binding> {
        let fit = |binding| Some((self.fit(binding, path, running)?, binding));
        let fitting = self.outline.bindings.iter().filter_map(fit);
        let (_, best) = fitting.max_by_key(|&(fit, _)| fit)?;
        Some(best)
    }

    fn fit(&self, binding: &Binding, path: &str, running: Option<usize>) -> Option<Fit> {
        let from_the_end = binding.path.iter().rev().zip(path.rsplit('.'));
        let shared_names = from_the_end.take_while(|(one, other)| one == other).count();
        if shared_names == 0 {
            return None;
        }
        let is_item = |table| ["{", ",", ";"].contains(&self.tokens.text_before(table));
        Some(Fit {
            is_running: running.is_some_and(|line| binding.statement_lines.contains(&line)),
            shared_names,
            is_outside_lists: !matches!(binding.target, Target::FieldOf(table) if is_item(table)),
            is_whole: shared_names == binding.path.len(),
            line: self.tokens.line(binding.tokens.start),
        })
    }
}
