//! The hash that fingerprints use. Saves keep records under it, so it must never change.

use xxhash_rust::xxh3::Xxh3Default;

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

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}

/// Covers everything but comments and what looks like an assignment to another setting or a key.
pub fn released_hash(chunks: &[&Chunk], rule: &str, schema: &Schema) -> u64 {
    let mut hasher = TokenHasher::default();
    for chunk in chunks {
        let is_covered = covered_tokens(chunk, rule, schema);
        for (token, is_covered) in is_covered.into_iter().enumerate() {
            if is_covered {
                hasher.add_unless_separator(chunk.tokens.text(token));
            }
        }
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
