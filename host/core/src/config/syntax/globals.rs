//! What a chunk does with a global, as far as its text tells.

use super::chunk::Chunk;
use super::lexer::TokenKind;
use super::outline::{Access, Name};

impl Chunk {
    pub(super) fn uses_of<'a>(&'a self, global: &'a str) -> impl Iterator<Item = &'a Name> {
        let names = self.outline.names.iter();
        names.filter(move |name| name.local.is_none() && self.tokens.text(name.token) == global)
    }

    pub fn assigns_global(&self, global: &str) -> bool {
        self.uses_of(global)
            .any(|name| name.access == Access::Write)
    }

    /// Directly, or as the first argument of `pcall`.
    pub fn calls_global(&self, global: &str) -> bool {
        self.uses_of(global).any(|name| {
            self.tokens.starts_arguments(name.token + 1) || self.is_protected_call(name.token)
        })
    }

    fn is_protected_call(&self, token: usize) -> bool {
        self.tokens.text_before(token) == "(" && self.tokens.text_before(token - 1) == "pcall"
    }

    pub fn indexes_global(&self, global: &str) -> bool {
        let mut uses = self.uses_of(global);
        uses.any(|name| [".", "["].contains(&self.tokens.text(name.token + 1)))
    }

    /// The `name` of each `require "name"` and `require("name")`.
    pub fn required_names(&self) -> Vec<&str> {
        let tokens = &self.tokens;
        let mut names = Vec::new();
        for name in self.uses_of("require") {
            let mut argument = name.token + 1;
            if tokens.text(argument) == "(" && tokens.text(argument + 2) == ")" {
                argument += 1;
            }
            if tokens.is(argument, TokenKind::Text) {
                names.push(tokens.text(argument).trim_matches(['"', '\'', '[', ']']));
            }
        }
        names
    }
}
