//! `host new`

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Verdict;
use crate::disk::files;
use crate::embedded;
use crate::terminal;

/// A name that cargo takes, whatever the folder is called.
fn package_name(dir: &Path) -> String {
    let name = dir
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let words = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    // The prefix keeps clear of keywords, digits and the SDK's own crates.
    ["game"]
        .into_iter()
        .chain(words)
        .collect::<Vec<_>>()
        .join("-")
}

/// The inside of the dependency's inline table. JSON's strings are TOML's too.
fn dependency(sdk: Option<&str>) -> Result<String> {
    let (kind, place) = match sdk {
        None => ("path", "sdk".into()),
        Some(url) if url.contains("://") => ("git", url.into()),
        Some(path) => {
            let folder = [Path::new(path).join("sdk"), path.into()]
                .into_iter()
                .find(|folder| folder.join("src/abi").is_dir());
            let folder = folder.with_context(|| {
                format!("{path} is neither the SDK's folder nor a git URL such as https://example.org/pixelhost")
            })?;
            (
                "path",
                std::path::absolute(folder)?.to_string_lossy().into_owned(),
            )
        }
    };
    Ok(format!("{kind} = {}", serde_json::Value::String(place)))
}

pub fn new(dir: &Path, sdk: Option<&str>) -> Result<Verdict> {
    let is_free = !dir.exists()
        || dir.read_dir().is_ok_and(|mut entries| {
            entries.all(|entry| entry.is_ok_and(|entry| entry.file_name() == ".git"))
        });
    ensure!(
        is_free,
        "{} already exists and is not an empty folder. Choose another name",
        dir.display()
    );
    let manifest = include_str!("../../template/Cargo.toml.in")
        .replace("@NAME@", &package_name(dir))
        .replace("@SDK@", &dependency(sdk)?);
    let own = [
        ("Cargo.toml", &*manifest),
        ("src/lib.rs", include_str!("../../template/lib.rs")),
        (".gitignore", "/target\n*.wasm\n"),
    ];
    let copy = embedded::SDK
        .iter()
        .filter(|_| sdk.is_none())
        .map(|&(name, text)| (dir.join("sdk").join(name), text));
    for (path, text) in own
        .into_iter()
        .map(|(name, text)| (dir.join(name), text))
        .chain(copy)
    {
        let written = fs::create_dir_all(files::parent(&path))
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    terminal::print(&format!(
        "Wrote a game to {0}. Play it with `host dev {0}`, then edit {1}.",
        dir.display(),
        dir.join("src/lib.rs").display()
    ));
    Ok(Verdict::Passed)
}
