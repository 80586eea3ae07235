//! The last few rounds of a game, each a replay file in the data folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::recorder::Recorder;
use crate::disk::folders;
use crate::round::Round;
use host_core::limits;
use host_core::text::show_path;

fn folder(game: &str) -> Result<PathBuf> {
    Ok(folders::data()?.join(format!("{game}.rounds")))
}

/// Files are numbered, not dated, so that no clock can put them out of order.
fn numbered(folder: &Path) -> Vec<(u64, PathBuf)> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let number = |path: &Path| {
        path.file_name()?
            .to_str()?
            .strip_suffix(".replay")?
            .parse::<u32>()
            .ok()
    };
    let mut files: Vec<_> = paths
        .filter_map(|path| Some((number(&path)?.into(), path)))
        .collect();
    files.sort_by(|a, b| b.cmp(a));
    files
}

/// The latest first.
pub fn list(game: &str) -> Result<Vec<PathBuf>> {
    Ok(numbered(&folder(game)?)
        .into_iter()
        .map(|(_, path)| path)
        .collect())
}

/// Leaves a file alone that another host is still writing.
fn remove(path: &Path) {
    if File::open(path).is_ok_and(|file| file.try_lock().is_ok()) {
        _ = fs::remove_file(path);
    }
}

/// Starts the file of a round. Once that is whole on disk, it takes the place of `superseded`, or
/// else of the oldest.
pub fn begin(game: &str, round: &Round, superseded: Option<&Path>) -> Result<Recorder> {
    let folder = folder(game)?;
    let create = || -> Result<Recorder> {
        fs::create_dir_all(&folder)?;
        let (file, draft) = tempfile::NamedTempFile::new_in(&folder)?.into_parts();
        // Where files cannot be locked, the round is still worth keeping.
        _ = file.try_lock();
        let mut recorder = Recorder::new(folder.clone(), file.try_clone()?)?;
        recorder.sync(round)?;
        file.sync_all()?;
        let (mut draft, mut number) = (
            draft,
            numbered(&folder).first().map_or(1, |latest| latest.0 + 1),
        );
        loop {
            let path = folder.join(format!("{number:06}.replay"));
            match draft.persist_noclobber(&path) {
                Ok(()) => return Ok(recorder.moved_to(path)),
                Err(taken) if taken.error.kind() == std::io::ErrorKind::AlreadyExists => {
                    (draft, number) = (taken.path, number + 1)
                }
                Err(failure) => return Err(failure.error.into()),
            }
        }
    };
    let recorder = create().with_context(|| format!("cannot write to {}", show_path(&folder)))?;
    superseded.inspect(|path| remove(path));
    numbered(&folder)
        .iter()
        .skip(limits::KEPT_ROUNDS)
        .for_each(|(_, path)| remove(path));
    Ok(recorder)
}
