//! Tells the binary what it needs to know of its sources, and gives it a large enough stack.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// What Linux and macOS give the main thread. Windows gives 1 MiB, and a game alone may use more.
const STACK_BYTES: usize = 8 << 20;

fn folder(variable: &str) -> io::Result<PathBuf> {
    let path = env::var_os(variable).ok_or_else(|| io::Error::other("run this through cargo"))?;
    Ok(path.into())
}

/// The source files at or below these paths, which are relative to `root`, in a fixed order.
fn sources(root: &Path, paths: &[&str]) -> io::Result<Vec<String>> {
    let mut found = Vec::new();
    let mut waiting = Vec::new();
    for path in paths {
        println!("cargo::rerun-if-changed={}", root.join(path).display());
        waiting.push(path.to_string());
    }
    while let Some(path) = waiting.pop() {
        if root.join(&path).is_dir() {
            for entry in fs::read_dir(root.join(&path))? {
                waiting.push(format!("{path}/{}", entry?.file_name().to_string_lossy()));
            }
        } else if path.ends_with(".rs") || path.ends_with(".toml") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// `host new` writes a copy of the SDK.
fn embed_sdk(sdk: &Path) -> io::Result<()> {
    let mut entries = String::new();
    for name in sources(
        sdk,
        &["Cargo.toml", "src", "macros/Cargo.toml", "macros/src"],
    )? {
        let path = sdk.join(&name);
        entries += &format!("({name:?}, include_str!({path:?})),\n");
    }
    fs::write(
        folder("OUT_DIR")?.join("sdk_files.rs"),
        format!("&[{entries}]"),
    )
}

/// The cache finds compiled code by the module's original bytes. So its key must change with the
/// code that rewrites them.
fn hash_rewrite(core: &Path) -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for name in sources(core, &["src/module", "src/limits.rs"])? {
        fs::read(core.join(name))?.hash(&mut hasher);
    }
    println!("cargo::rustc-env=REWRITE_VERSION={:016x}", hasher.finish());
    Ok(())
}

fn enlarge_stack() {
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
        Ok("msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        _ => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
    }
}

fn main() -> io::Result<()> {
    let host = folder("CARGO_MANIFEST_DIR")?;
    embed_sdk(&host.join("../sdk"))?;
    hash_rewrite(&host.join("core"))?;
    enlarge_stack();
    Ok(())
}
