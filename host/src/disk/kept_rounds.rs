//! The folder of a game's last few rounds, each a replay. Games of one file name share it.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use host_core::format::replay::{self, Kinship, Owner};
use host_core::limits;
use host_core::text::show_path;

use super::{Draft, ReplayFile, folders, read_replay};

pub struct KeptRounds {
    folder: PathBuf,
}

pub struct KeptFile {
    pub path: PathBuf,
    pub kinship: Kinship,
}

impl KeptRounds {
    pub fn of(game_name: &str) -> Result<Self> {
        Ok(Self {
            folder: folders::data()?.join(format!("{game_name}.rounds")),
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The latest first. Files are numbered, not dated, so that no clock can put them out of order.
    fn numbered_files(&self) -> Vec<(u32, PathBuf)> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let digits = name.to_str().and_then(|name| name.strip_suffix(".replay"));
            if let Some(number) = digits.and_then(|digits| digits.parse().ok()) {
                files.push((number, entry.path()));
            }
        }
        files.sort();
        files.reverse();
        files
    }

    /// The rounds that may be this game's, the latest first. Without a game, that is all of them.
    pub fn list(&self, game: Option<&Owner>) -> Vec<KeptFile> {
        let mut kept = Vec::new();
        for (_, path) in self.numbered_files() {
            let kinship = match (game, read_owner(&path)) {
                (Some(game), Some(owner)) => owner.kinship_with(game, is_a_game_at),
                _ => Kinship::Possible,
            };
            if kinship != Kinship::None {
                kept.push(KeptFile { path, kinship });
            }
        }
        kept
    }

    /// Stores the beginning of a round as the latest. It appears whole or not at all.
    pub(super) fn add(&self, bytes: &[u8]) -> Result<ReplayFile> {
        let add = || -> Result<ReplayFile> {
            fs::create_dir_all(&self.folder)?;
            let mut draft = Draft::create(&self.folder)?;
            draft.file().write_all(bytes)?;
            let latest = self
                .numbered_files()
                .first()
                .map_or(0, |&(number, _)| number);
            let numbers = u64::from(latest) + 1..;
            let paths = numbers.map(|number| self.folder.join(format!("{number:06}.replay")));
            let (path, file) = draft.keep_as_one_of(paths)?;
            Ok(ReplayFile::continuing(path, file))
        };
        add().with_context(|| format!("cannot write to {}", show_path(&self.folder)))
    }

    /// Removes the oldest of the rounds that certainly are this game's, if there are too many.
    pub(super) fn prune(&self, game: &Owner) {
        if self.numbered_files().len() <= limits::KEPT_ROUNDS {
            return;
        }
        let mut kept = self.list(Some(game));
        kept.retain(|file| file.kinship == Kinship::Certain);
        for file in kept.iter().skip(limits::KEPT_ROUNDS) {
            remove_unless_in_use(&file.path);
        }
    }
}

/// An embedded game's place is its bare name, and it is always there.
fn is_a_game_at(place: &str) -> bool {
    let path = Path::new(place);
    path.is_relative() || path.exists()
}

fn read_owner(path: &Path) -> Option<Owner> {
    // Opening a pipe would wait for a writer.
    if !path.is_file() {
        return None;
    }
    let mut start = Vec::new();
    let file = File::open(path).ok()?;
    file.take(replay::OWNER_WITHIN_BYTES as u64)
        .read_to_end(&mut start)
        .ok()?;
    replay::read_owner(&start).or_else(|| {
        let replay = read_replay(path).ok()?;
        Some(Owner::guess(&replay.rounds[0]))
    })
}

/// A host keeps the file that it is writing locked.
pub(super) fn remove_unless_in_use(path: &Path) {
    let is_unused = File::open(path).is_ok_and(|file| file.try_lock().is_ok());
    if is_unused {
        // One round too many does no harm.
        _ = fs::remove_file(path);
    }
}
