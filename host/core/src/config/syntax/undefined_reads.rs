//! Finds the values that were built from a name that is not defined. Such a name reads as `nil`, so
//! that a list gets a gap or comes out short, which is not worth an error of its own.

use std::collections::BTreeSet;

use super::chunk::Chunk;
use super::outline::{Access, Binding};
use crate::config::schema;

/// The tokens that read an undefined global, or a local that was built from one, in ascending order.
pub struct UndefinedReads(Vec<usize>);

impl UndefinedReads {
    pub fn find(chunk: &Chunk, undefined: &BTreeSet<String>) -> Self {
        let outline = &chunk.outline;
        let mut reads = Vec::new();
        let mut affected_locals = BTreeSet::new();
        for name in &outline.names {
            let is_affected = match name.local {
                Some(local) => affected_locals.contains(&local),
                None => undefined.contains(chunk.tokens.text(name.token)),
            };
            if name.access != Access::Read || !is_affected {
                continue;
            }
            reads.push(name.token);
            let statement = &outline.statements[outline.statement_at(name.token)];
            if chunk.tokens.text(statement.start) == "local" {
                affected_locals.insert(statement.start + 1);
            }
        }
        Self(reads)
    }

    /// Whether one of them stands in an assignment to this path.
    pub fn affect(&self, chunk: &Chunk, path: &str) -> bool {
        let (_, name) = schema::split(path);
        let assigns_it = |binding: &&Binding| binding.path.last().is_some_and(|last| last == name);
        let mut bindings = chunk.outline.bindings.iter().filter(assigns_it);
        !self.0.is_empty() && bindings.any(|binding| self.lie_in(binding))
    }

    fn lie_in(&self, binding: &Binding) -> bool {
        let first = self.0.partition_point(|&read| read < binding.tokens.start);
        self.0
            .get(first)
            .is_some_and(|read| binding.tokens.contains(read))
    }
}
