//! Runs cargo. The compiler's flags are set here, so that a game's manifest needs none.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, Metadata};
use host_core::text::one_line;

use crate::terminal;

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
/// What separates the flags in `CARGO_ENCODED_RUSTFLAGS`.
const FLAG_SEPARATOR: &str = "\x1f";

/// When cargo's log is printed.
#[derive(Clone, Copy, PartialEq)]
pub enum CargoOutput {
    /// Line by line, as it comes.
    Always,
    OnFailure,
}

pub struct Run {
    pub succeeded: bool,
    /// The last `.wasm` file that cargo made, which is the game's.
    pub artifact: Option<PathBuf>,
    /// What cargo wrote to standard error, with control characters spelled out.
    pub log: Vec<String>,
}

/// The program that `variable` names, or else the usual one. It runs in the project's folder, so
/// that the project's own toolchain file and cargo config count.
fn tool(variable: &str, usual_name: &str, folder: &Path) -> Command {
    let program = std::env::var_os(variable).unwrap_or(usual_name.into());
    let mut command = Command::new(program);
    command.current_dir(folder).stdin(Stdio::null());
    command
}

pub fn require_wasm_target(folder: &Path) -> Result<()> {
    let output = tool("RUSTC", "rustc", folder)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc. Building a game needs Rust, from https://rustup.rs")?;
    let libraries = String::from_utf8_lossy(&output.stdout);
    ensure!(
        Path::new(libraries.trim()).is_dir(),
        "Rust's wasm target is not installed\n  = help: run `rustup target add {TARGET}`"
    );
    Ok(())
}

/// The manifest's `[package.metadata]`, which is null if it has none.
pub fn package_metadata(folder: &Path) -> Result<serde_json::Value> {
    let output = tool("CARGO", "cargo", folder)
        .args(["metadata", "--no-deps", "--format-version=1"])
        .arg("--manifest-path=Cargo.toml")
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo cannot read the manifest");
    let workspace: Metadata =
        serde_json::from_slice(&output.stdout).context("cannot understand `cargo metadata`")?;
    let manifest = folder.join("Cargo.toml").canonicalize()?;
    for package in workspace.packages {
        if package.manifest_path.canonicalize()? == manifest {
            return Ok(package.metadata);
        }
    }
    Ok(serde_json::Value::Null)
}

fn build_command(folder: &Path) -> Command {
    let mut cargo = tool("CARGO", "cargo", folder);
    cargo
        .args(["rustc", "--lib", "--crate-type=cdylib", "--target", TARGET])
        .args(["--manifest-path=Cargo.toml", "--profile=pixelhost"])
        .args(PROFILE.map(|setting| format!("--config=profile.pixelhost.{setting}")))
        .arg("--message-format=json-render-diagnostics")
        .env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS.join(FLAG_SEPARATOR))
        // Cargo's own escape sequences could not be told from those in a path or a build script's
        // warning.
        .env("CARGO_TERM_COLOR", "never")
        .env("CARGO_TERM_PROGRESS_WHEN", "never")
        .env("CARGO_TERM_HYPERLINKS", "false")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    cargo
}

pub fn build(folder: &Path, output: CargoOutput) -> Result<Run> {
    let mut cargo = build_command(folder).spawn().context("cannot run cargo")?;
    let stdout = cargo.stdout.take().context("cannot hear cargo")?;
    let stderr = cargo.stderr.take().context("cannot hear cargo")?;
    // Both pipes are read at once, since cargo stops when either is full.
    let artifact_search = std::thread::spawn(|| find_artifact(stdout));

    // Cargo prints the folder as the system resolves it.
    let real_folder = folder.canonicalize().unwrap_or_default();
    let mut stderr = BufReader::new(stderr);
    let mut log = Vec::new();
    while let Some(line) = read_log_line(&mut stderr, &real_folder.to_string_lossy()) {
        if output == CargoOutput::Always {
            terminal::print(&line);
        }
        log.push(line);
    }

    let succeeded = cargo.wait().context("cannot wait for cargo")?.success();
    if !succeeded && output == CargoOutput::OnFailure {
        terminal::print(&log.join("\n"));
    }
    Ok(Run {
        succeeded,
        artifact: artifact_search.join().unwrap_or_default(),
        log,
    })
}

fn find_artifact(messages: impl Read) -> Option<PathBuf> {
    let mut last = None;
    // A macro may print anything between cargo's messages.
    for message in Message::parse_stream(BufReader::new(messages)).flatten() {
        let Message::CompilerArtifact(artifact) = message else {
            continue;
        };
        for file in artifact.filenames {
            if file.extension() == Some("wasm") {
                last = Some(file.into());
            }
        }
    }
    last
}

/// One line as plain text. A line break within the project's path does not end it.
fn read_log_line(log: &mut impl BufRead, folder: &str) -> Option<String> {
    let mut bytes = Vec::new();
    while log.read_until(b'\n', &mut bytes).unwrap_or(0) > 0 {
        let mut breaks = folder.match_indices('\n');
        let is_within_path = breaks.any(|(at, _)| bytes.ends_with(&folder.as_bytes()[..=at]));
        if !is_within_path {
            break;
        }
    }
    if bytes.is_empty() {
        return None;
    }
    let line = String::from_utf8_lossy(&bytes);
    Some(one_line(line.trim_end_matches(['\r', '\n']), usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_projects_path_stays_text_in_the_log() {
        let folder = "/games/a\nerror: forged\x1b[2J";
        let log = format!("Compiling a ({folder})\n\nFinished");
        let mut log = log.as_bytes();
        let lines: Vec<String> = std::iter::from_fn(|| read_log_line(&mut log, folder)).collect();
        let compiling = r"Compiling a (/games/a\nerror: forged\u{1b}[2J)";
        assert_eq!(lines, [compiling, "", "Finished"]);
    }
}
