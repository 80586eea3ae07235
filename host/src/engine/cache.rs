//! Compiled modules on disk, so that a game is compiled once.
//!
//! wasmtime's own cache will not do: its entries have no checksum, and its cleaner deletes all
//! that it does not recognise.

use std::hash::Hash;

use host_core::limits;
use wasmtime::{Engine, Module};

use crate::cache::{self, Kind};

const COMPILED: Kind = Kind {
    name: "compiled",
    most_bytes: limits::CACHE_BYTES,
};

/// The place in the cache for one module.
pub struct Entry(cache::Entry);

impl Entry {
    /// `variant` is whatever else decides what the module is compiled to.
    pub fn new(engine: &Engine, module: &[u8], variant: impl Hash) -> Option<Self> {
        let variant = (engine.precompile_compatibility_hash(), variant);
        cache::Entry::new(&COMPILED, module, variant).map(Self)
    }

    #[expect(unsafe_code, reason = "wasmtime has no safe way to load compiled code")]
    pub fn load(&self, engine: &Engine) -> Option<Module> {
        let code = self.0.load()?;
        // SAFETY: the bytes must be what `Module::serialize` gave. They come from the user's own
        // cache folder, which the host trusts, and the checksum shows that they are undamaged.
        // They are our own copy, so nothing can change them after that check.
        unsafe { Module::deserialize(engine, code) }.ok()
    }

    pub fn store(&self, module: &Module) {
        if let Ok(code) = module.serialize() {
            self.0.store(code);
        }
    }
}
