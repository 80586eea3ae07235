//! Runs the real binary in a home folder of its own.

// Each test binary uses a part of this.
#![allow(dead_code)]

pub mod in_process;
pub mod module;
#[cfg(target_os = "linux")]
pub mod screen;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use host::clock::SystemClock;
use host_core::config::{self, Layers};
use serde_json::Value;
use tempfile::TempDir;

pub const HOST: &str = env!("CARGO_BIN_EXE_host");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn in_repo(path: &str) -> String {
    root().join(path).to_str().unwrap().into()
}

/// Waits until something is there, and fails the test if that takes very long.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(
            start.elapsed() < Duration::from_secs(30),
            "gave up waiting for {what}"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    pub took: Duration,
}

impl Ran {
    #[track_caller]
    pub fn expect(self, status: i32, said: &[&str]) -> Self {
        assert!(
            self.status == status && said.iter().all(|text| self.stderr.contains(text)),
            "wanted {status} and {said:?}, got {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn reports(self) -> Vec<Value> {
        self.expect(0, &[])
            .stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn last(self) -> Value {
        self.reports().pop().expect("a report")
    }
}

pub struct Home {
    folder: TempDir,
    pub binary: PathBuf,
}

impl Home {
    pub fn new() -> Self {
        Self {
            folder: tempfile::Builder::new()
                .prefix("pixel höst ")
                .tempdir()
                .unwrap(),
            binary: HOST.into(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Compiled modules and cargo's work are shared between tests.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let (mut command, shared) = (
            Command::new(program),
            Path::new(env!("CARGO_TARGET_TMPDIR")),
        );
        command
            .current_dir(self.folder.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("data"));
        command
            .env("XDG_CACHE_HOME", shared.join("cache"))
            .env("CARGO_TARGET_DIR", shared.join("games"));
        command
    }

    pub fn finish(&self, command: &mut Command, stdin: &str) -> Ran {
        self.write(".stdin", stdin);
        let start = Instant::now();
        let output = command
            .stdin(File::open(self.path(".stdin")).unwrap())
            .output()
            .unwrap();
        let (stdout, stderr) = (
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        );
        Ran {
            status: output.status.code().unwrap_or(-1),
            stdout,
            stderr,
            took: start.elapsed(),
        }
    }

    pub fn host(&self, arguments: &[&str]) -> Ran {
        self.finish(self.command(&self.binary).args(arguments), "")
    }

    pub fn run(&self, arguments: &[&str], script: &str) -> Ran {
        self.finish(
            self.command(&self.binary)
                .arg("run")
                .args(arguments)
                .args(["--script", "-"]),
            script,
        )
    }

    /// Runs a game with this text as its `game.lua`.
    pub fn configured(&self, game: &str, config: impl AsRef<[u8]>, script: &str) -> Ran {
        self.write("game.lua", config)
            .run(&[game, "--config", "game.lua"], script)
    }
}

/// Loads one config file for a game.
pub fn load_config(game: &dyn config::Configurable, file: config::File) -> config::Loaded {
    let layers = Layers {
        files: vec![file],
        ..Layers::default()
    };
    config::load(game, &(SystemClock::start() as _), &layers)
}

/// A property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(0),
        failure_persistence: None,
        ..Default::default()
    }
}
