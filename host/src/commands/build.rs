//! `host build`. It owns the compiler's flags, so that a game's manifest needs none.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wasm_encoder::{CustomSection, Section};
use xxhash_rust::xxh3::xxh3_128;

use super::Verdict;
use crate::disk::files;
use crate::game::Game;
use crate::terminal;
use host_core::limits;

const TARGET: &str = "wasm32-unknown-unknown";
/// Names are kept for backtraces. Less optimisation would cost the game its fuel.
const PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level=3",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "strip='debuginfo'",
];
/// A small stack makes for small snapshots. It lies lowest, so overflowing it traps.
const RUSTFLAGS: [&str; 3] = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=-zstack-size=262144",
    "-Clink-arg=--stack-first",
];
/// The custom section that holds a hash of the sources.
pub const STAMP: &str = "pixelhost.sources";

pub struct Project {
    pub folder: PathBuf,
    pub output: PathBuf,
}

fn tool(variable: &str, name: &str, folder: &Path) -> Command {
    let mut command = Command::new(std::env::var_os(variable).unwrap_or(name.into()));
    command.current_dir(folder).stdin(Stdio::null());
    command
}

/// A hash of the manifest and of every local file that cargo read, wherever they lie and however
/// their lines end.
fn stamp(folder: &Path, artifact: &Path) -> Result<u128> {
    let rule = fs::read_to_string(artifact.with_extension("d"))?;
    let sources = rule
        .lines()
        .next()
        .and_then(|line| line.split_once(": "))
        .unwrap_or_default()
        .1
        .replace("\\ ", "\0");
    let paths = sources
        .split_whitespace()
        .map(|path| PathBuf::from(path.replace('\0', " ")))
        .chain([folder.join("Cargo.toml")]);
    let hash = |bytes: Vec<u8>| {
        xxh3_128(
            &bytes
                .into_iter()
                .filter(|&byte| byte != b'\r')
                .collect::<Vec<_>>(),
        )
    };
    Ok(paths
        .filter_map(|path| fs::read(path).ok())
        .map(hash)
        .fold(0, u128::wrapping_add))
}

fn artifact(messages: &[u8]) -> Option<PathBuf> {
    let messages = serde_json::Deserializer::from_slice(messages)
        .into_iter::<serde_json::Value>()
        .map_while(Result::ok);
    let files = messages
        .filter_map(|message| Some(message.get("filenames")?.as_array()?.clone()))
        .flatten();
    files
        .filter_map(|file| Some(PathBuf::from(file.as_str()?)))
        .filter(|file| file.extension().is_some_and(|e| e == "wasm"))
        .last()
}

impl Project {
    pub fn open(dir: &Path, output: Option<PathBuf>) -> Result<Self> {
        ensure!(
            dir.join("Cargo.toml").is_file(),
            "{} holds no Cargo.toml\n  = help: `host new DIR` starts a game",
            dir.display()
        );
        let folder = std::path::absolute(dir)?;
        let name = dir
            .file_name()
            .map(PathBuf::from)
            .or_else(|| Some(dir.canonicalize().ok()?.file_name()?.into()));
        let output = output.unwrap_or_else(|| {
            dir.join(name.unwrap_or("game".into()))
                .with_added_extension("wasm")
        });
        let libraries = tool("RUSTC", "rustc", &folder)
            .args(["--print", "target-libdir", "--target", TARGET])
            .output();
        let libraries = libraries
            .context("cannot run rustc. Building a game needs Rust, from https://rustup.rs")?;
        let installed = Path::new(String::from_utf8_lossy(&libraries.stdout).trim()).is_dir();
        ensure!(
            installed,
            "Rust's wasm target is not installed\n  = help: run `rustup target add {TARGET}`"
        );
        Ok(Self { folder, output })
    }

    /// Writes the module. If the source does not compile, returns what cargo wrote to `stderr`.
    pub fn build(&self, stderr: Stdio) -> Result<Result<(), String>> {
        let mut cargo = tool("CARGO", "cargo", &self.folder);
        cargo.args([
            "rustc",
            "--lib",
            "--crate-type=cdylib",
            "--target",
            TARGET,
            "--profile=pixelhost",
            "--manifest-path=Cargo.toml",
        ]);
        cargo.args(PROFILE.map(|setting| format!("--config=profile.pixelhost.{setting}")));
        cargo
            .arg("--message-format=json-render-diagnostics")
            .env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS.join("\x1f"));
        let run = cargo
            .env("CARGO_TERM_COLOR", "auto")
            .stderr(stderr)
            .output()
            .context("cannot run cargo")?;
        if !run.status.success() {
            return Ok(Err(String::from_utf8_lossy(&run.stderr).into()));
        }
        let artifact = artifact(&run.stdout).context("cargo built no .wasm file")?;
        let mut module = files::read(&artifact, limits::MODULE_BYTES)
            .with_context(|| format!("cannot read {}", artifact.display()))?;
        let stamp = stamp(&self.folder, &artifact)
            .context("cannot hash the sources")?
            .to_le_bytes();
        CustomSection {
            name: STAMP.into(),
            data: stamp[..].into(),
        }
        .append_to(&mut module);
        // A module that cannot be played must not replace one that can. This also fills the cache.
        let game = Game {
            name: String::new(),
            path: Some(artifact),
            module: module.into(),
        };
        game.compile()?;
        files::write(&self.output, &game.module).map(Ok)
    }
}

pub fn build(dir: &Path, output: Option<PathBuf>) -> Result<Verdict> {
    let project = Project::open(dir, output)?;
    let built = project.build(Stdio::inherit())?.is_ok();
    if built {
        terminal::print(&format!("built {}", project.output.display()));
    }
    Ok(Verdict::of(built))
}
