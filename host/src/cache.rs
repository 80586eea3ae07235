//! What is slow to make from a module, on disk. Nothing here is an error, since it can be made again.

use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use xxhash_rust::xxh3::Xxh3Default;

use crate::disk::{files, folders};

const CHECKSUM_BYTES: usize = 16;

/// One sort of thing that is cached.
pub struct Kind {
    /// Of its folder, and the extension of its files.
    pub name: &'static str,
    /// Of all its entries together.
    pub most_bytes: usize,
}

/// The place in the cache for one module.
pub struct Entry {
    kind: &'static Kind,
    key: String,
    path: PathBuf,
}

impl Entry {
    /// `variant` is whatever else decides what is made of the module.
    pub fn new(kind: &'static Kind, module: &[u8], variant: impl Hash) -> Option<Self> {
        let mut context = Xxh3Default::new();
        variant.hash(&mut context);
        // A module is somebody else's, and must not be able to pass for another.
        let digest = Sha256::new()
            .chain_update(context.digest128().to_le_bytes())
            .chain_update(module)
            .finalize();
        let key = format!("{digest:x}");
        let folder = folders::cache().ok()?.join(kind.name);
        let path = folder.join(&key).with_extension(kind.name);
        Some(Self { kind, key, path })
    }

    /// It covers the key, so that a file under the wrong name counts as damaged too.
    fn checksum(&self, content: &[u8]) -> [u8; CHECKSUM_BYTES] {
        let mut hasher = Xxh3Default::new();
        hasher.update(self.key.as_bytes());
        hasher.update(content);
        hasher.digest128().to_le_bytes()
    }

    /// Exactly what was stored, or nothing.
    pub fn load(&self) -> Option<Vec<u8>> {
        let mut file = files::read(&self.path, self.kind.most_bytes).ok()?;
        let (content, checksum) = file.split_last_chunk()?;
        if *checksum != self.checksum(content) {
            return None;
        }
        file.truncate(content.len());
        Some(file)
    }

    pub fn store(&self, mut content: Vec<u8>) {
        content.extend(self.checksum(&content));
        let folder = files::parent(&self.path);
        if fs::create_dir_all(folder).is_ok() && files::write(&self.path, &content).is_ok() {
            trim(folder, self.kind);
        }
    }
}

fn is_entry(path: &Path, kind: &Kind) -> bool {
    let key = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_key = key.len() == 64 && key.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_key && path.extension() == Some(kind.name.as_ref())
}

/// Removes the oldest entries until the rest fit. It touches no other file.
fn trim(folder: &Path, kind: &Kind) {
    let mut entries = Vec::new();
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_entry(&file.path(), kind)
            && let Ok(metadata) = file.metadata()
        {
            entries.push((metadata.modified().ok(), metadata.len(), file.path()));
        }
    }
    entries.sort();
    let mut total = 0;
    for (_, bytes, path) in entries.into_iter().rev() {
        total += bytes;
        if total > kind.most_bytes as u64 {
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
        let entry = |digit: &str| format!("{}.compiled", digit.repeat(64));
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

        let kind = Kind {
            name: "compiled",
            most_bytes: 250,
        };
        trim(folder.path(), &kind);

        let exists = oldest_first.map(|name| folder.path().join(name).exists());
        assert_eq!(exists, [true, true, false, true, true]);
    }
}
