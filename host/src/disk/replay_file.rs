//! A replay on disk.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use host_core::format::replay::{MAGIC, Replay};
use host_core::limits;
use host_core::text::show_path;

use super::files;

pub fn read_replay(path: &Path) -> Result<Replay> {
    let read = || Replay::parse(&files::read(path, limits::REPLAY_BYTES)?);
    read().with_context(|| format!("cannot read the replay {}", show_path(path)))
}

/// A replay that is being written. What the disk does not take waits for the next `flush`.
pub struct ReplayFile {
    path: PathBuf,
    file: File,
    unwritten: Vec<u8>,
}

impl ReplayFile {
    /// Replaces an older replay, but no other file.
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            ensure!(
                is_free_or_replay(path)?,
                "it exists and is not a replay. Choose another name"
            );
            Ok(File::create(path)?)
        };
        let file = create().with_context(|| format!("cannot write {}", show_path(path)))?;
        Ok(Self::continuing(path.into(), file))
    }

    /// Appends to a file that is open at its end.
    pub(super) fn continuing(path: PathBuf, file: File) -> Self {
        Self {
            path,
            file,
            unwritten: Vec::new(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.unwritten.extend(bytes);
    }

    pub fn flush(&mut self) -> Result<()> {
        write_and_drain(&mut self.unwritten, &mut self.file)
            .with_context(|| format!("cannot write {}", show_path(&self.path)))
    }
}

fn is_free_or_replay(path: &Path) -> io::Result<bool> {
    let has_content = path
        .metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if !has_content {
        return Ok(true);
    }
    let mut start = Vec::new();
    File::open(path)?
        .take(MAGIC.len() as u64)
        .read_to_end(&mut start)?;
    Ok(start == MAGIC)
}

/// Unlike `write_all`, this leaves exactly what has not been written.
fn write_and_drain(bytes: &mut Vec<u8>, file: &mut impl Write) -> io::Result<()> {
    let mut written = 0;
    let result = loop {
        if written == bytes.len() {
            break Ok(());
        }
        match file.write(&bytes[written..]) {
            Ok(0) => break Err(ErrorKind::WriteZero.into()),
            Ok(count) => written += count,
            Err(why) if why.kind() == ErrorKind::Interrupted => {}
            Err(why) => break Err(why),
        }
    };
    bytes.drain(..written);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_is_cut_short_goes_on_where_it_stopped() {
        let mut bytes = b"0123456789".to_vec();
        let mut small_disk = [0; 4];
        assert!(write_and_drain(&mut bytes, &mut small_disk.as_mut_slice()).is_err());

        let mut content = small_disk.to_vec();
        write_and_drain(&mut bytes, &mut content).unwrap();
        assert_eq!(content, b"0123456789");
        assert!(bytes.is_empty());
    }
}
