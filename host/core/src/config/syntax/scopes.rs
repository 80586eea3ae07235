//! Which locals are visible at a point of a chunk.

use std::collections::HashMap;

#[derive(Default)]
pub struct Scopes<'a> {
    /// For each name, the tokens that declare it, the innermost last.
    declarations: HashMap<&'a str, Vec<usize>>,
    /// The visible names, in the order of their declarations.
    visible: Vec<&'a str>,
}

/// Where a scope began.
pub struct ScopeStart(usize);

impl<'a> Scopes<'a> {
    pub fn open(&self) -> ScopeStart {
        ScopeStart(self.visible.len())
    }

    pub fn close(&mut self, start: ScopeStart) {
        for name in self.visible.split_off(start.0) {
            self.declarations.entry(name).or_default().pop();
        }
    }

    pub fn declare(&mut self, name: &'a str, token: usize) {
        self.declarations.entry(name).or_default().push(token);
        self.visible.push(name);
    }

    /// The token that declares this name, unless it is a global.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.declarations.get(name)?.last().copied()
    }
}
