//! Watches the sources of a cargo project.
//!
//! Each folder is watched by itself. A recursive watch would take in `target`, with its thousands
//! of folders and its flood of events.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::BUSY_INTERVAL;
use super::folders::Folders;
use super::settling::Settling;

/// How long the sources must stay the same.
const QUIET: Duration = Duration::from_millis(45);
/// Between looks while no event comes. Some file systems send none.
const FALLBACK_INTERVAL: Duration = Duration::from_secs(2);

/// What cargo and the host write, and editors' backups.
const IGNORED_ENDINGS: [&str; 6] = [".wasm", ".replay", ".gif", ".log", "Cargo.lock", "~"];
/// Hidden files, and Emacs's automatic saves.
const IGNORED_BEGINNINGS: [char; 2] = ['.', '#'];

#[derive(Clone, PartialEq)]
struct Version {
    length: u64,
    modified: Option<SystemTime>,
}

type Versions = BTreeMap<PathBuf, Version>;

/// The sources as one look found them.
#[derive(Default)]
struct Scan {
    versions: Versions,
    /// Where an event may concern a source.
    folders: BTreeSet<PathBuf>,
    /// The files that links lead to. They may lie anywhere, under any name.
    link_targets: BTreeSet<PathBuf>,
    /// The Lua files at and below these paths go into the module.
    packed: Vec<PathBuf>,
}

impl Scan {
    fn of(root: &Path, packed: &[PathBuf]) -> Self {
        let mut scan = Self::default();
        let real_paths = packed.iter().filter_map(|path| path.canonicalize().ok());
        scan.packed = real_paths.collect();
        if let Ok(root) = root.canonicalize() {
            scan.add_folder(root);
        }
        // These may lie outside the project.
        for path in scan.packed.clone() {
            if path.is_dir() {
                scan.add_folder(path);
            } else {
                scan.add_link(path);
            }
        }
        scan
    }

    fn is_ignored(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_packed = self.packed.iter().any(|packed| path.starts_with(packed));
        // The window reloads any other Lua without a build.
        let is_config = name.ends_with(".lua") && !is_packed;
        name == "target"
            || is_config
            || name.starts_with(IGNORED_BEGINNINGS)
            || IGNORED_ENDINGS.iter().any(|ending| name.ends_with(ending))
    }

    fn add_folder(&mut self, folder: PathBuf) {
        let Ok(entries) = folder.read_dir() else {
            return;
        };
        self.folders.insert(folder);
        for entry in entries.flatten() {
            let path = entry.path();
            if self.is_ignored(&path) {
                continue;
            }
            // A link to a file is followed. One to a folder is not, since it may lead in a circle.
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => self.add_folder(path),
                Ok(kind) if kind.is_symlink() => self.add_link(path),
                _ => self.add_file(path),
            }
        }
    }

    fn add_link(&mut self, link: PathBuf) {
        if let Ok(target) = link.canonicalize()
            && let Some(folder) = target.parent()
            && target.is_file()
        {
            self.folders.insert(folder.into());
            self.link_targets.insert(target);
            self.add_file(link);
        }
    }

    fn add_file(&mut self, path: PathBuf) {
        if let Ok(metadata) = path.metadata()
            && metadata.is_file()
        {
            let version = Version {
                length: metadata.len(),
                modified: metadata.modified().ok(),
            };
            self.versions.insert(path, version);
        }
    }
}

pub struct SourceWatch {
    root: PathBuf,
    packed: Vec<PathBuf>,
    folders: Folders,
    versions: Settling<Versions>,
    fallback: Duration,
}

impl SourceWatch {
    /// Every save from now on counts. Lua files count only at or below the `packed` paths.
    pub fn new(root: &Path, packed: Vec<PathBuf>) -> Self {
        Self::with_fallback(root, packed, FALLBACK_INTERVAL)
    }

    /// Like [`Self::new`], with another time between looks while no event comes.
    pub fn with_fallback(root: &Path, packed: Vec<PathBuf>, fallback: Duration) -> Self {
        Self {
            root: root.into(),
            folders: Folders::new(),
            versions: Settling::new(Some(Scan::of(root, &packed).versions)),
            packed,
            fallback,
        }
    }

    pub fn set_packed_paths(&mut self, packed: Vec<PathBuf>) {
        self.packed = packed;
    }

    /// Returns once the sources differ from the last time and have stopped changing.
    pub fn await_save(&mut self) {
        loop {
            let scan = Scan::of(&self.root, &self.packed);
            let has_new_folders = self.folders.watch_only(scan.folders.clone());
            if self
                .versions
                .observe(scan.versions.clone(), Instant::now(), QUIET)
            {
                return;
            }
            let is_busy = has_new_folders || self.versions.is_pending();
            let interval = if is_busy {
                BUSY_INTERVAL
            } else {
                self.fallback
            };
            self.folders.wait(interval, |path, _| {
                !scan.is_ignored(path) || scan.link_targets.contains(path)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_sources_and_their_folders_are_watched() {
        let project = tempfile::tempdir().unwrap();
        let root = project.path().canonicalize().unwrap();
        let sources = ["Cargo.toml", "art/ship.png", "src/lib.rs"];
        let others = [
            "target/debug/out.rs",
            ".git/index",
            "src/.lib.rs.swp",
            "src/#lib.rs#",
            "src/lib.rs~",
            "game.wasm",
            "game.lua",
            "Cargo.lock",
        ];
        for name in sources.iter().chain(&others) {
            let path = root.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }

        let scan = Scan::of(&root, &[]);
        let found: Vec<PathBuf> = scan.versions.into_keys().collect();
        assert_eq!(found, sources.map(|name| root.join(name)));
        let folders = [root.join("art"), root.join("src"), root];
        assert_eq!(scan.folders, folders.into());
    }
}
