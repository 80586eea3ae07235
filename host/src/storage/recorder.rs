//! Keeps a replay file up to date with a round. It only appends, so a crash loses only the end.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::chunks;
use super::record::{self, REPLAY, Record};
use crate::round::{Cursor, Entry, Journal, Round, Tick};
use host_core::guest::Program;
use host_core::limits;
use host_core::text::show_path;

/// A chunk is closed at this size, so that a truncated file loses little.
const CHUNK_BYTES: usize = 4096;

/// How much of the journal the file has.
#[derive(Default)]
struct Written {
    builds: u32,
    actions: usize,
    configs: usize,
    answers: usize,
    cuts: usize,
    end: Cursor,
    checkpoint: Tick,
    over: Option<Tick>,
}

#[derive(Default)]
struct Buffer {
    chunk: Vec<u8>,
    chunks: Vec<u8>,
}

impl Buffer {
    fn put(&mut self, record: Record) -> Result<()> {
        self.chunk = postcard::to_extend(&record, std::mem::take(&mut self.chunk))?;
        if self.chunk.len() >= CHUNK_BYTES {
            self.close_chunk();
        }
        Ok(())
    }

    fn close_chunk(&mut self) {
        if !self.chunk.is_empty() {
            chunks::append(&std::mem::take(&mut self.chunk), &mut self.chunks);
        }
    }
}

pub struct Recorder {
    path: PathBuf,
    file: File,
    bytes: usize,
    rounds: usize,
    buffer: Buffer,
    program: Option<Arc<Program>>,
    /// `None` between rounds.
    written: Option<Written>,
}

impl Recorder {
    /// Replaces an older replay, but no other file.
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            if path
                .metadata()
                .is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
            {
                let mut head = Vec::new();
                File::open(path)?
                    .take(REPLAY.magic.len() as u64)
                    .read_to_end(&mut head)?;
                ensure!(
                    head == REPLAY.magic,
                    "it exists and is not a replay. Choose another name"
                );
            }
            Ok(File::create(path)?)
        };
        Self::new(
            path.into(),
            create().with_context(|| format!("cannot write {}", show_path(path)))?,
        )
    }

    pub(super) fn new(path: PathBuf, file: File) -> Result<Self> {
        let buffer = Buffer {
            chunk: Vec::new(),
            chunks: REPLAY.header(),
        };
        let mut recorder = Self {
            path,
            file,
            bytes: 0,
            rounds: 0,
            buffer,
            program: None,
            written: None,
        };
        recorder.flush()?;
        Ok(recorder)
    }

    pub(super) fn moved_to(self, path: PathBuf) -> Self {
        Self { path, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn flush(&mut self) -> Result<()> {
        self.buffer.close_chunk();
        let bytes = std::mem::take(&mut self.buffer.chunks);
        self.bytes += bytes.len();
        let path = show_path(&self.path);
        ensure!(
            self.bytes <= limits::REPLAY_BYTES,
            "{path} has reached the limit of {}",
            limits::size(limits::REPLAY_BYTES)
        );
        self.file
            .write_all(&bytes)
            .with_context(|| format!("cannot write {path}"))
    }

    /// Writes whatever is new in the round's journal.
    pub fn sync(&mut self, round: &Round) -> Result<()> {
        let (journal, buffer) = (round.journal(), &mut self.buffer);
        if self
            .program
            .replace(round.program.clone())
            .is_none_or(|old| !Arc::ptr_eq(&old, &round.program))
        {
            buffer.put(Record::Module(round.program.bytes()))?;
        }
        if self.written.is_none() {
            self.rounds += 1;
            ensure!(
                self.rounds <= limits::REPLAY_ROUNDS,
                "{} has reached the limit of {} rounds",
                show_path(&self.path),
                limits::REPLAY_ROUNDS
            );
            buffer.put(Record::Begin {
                seed: journal.seed,
                data: Cow::Borrowed(&journal.save.data),
                records: Cow::Borrowed(&journal.save.records),
            })?;
        }
        let written = self.written.get_or_insert(Written {
            builds: journal.builds,
            cuts: journal.cuts().len(),
            ..Written::default()
        });
        if std::mem::replace(&mut written.builds, journal.builds) != journal.builds {
            buffer.put(Record::Rebuilt)?;
            written.checkpoint = 0;
        }
        put_tables(journal, written, buffer)?;
        put_entries(journal, written, buffer)?;
        self.flush()
    }

    /// The next `sync` begins another round.
    pub fn end_round(&mut self, round: &mut Round) -> Result<()> {
        self.sync(round)?;
        self.written = None;
        // A round that ended in a fault has no last state. Its replay ends in that fault too.
        if let Ok(last) = round.checkpoint() {
            self.buffer.put(Record::End {
                tick: last.tick,
                hash: last.hash.to_le_bytes(),
            })?;
        }
        self.flush()
    }

    pub fn close(mut self) -> Result<()> {
        self.buffer.put(Record::Close)?;
        self.flush()
    }
}

/// What the entries refer to. It goes first, so that a file is whole wherever it is cut.
fn put_tables(journal: &Journal, written: &mut Written, buffer: &mut Buffer) -> Result<()> {
    for name in &journal.actions[written.actions..] {
        buffer.put(Record::Action(name))?;
    }
    for overrides in &journal.configs[written.configs..] {
        buffer.put(Record::Config(&serde_json::to_string(overrides)?))?;
    }
    let answers = journal.answers.borrow();
    for (question, &answer) in &answers[written.answers..] {
        let arguments = question
            .arguments
            .iter()
            .copied()
            .map(f64::from_bits)
            .collect();
        buffer.put(Record::Answer {
            config: question.config.0,
            rule: &question.rule,
            arguments,
            answer,
        })?;
    }
    (written.actions, written.configs, written.answers) =
        (journal.actions.len(), journal.configs.len(), answers.len());
    Ok(())
}

fn put_entries(journal: &Journal, written: &mut Written, buffer: &mut Buffer) -> Result<()> {
    if let Some(&(cut, tick)) = journal.cuts()[written.cuts..]
        .iter()
        .min()
        .filter(|cut| cut.0 < written.end)
    {
        buffer.put(Record::Cut {
            index: cut.index as u32,
            ticks: cut.ticks,
        })?;
        (written.end, written.checkpoint) = (cut, written.checkpoint.min(tick));
        written.over = written.over.filter(|&over| over <= tick);
    }
    let mut done = written.end.ticks;
    for entries in journal.entries()[written.end.index..].chunks(CHUNK_BYTES) {
        let mut words = Vec::new();
        for &entry in entries {
            match (entry, std::mem::take(&mut done)) {
                (Entry::Ticks(ticks), done) if ticks == done => {}
                (Entry::Ticks(ticks), done) => record::pack(Entry::Ticks(ticks - done), &mut words),
                _ => record::pack(entry, &mut words),
            }
        }
        if !words.is_empty() {
            buffer.put(Record::Entries(words))?;
        }
    }
    (written.cuts, written.end) = (journal.cuts().len(), journal.end());
    let known = journal
        .checkpoints
        .partition_point(|checkpoint| checkpoint.tick <= written.checkpoint);
    for checkpoint in &journal.checkpoints[known..] {
        buffer.put(Record::Checkpoint {
            tick: checkpoint.tick,
            hash: checkpoint.hash.to_le_bytes(),
        })?;
        written.checkpoint = checkpoint.tick;
    }
    if std::mem::replace(&mut written.over, journal.over) != journal.over {
        buffer.put(Record::Over(journal.over))?;
    }
    Ok(())
}
