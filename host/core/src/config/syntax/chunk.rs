//! One source of a config, and what can be told from its text alone.

use xxhash_rust::xxh3::Xxh3Default;

use super::lexer::{self, Kind, Token};
use super::outline::{self, Binding, Mismatch, Outline};
use super::repair;
use crate::config::diagnostic::{Diagnostic, Place, Severity};
use crate::limits;

pub struct Chunk {
    name: String,
    /// An assignment is one line, and is shown without a number.
    pub is_file: bool,
    written: String,
    /// What Lua is given.
    pub code: String,
    outline: Outline,
}

/// More messages than this help nobody.
pub const MOST_FAULTS: usize = 20;

impl Chunk {
    /// Returns no chunk if it must not be compiled.
    pub fn new(
        name: &str,
        written: String,
        is_file: bool,
        faults: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let (code, slips) = repair::repair(&written);
        let chunk = Self {
            name: name.into(),
            is_file,
            written,
            code,
            outline: Outline::default(),
        };
        faults.extend(slips.iter().take(MOST_FAULTS).map(|slip| {
            Diagnostic::error(slip.message)
                .at(chunk.place(slip.line))
                .help(slip.help)
        }));
        let tokens = lexer::tokens(&chunk.code);
        let mut jumps = tokens
            .iter()
            .filter(|token| ["and", "or", "elseif", "goto", "break", "::"].contains(&token.text));
        if let Some(jump) = jumps.nth(limits::LUA_JUMPS) {
            let message = format!(
                "this is past the limit of {} `and`, `or`, `elseif`, `break`, `goto` and labels",
                limits::LUA_JUMPS
            );
            faults.push(
                Diagnostic::error(message)
                    .at(chunk.place(jump.line))
                    .help("look values up in a table instead"),
            );
            return None;
        }
        Some(chunk)
    }

    pub fn place(&self, line: usize) -> Place {
        // Lua blames the line after the last for what is unfinished.
        let (index, text) = self
            .written
            .lines()
            .take(line)
            .enumerate()
            .last()
            .unwrap_or_default();
        Place {
            source: self.name.clone(),
            line: self.is_file.then_some(index + 1),
            text: text.into(),
        }
    }

    /// Whether it reads no names, so that it means the same wherever it runs.
    pub fn is_literal(&self) -> bool {
        lexer::tokens(&self.code)
            .iter()
            .skip_while(|token| token.text != "=")
            .all(|token| token.kind != Kind::Name)
    }

    /// Once Lua has compiled the chunk: finds what Lua would accept and misread.
    pub fn study(&mut self, is_known: impl Fn(&str) -> bool, faults: &mut Vec<Diagnostic>) {
        let tokens = lexer::tokens(&self.code);
        self.outline = outline::outline(&tokens);
        for &Mismatch {
            line,
            names,
            values,
        } in self.outline.mismatches.iter().take(MOST_FAULTS)
        {
            let count =
                |n: usize, noun: &str| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
            let fault = Diagnostic::error(format!(
                "this gives {} to {}",
                count(values, "value"),
                count(names, "name")
            ));
            let help = if values > names {
                "write decimals with a point, as in 2.5, and lists in braces, as in { \"Left\", \"A\" }"
            } else {
                "give each name its own value"
            };
            faults.push(fault.at(self.place(line)).help(help));
        }
        // Lua allows 200 locals in one block, and a config has no use for more.
        for (at, local) in self
            .outline
            .locals
            .iter()
            .take(200)
            .filter_map(|&at| Some((at, tokens.get(at)?)))
        {
            let mistake = self.idle_local(&tokens, at, &is_known);
            faults.extend(mistake.map(|mistake| mistake.at(self.place(local.line))));
        }
    }

    /// A local that looks as if it changed a setting, and does not.
    fn idle_local(
        &self,
        tokens: &[Token],
        local: usize,
        is_known: impl Fn(&str) -> bool,
    ) -> Option<Diagnostic> {
        let name = tokens[local].text;
        let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
        let mut bindings = self.outline.bindings.iter();
        let is_read = |unless: &[&str]| {
            (local + 1..tokens.len()).any(|at| {
                text(at) == name && text(at - 1) != "." && !unless.contains(&text(at + 1))
            })
        };
        let mistake = |message, help| Diagnostic::new(Severity::Mistake, message).help(help);
        if !is_known(name) {
            let holds_settings =
                bindings.any(|binding| matches!(&binding.path[..], [table, field] if table == name && is_known(field)));
            return (holds_settings && !is_read(&["="])).then(|| {
                mistake(
                    format!("the settings in `{name}` are never used"),
                    format!("end the file with `return {name}`"),
                )
            });
        }
        let has_a_use = text(local - 1) == "function"
            || bindings.any(|binding| binding.path.last().is_some_and(|last| last == name));
        (!has_a_use || !is_read(&["=", "."])).then(|| {
            mistake(
                format!("`local {name}` does not change the setting"),
                "remove `local`, or choose another name".into(),
            )
        })
    }

    /// Where `path` is given its value. `running` is the line that Lua was at then, which for a
    /// table of many lines is only the last.
    pub fn locate(&self, path: &str, running: Option<usize>) -> Place {
        let likeness = |binding: &Binding| {
            let shared = binding
                .path
                .iter()
                .rev()
                .zip(path.rsplit('.'))
                .take_while(|(a, b)| a == b)
                .count();
            (shared > 0).then(|| {
                (
                    running.is_some_and(|line| binding.statement.contains(&line)),
                    shared,
                    shared == binding.path.len(),
                )
            })
        };
        let best = self
            .outline
            .bindings
            .iter()
            .filter_map(|binding| Some((likeness(binding)?, binding.line)))
            .max();
        self.place(best.map(|best| best.1).or(running).unwrap_or(usize::MAX))
    }

    /// Hashes all that the function for `rule` could depend on, which is everything but comments
    /// and the assignments of other known names. So rebinding a key leaves a rule the same rule.
    pub fn hash_for(&self, rule: &str, is_known: impl Fn(&str) -> bool, hasher: &mut Xxh3Default) {
        let tokens = lexer::tokens(&self.code);
        let mut counts = vec![true; tokens.len()];
        let named = self
            .outline
            .bindings
            .iter()
            .filter(|binding| !binding.in_function)
            .filter_map(|b| Some((b.path.first()?, b.tokens.clone())));
        named
            .clone()
            .filter(|(name, _)| is_known(name))
            .for_each(|(_, range)| counts[range].fill(false));
        named
            .filter(|(name, _)| *name == rule)
            .for_each(|(_, range)| counts[range].fill(true));
        for (token, _) in tokens
            .iter()
            .zip(counts)
            .filter(|(token, counts)| *counts && ![",", ";"].contains(&token.text))
        {
            hasher.update(token.text.as_bytes());
            hasher.update(b" ");
        }
    }
}
