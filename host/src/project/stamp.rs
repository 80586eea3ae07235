//! A hash of a module's sources, kept in the module, which tells whether it is stale.

use std::path::{Path, PathBuf};
use std::{fs, io};

use wasm_encoder::{CustomSection, Section};
use xxhash_rust::xxh3::xxh3_128;

/// The name of the custom section that holds the hash.
pub const STAMP: &str = "pixelhost.sources";

/// Hashes the packed presets, the manifest and every local file that cargo read, wherever they lie
/// and however their lines end.
pub fn append(
    module: &mut Vec<u8>,
    folder: &Path,
    artifact: &Path,
    presets: &[u8],
) -> io::Result<()> {
    let rule = fs::read_to_string(artifact.with_extension("d"))?;
    let mut sources = prerequisites(&rule);
    sources.push(folder.join("Cargo.toml"));

    let mut hash = xxh3_128(presets);
    for path in sources {
        // A build script may name folders, and files that are not there.
        if let Ok(mut bytes) = fs::read(path) {
            bytes.retain(|&byte| byte != b'\r');
            hash = hash.wrapping_add(xxh3_128(&bytes));
        }
    }
    let section = CustomSection {
        name: STAMP.into(),
        data: hash.to_le_bytes().to_vec().into(),
    };
    section.append_to(module);
    Ok(())
}

/// Reads the Makefile rule that cargo writes beside an artifact: `game.wasm: a.rs with\ space.rs`.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let first_line = rule.lines().next().unwrap_or_default();
    let Some((_target, paths)) = first_line.split_once(": ") else {
        return Vec::new();
    };
    // No path holds a NUL, so it can stand in for the spaces that do not separate.
    paths
        .replace("\\ ", "\0")
        .split_whitespace()
        .map(|path| path.replace('\0', " ").into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_may_name_paths_with_spaces() {
        let paths = prerequisites("/my\\ game/a.wasm: /my\\ game/lib.rs /sdk/lib.rs\n");
        assert_eq!(paths, ["/my game/lib.rs", "/sdk/lib.rs"].map(PathBuf::from));
    }
}
