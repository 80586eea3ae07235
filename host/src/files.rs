//! Reading within a limit, writing all or nothing, and where the host keeps things.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, Result};
use directories::BaseDirs;

use host_core::limits;

pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let too_large = move || {
        io::Error::new(
            ErrorKind::FileTooLarge,
            format!("it is larger than the limit of {}", limits::size(limit)),
        )
    };
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
    } else if metadata.len() > limit as u64 {
        return Err(too_large());
    }
    let (path, mut bytes) = (path.to_owned(), Vec::with_capacity(metadata.len() as usize));
    let read = move || {
        File::open(path)?
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() > limit {
            Err(too_large())
        } else {
            Ok(bytes)
        }
    };
    if metadata.is_file() {
        return read();
    }
    // Opening a pipe waits for a writer, who may never come.
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(read()));
    receiver
        .recv_timeout(limits::PIPE_TIME)
        .unwrap_or_else(|_| {
            Err(io::Error::other(
                "it is a pipe or a device that does not end",
            ))
        })
}

pub fn parent(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Replaces a file in one step: a reader or a crash meets the old content or the new.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return write(&mut File::create(path)?);
        }
        let create = |path: &Path| File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(parent(&path), create)?;
        write(file.as_file_mut())?;
        file.as_file().sync_all()?;
        file.persist(path).map_err(|failure| failure.error)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, |file| Ok(file.write_all(bytes)?))
}

fn folder(kind: fn(&BaseDirs) -> &Path) -> Result<PathBuf> {
    Ok(kind(&BaseDirs::new().context("this user has no home folder")?).join("pixelhost"))
}

pub fn config_folder() -> Result<PathBuf> {
    folder(BaseDirs::config_dir)
}

pub fn data_folder() -> Result<PathBuf> {
    folder(BaseDirs::data_dir)
}

pub fn cache_folder() -> Result<PathBuf> {
    folder(BaseDirs::cache_dir)
}
