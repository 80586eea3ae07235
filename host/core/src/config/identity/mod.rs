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
pub use hash::mod_hash;
pub use pieces::{Pieces, Reads};

pub struct Identity {
    pub function: Function,
    pub reads: Reads,
}

/// Identifies the functions of one config.
pub struct Identifier<'a> {
    chunks: Vec<&'a Chunk>,
    /// The files that were required, each with the index of the chunk that did so.
    required: Vec<(usize, &'a Chunk)>,
    schema: &'a Schema,
    graph: Graph<'a>,
}

impl<'a> Identifier<'a> {
    /// `chunks` are in the order in which they ran.
    pub fn new(chunks: &[(&'a Chunk, &'a Pieces)], schema: &'a Schema) -> Self {
        Self {
            chunks: chunks.iter().map(|(chunk, _)| *chunk).collect(),
            required: Vec::new(),
            schema,
            graph: Graph::new(chunks, schema),
        }
    }

    pub fn add_required(&mut self, by_chunk: usize, required: &'a Chunk) {
        self.required.push((by_chunk, required));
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
        let mut hash = hash::released_hash(&self.chunks[..=chunk], rule, self.schema);
        for &(by_chunk, required) in &self.required {
            essence.add_whole(required);
            if by_chunk <= chunk {
                hash.add_whole(required);
            }
        }
        let function = Function {
            hash: hash.finish(),
            essence: Some(essence.finish()),
        };
        Identity { function, reads }
    }
}
