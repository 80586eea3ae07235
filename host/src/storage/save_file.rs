//! A game's save on disk. Writes are merged into whatever is there, under a lock, on a thread of
//! their own so that a slow disk does not hold up a tick.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};

use anyhow::{Context, Result};

use super::chunks::{self, Flaw, Format};
use crate::disk::{files, folders};
use host_core::limits;
use host_core::text::{Message, show_path};
use sdk::abi::save::{Save, Write};

const SAVE: Format = Format {
    magic: b"PHsaved\n",
    version: 1,
    name: "save",
};
/// A game that writes faster than the disk takes it has to wait.
const QUEUE: usize = 1024;

fn encode(save: &Save) -> Result<Vec<u8>> {
    let mut file = SAVE.header();
    chunks::append(
        &postcard::to_stdvec(&(&save.data, &save.records))?,
        &mut file,
    );
    Ok(file)
}

pub fn decode(file: &[u8]) -> Result<Save, Flaw> {
    let (offset, payload) = SAVE.chunks(file)?.next().ok_or(Flaw::Truncated)??;
    postcard::from_bytes(payload)
        .map(|(data, records)| Save { data, records })
        .map_err(|_| Flaw::Damaged { offset })
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_added_extension(suffix)
}

/// Reads the save, and sets a damaged one aside.
fn read(path: &Path, messages: &Sender<Message>) -> Result<Save> {
    let flaw = match files::read(path, 2 * limits::SAVE_BYTES).map(|file| decode(&file)) {
        Ok(Ok(save)) => return Ok(save),
        Ok(Err(newer @ Flaw::Newer(_))) => return Err(newer.into()),
        Ok(Err(flaw)) => flaw.to_string(),
        Err(why) if why.kind() == ErrorKind::NotFound => return Ok(Save::default()),
        Err(why) if why.kind() == ErrorKind::FileTooLarge => why.to_string(),
        Err(why) => return Err(why.into()),
    };
    let aside = (1..)
        .map(|n| beside(path, &format!("damaged-{n}")))
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    fs::rename(path, &aside)?;
    _ = messages.send(Message::Warning(format!(
        "the save cannot be used: {flaw}. It was set aside as {}",
        show_path(&aside)
    )));
    Ok(Save::default())
}

/// Waits a moment for other hosts, but not for one that has been suspended.
fn lock(path: &Path) -> Result<File> {
    fs::create_dir_all(files::parent(path))?;
    let file = File::create(beside(path, "lock"))?;
    for _ in 0..500 {
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => {
                std::thread::sleep(std::time::Duration::from_millis(2))
            }
            _ => return Ok(file),
        }
    }
    anyhow::bail!("another host keeps it locked")
}

/// Applies the writes to the file, and returns what it holds then.
fn merge(path: &Path, writes: &[Write], messages: &Sender<Message>) -> Result<Save> {
    if writes.is_empty() && !path.exists() {
        return Ok(Save::default());
    }
    // A save on a read-only disk can be read without the lock.
    let _lock = if writes.is_empty() {
        lock(path).ok()
    } else {
        Some(lock(path)?)
    };
    let old = read(path, messages)?;
    let mut save = old.clone();
    writes.iter().for_each(|write| _ = save.apply(write));
    if save != old {
        files::write(path, &encode(&save)?)?;
    }
    Ok(save)
}

enum Request {
    Write(Write),
    Load(Sender<Save>),
}

pub struct SaveFile {
    requests: SyncSender<Request>,
    pub messages: Receiver<Message>,
}

fn serve(path: &Result<PathBuf>, requests: &Receiver<Request>, messages: &Sender<Message>) {
    let (mut unwritten, mut failing) = (Vec::new(), false);
    while let Ok(first) = requests.recv() {
        let mut askers = Vec::new();
        for request in [first].into_iter().chain(requests.try_iter().take(QUEUE)) {
            match request {
                Request::Write(write) => unwritten.push(write),
                Request::Load(asker) => askers.push(asker),
            }
        }
        let path = path.as_ref().map_err(|why| anyhow::anyhow!("{why}"));
        match path
            .and_then(|path| merge(path, &unwritten, messages).with_context(|| show_path(path)))
        {
            Ok(save) => {
                (unwritten, failing) = (Vec::new(), false);
                askers.iter().for_each(|asker| _ = asker.send(save.clone()));
            }
            Err(why) if !std::mem::replace(&mut failing, true) => {
                _ = messages.send(Message::Warning(format!(
                    "the game goes on without saving: {why:#}"
                )));
            }
            // The newest writes are tried again with the next one.
            Err(_) => _ = unwritten.drain(..unwritten.len().saturating_sub(QUEUE)),
        }
    }
}

impl SaveFile {
    pub fn of(game: &str) -> Self {
        Self::at(folders::data().map(|folder| folder.join(format!("{game}.save"))))
    }

    pub fn at(path: Result<PathBuf>) -> Self {
        let ((requests, inbox), (outbox, messages)) = (mpsc::sync_channel(QUEUE), mpsc::channel());
        std::thread::spawn(move || serve(&path, &inbox, &outbox));
        Self { requests, messages }
    }

    pub fn write(&self, write: Write) {
        _ = self.requests.send(Request::Write(write));
    }

    /// What is on disk once every earlier write is there. `None` if the disk failed.
    pub fn load(&self) -> Option<Save> {
        let (asker, answer) = mpsc::channel();
        self.requests.send(Request::Load(asker)).ok()?;
        answer.recv().ok()
    }
}
