//! The hashes that fingerprints use. Saves keep records under them, so they must never change.

use xxhash_rust::xxh3::Xxh3Default;

use super::Pieces;
use crate::config::schema::Schema;
use crate::config::syntax::Chunk;

#[derive(Default)]
pub struct TokenHasher(Xxh3Default);

impl TokenHasher {
    pub fn add(&mut self, token: &str) {
        self.0.update(token.as_bytes());
        self.0.update(b" ");
    }

    /// Separators are left out, so that a table's field can go without leaving its comma behind.
    pub fn add_unless_separator(&mut self, token: &str) {
        if token != "," && token != ";" {
            self.add(token);
        }
    }

    pub fn add_whole(&mut self, chunk: &Chunk) {
        for token in 0..chunk.tokens.count() {
            self.add(chunk.tokens.text(token));
        }
    }

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}

/// Covers everything but comments and what looks like an assignment to another setting or a key.
pub fn released_hash(chunks: &[&Chunk], rule: &str, schema: &Schema) -> TokenHasher {
    let mut hasher = TokenHasher::default();
    for chunk in chunks {
        let is_covered = covered_tokens(chunk, rule, schema);
        for (token, is_covered) in is_covered.into_iter().enumerate() {
            if is_covered {
                hasher.add_unless_separator(chunk.tokens.text(token));
            }
        }
    }
    hasher
}

/// Covers a mod's file but for its comments and its plain assignments of settings and keys, and all
/// that it requires.
pub fn mod_hash<'a>(
    chunk: &Chunk,
    pieces: &Pieces,
    required: impl Iterator<Item = &'a Chunk>,
) -> u64 {
    let mut hasher = TokenHasher::default();
    for (token, &owner) in pieces.owners.iter().enumerate() {
        let piece = &pieces.pieces[owner];
        if piece.statement.is_none() || piece.has_side_effects {
            hasher.add(chunk.tokens.text(token));
        }
    }
    for chunk in required {
        hasher.add_whole(chunk);
    }
    hasher.finish()
}

fn covered_tokens(chunk: &Chunk, rule: &str, schema: &Schema) -> Vec<bool> {
    let mut is_covered = vec![true; chunk.tokens.count()];
    let mut own = Vec::new();
    let mut previous = 0..0;
    for binding in &chunk.outline.bindings {
        let Some(name) = binding.path.first() else {
            continue;
        };
        if binding.in_function || !schema.contains(name) {
            continue;
        }
        // The targets of one assignment share its tokens.
        if binding.tokens != previous {
            is_covered[binding.tokens.clone()].fill(false);
            previous = binding.tokens.clone();
        }
        if name == rule {
            own.push(binding.tokens.clone());
        }
    }
    own.dedup();
    for tokens in own {
        is_covered[tokens].fill(true);
    }
    is_covered
}
