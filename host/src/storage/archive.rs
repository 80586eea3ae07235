//! Everything that one session writes: the `--record` file, the kept rounds and the save.

use std::path::PathBuf;

use anyhow::Result;

use super::kept_rounds;
use super::recorder::Recorder;
use super::save_file::SaveFile;
use crate::round::Round;
use host_core::text::Message;
use sdk::abi::save::{Save, Write};

/// The data folder's part. Its failures are warnings, because the game can go on without it.
struct Home {
    game: String,
    save: SaveFile,
    kept: Option<Recorder>,
    /// An earlier file of this same round.
    superseded: Option<PathBuf>,
    /// The round stopped short in a new build, when its journal had this many cuts. Until play
    /// goes on and makes another, the earlier file still holds all of it.
    waiting: Option<usize>,
    /// Writing this round has failed, and is not tried again.
    failed: bool,
}

/// The default writes nothing.
#[derive(Default)]
pub struct Archive {
    pub record: Option<Recorder>,
    home: Option<Home>,
    warnings: Vec<Message>,
}

impl Archive {
    /// Keeps this game's save and its rounds in the data folder.
    pub fn keeping(game: &str) -> Self {
        let home = Home {
            game: game.into(),
            save: SaveFile::of(game),
            kept: None,
            superseded: None,
            waiting: None,
            failed: false,
        };
        Self {
            home: Some(home),
            ..Self::default()
        }
    }

    pub fn recording(record: Option<Recorder>) -> Self {
        Self {
            record,
            ..Self::default()
        }
    }

    pub fn wants_checkpoints(&self) -> bool {
        self.record.is_some() || self.home.is_some()
    }

    pub fn load_save(&mut self) -> Option<Save> {
        self.home.as_ref()?.save.load()
    }

    pub fn write_save(&self, write: Write) {
        if let Some(home) = &self.home {
            home.save.write(write);
        }
    }

    pub fn messages(&mut self) -> impl Iterator<Item = Message> {
        self.warnings.drain(..).chain(
            self.home
                .iter()
                .flat_map(|home| home.save.messages.try_iter()),
        )
    }

    fn keep(&mut self, write: impl FnOnce(&mut Home) -> Result<()>) {
        let Some(home) = self.home.as_mut().filter(|home| !home.failed) else {
            return;
        };
        if let Err(why) = write(home) {
            (home.failed, home.kept) = (true, None);
            self.warnings.push(Message::Warning(format!(
                "this round is not kept for `--resume`: {why:#}"
            )));
        }
    }

    /// A recording that has failed once is given up.
    fn record(&mut self, write: impl FnOnce(&mut Recorder) -> Result<()>) -> Result<()> {
        self.record
            .as_mut()
            .map_or(Ok(()), write)
            .inspect_err(|_| self.record = None)
    }

    pub fn sync(&mut self, round: &Round) -> Result<()> {
        self.keep(|home| match &mut home.kept {
            Some(kept) => kept.sync(round),
            // A round without input displaces none.
            None if !round.journal().touched
                || home.waiting == Some(round.journal().cuts().len()) =>
            {
                Ok(())
            }
            None => kept_rounds::begin(
                &home.game,
                round,
                home.superseded
                    .take()
                    .filter(|_| home.waiting.is_none())
                    .as_deref(),
            )
            .map(|kept| home.kept = Some(kept)),
        });
        self.record(|record| record.sync(round))
    }

    /// The round was rebuilt or resumed, and gets a new file. That replaces its old one, unless
    /// play goes on from short of the end.
    pub fn round_replaced(&mut self, round: &Round, resumed: Option<PathBuf>) {
        if let Some(home) = &mut self.home {
            home.superseded = resumed
                .or(home.kept.take().map(|kept| kept.path().into()))
                .or(home.superseded.take());
            home.waiting = (!round.is_at_end()).then(|| round.journal().cuts().len());
        }
    }

    pub fn end_round(&mut self, round: &mut Round) -> Result<()> {
        let synced = self.sync(round);
        self.keep(|home| {
            home.kept.take().map_or(Ok(()), |mut kept| {
                kept.end_round(round).and_then(|()| kept.close())
            })
        });
        if let Some(home) = &mut self.home {
            (home.failed, home.superseded, home.waiting) = (false, None, None);
        }
        synced.and_then(|()| self.record(|record| record.end_round(round)))
    }

    pub fn close(&mut self, round: &mut Round) -> Result<()> {
        let ended = self.end_round(round);
        // This returns once every write has reached the disk.
        self.load_save();
        ended.and_then(|()| self.record.take().map_or(Ok(()), Recorder::close))
    }
}
