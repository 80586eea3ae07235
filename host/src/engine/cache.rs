//! Compiled modules on disk, so that a game is compiled once.
//!
//! wasmtime's own cache will not do: its entries have no checksum, and its cleaner deletes all
//! that it does not recognise. Nothing here is an error, since a module can be compiled again.

use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use host_core::limits;
use sha2::{Digest, Sha256};
use wasmtime::{Engine, Module};
use xxhash_rust::xxh3::Xxh3Default;

use crate::disk::{files, folders};

const EXTENSION: &str = "compiled";
const CHECKSUM_BYTES: usize = 16;

/// The place in the cache for one module.
pub struct Entry {
    key: String,
    path: PathBuf,
}

impl Entry {
    /// `variant` is whatever else decides what the module is compiled to.
    pub fn new(engine: &Engine, module: &[u8], variant: impl Hash) -> Option<Self> {
        let mut context = Xxh3Default::new();
        engine.precompile_compatibility_hash().hash(&mut context);
        variant.hash(&mut context);
        // A module is somebody else's, and must not be able to pass for another.
        let digest = Sha256::new()
            .chain_update(context.digest128().to_le_bytes())
            .chain_update(module)
            .finalize();
        let key = format!("{digest:x}");
        let folder = folders::cache().ok()?.join("compiled");
        let path = folder.join(&key).with_extension(EXTENSION);
        Some(Self { key, path })
    }

    /// It covers the key, so that a file under the wrong name counts as damaged too.
    fn checksum(&self, code: &[u8]) -> [u8; CHECKSUM_BYTES] {
        let mut hasher = Xxh3Default::new();
        hasher.update(self.key.as_bytes());
        hasher.update(code);
        hasher.digest128().to_le_bytes()
    }

    #[expect(unsafe_code, reason = "wasmtime has no safe way to load compiled code")]
    pub fn load(&self, engine: &Engine) -> Option<Module> {
        let file = files::read(&self.path, limits::CACHE_BYTES).ok()?;
        let (code, checksum) = file.split_last_chunk()?;
        if *checksum != self.checksum(code) {
            return None;
        }
        // SAFETY: the bytes must be what `Module::serialize` gave. They come from the user's own
        // cache folder, which the host trusts, and the checksum shows that they are undamaged.
        // They are our own copy, so nothing can change them after that check.
        unsafe { Module::deserialize(engine, code) }.ok()
    }

    pub fn store(&self, module: &Module) {
        let Ok(mut file) = module.serialize() else {
            return;
        };
        file.extend(self.checksum(&file));
        let folder = files::parent(&self.path);
        if fs::create_dir_all(folder).is_ok() && files::write(&self.path, &file).is_ok() {
            trim(folder, limits::CACHE_BYTES as u64);
        }
    }
}

fn is_entry(path: &Path) -> bool {
    let key = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_key = key.len() == 64 && key.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_key && path.extension() == Some(EXTENSION.as_ref())
}

/// Removes the oldest entries until the rest fit. It touches no other file.
fn trim(folder: &Path, most_bytes: u64) {
    let mut entries = Vec::new();
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_entry(&file.path())
            && let Ok(metadata) = file.metadata()
        {
            entries.push((metadata.modified().ok(), metadata.len(), file.path()));
        }
    }
    entries.sort();
    let mut total = 0;
    for (_, bytes, path) in entries.into_iter().rev() {
        total += bytes;
        if total > most_bytes {
            _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn trimming_removes_the_oldest_entries_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let entry = |digit: &str| format!("{}.{EXTENSION}", digit.repeat(64));
        let oldest_first = [
            "snake.save".into(),
            "mine.compiled".into(),
            entry("c"),
            entry("a"),
            entry("b"),
        ];
        for (seconds, name) in (1..).zip(&oldest_first) {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds))
                .unwrap();
        }

        trim(folder.path(), 250);

        let exists = oldest_first.map(|name| folder.path().join(name).exists());
        assert_eq!(exists, [true, true, false, true, true]);
    }
}
