//! Runs the real lua-language-server on a folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// `tools/setup` installs it here, unless it is on the PATH.
const SERVER: &str = concat!(
    env!("CARGO_TARGET_TMPDIR"),
    "/lua-language-server/bin/lua-language-server"
);
/// A line that ends so must get a diagnostic, and no other may.
const WRONG: &str = "-- wrong";

pub fn lua_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(lua_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "lua") {
            files.push(path);
        }
    }
    files
}

/// What the server finds in a folder, down to its mildest hints, by the file's URI.
fn diagnostics(folder: &Path) -> serde_json::Map<String, Value> {
    let scratch = tempfile::tempdir().unwrap();
    let is_installed = Path::new(SERVER).exists();
    let output = Command::new(if is_installed {
        SERVER
    } else {
        "lua-language-server"
    })
    .arg(format!("--check={}", folder.display()))
    .args(["--checklevel=Hint", "--check_format=json"])
    .arg(format!("--logpath={}", scratch.path().display()))
    .arg(format!("--metapath={}/meta", scratch.path().display()))
    .output()
    .expect("lua-language-server; tools/setup installs it, or tells how to");
    let json = fs::read(scratch.path().join("check.json")).unwrap_or_else(|_| panic!("{output:?}"));
    let found: Value = serde_json::from_slice(&json).unwrap();
    // Nothing is spelt as an empty list.
    found.as_object().cloned().unwrap_or_default()
}

#[track_caller]
pub fn assert_server_finds_the_wrong_lines(folder: &Path) {
    let name_of = |path: &str| path.rsplit('/').next().unwrap().to_string();
    let mut wanted = BTreeSet::new();
    for path in lua_files(folder) {
        let text = fs::read_to_string(&path).unwrap();
        for (line, _) in (0..)
            .zip(text.lines())
            .filter(|(_, line)| line.ends_with(WRONG))
        {
            wanted.insert((name_of(path.to_str().unwrap()), line));
        }
    }
    let mut found = BTreeSet::new();
    let mut listing = String::new();
    for (uri, in_file) in diagnostics(folder) {
        for diagnostic in in_file.as_array().unwrap() {
            let line = diagnostic["range"]["start"]["line"].as_u64().unwrap();
            if !wanted.contains(&(name_of(&uri), line)) {
                listing += &format!("{uri}:{}: {}\n", line + 1, diagnostic["message"]);
            }
            found.insert((name_of(&uri), line));
        }
    }
    assert!(listing.is_empty(), "the server objects to:\n{listing}");
    let missed = Vec::from_iter(wanted.difference(&found));
    assert!(
        missed.is_empty(),
        "the server accepts these lines, counted from 0: {missed:?}"
    );
}
