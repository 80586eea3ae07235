//! When a rule is still the same rule. A function is known by two hashes of the config's tokens.
//!
//! The `hash` covers nearly everything, and saves keep records under it. The `essence` covers only
//! what can affect the function, so it outlasts an edit of something else.

mod essence;
mod hash;
mod pieces;
mod setting_assignments;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::schema::{self, Schema};
use super::syntax::Chunk;
use crate::declaration::{Function, Value};
use essence::Graph;
use hash::TokenHasher;
pub use pieces::{Pieces, Reads};

pub struct Identity {
    pub function: Function,
    pub reads: Reads,
}

/// Identifies the functions of one config.
pub struct Identifier<'a> {
    chunks: Vec<&'a Chunk>,
    schema: &'a Schema,
    graph: Graph<'a>,
}

impl<'a> Identifier<'a> {
    /// `chunks` are in the order in which they ran.
    pub fn new(chunks: &[(&'a Chunk, &'a Pieces)], schema: &'a Schema) -> Self {
        Self {
            chunks: chunks.iter().map(|(chunk, _)| *chunk).collect(),
            schema,
            graph: Graph::new(chunks, schema),
        }
    }

    /// The function that the chunk at this index gave to `rule`. `values` are those in force.
    pub fn identify(&self, rule: &str, chunk: usize, values: &BTreeMap<String, Value>) -> Identity {
        let mut essence = TokenHasher::default();
        let reads = self.graph.hash_essence(rule, chunk, &mut essence);
        // A journal holds only the game's settings, so this is the one trace that the others leave.
        for (path, value) in values {
            if !schema::is_game_setting(path) && reads.includes(path) {
                essence.add(path);
                essence.add(&value.to_string());
            }
        }
        let function = Function {
            hash: hash::released_hash(&self.chunks[..=chunk], rule, self.schema),
            essence: Some(essence.finish()),
        };
        Identity { function, reads }
    }
}
