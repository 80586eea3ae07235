//! All that a window writes: the save, the kept rounds and the `--record` file.
//!
//! A disk that fails does not stop the game. What it did not take is tried again.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use host_core::player::{Event, KeptRound};
use host_core::text::{Message, show_path};
use sdk::abi::save::{Save, Write};

use super::outage::Outage;
use super::round_files::RoundFiles;
use super::{KeptRounds, ReplayFile, SaveFile, folders, remove_leftovers};

const RETRY_INTERVAL: Duration = Duration::from_millis(400);

pub struct Archive {
    save: SaveFile,
    rounds: RoundFiles,
    rounds_outage: Outage,
    replay: Option<ReplayFile>,
    replay_outage: Outage,
    has_new_bytes: bool,
    flushed_at: Instant,
    messages: Vec<Message>,
}

impl Archive {
    /// `resumed` is the file that a resumed round may take the place of.
    pub fn open(game_name: &str, resumed: Option<PathBuf>) -> Self {
        let rounds = KeptRounds::of(game_name);
        if let Ok(data) = folders::data() {
            remove_leftovers(&data);
        }
        if let Ok(rounds) = &rounds {
            remove_leftovers(rounds.folder());
        }
        let save_path = folders::data().map(|data| data.join(format!("{game_name}.save")));
        Self {
            save: SaveFile::at(save_path),
            rounds: RoundFiles::new(rounds, resumed),
            rounds_outage: Outage::new(
                "this round is not kept for `--resume` until the disk works again",
                "the round is kept again, and nothing of it is missing",
            ),
            replay: None,
            replay_outage: Outage::new(
                "the replay waits until the disk works again",
                "the replay is written again, and nothing of it is missing",
            ),
            has_new_bytes: false,
            flushed_at: Instant::now(),
            messages: Vec::new(),
        }
    }

    pub fn load_save(&self) -> Save {
        self.save.load().unwrap_or_default()
    }

    pub fn merge_save(&self, write: Write) {
        self.save.write(write);
    }

    pub fn keep_round(&mut self, step: KeptRound) {
        self.rounds.take(step);
        self.has_new_bytes = true;
    }

    pub fn record_to(&mut self, path: &Path) -> Result<()> {
        self.replay = Some(ReplayFile::create(path)?);
        Ok(())
    }

    pub fn append_to_replay(&mut self, bytes: &[u8]) {
        if let Some(replay) = &mut self.replay {
            replay.append(bytes);
            self.has_new_bytes = true;
        }
    }

    pub fn stop_replay(&mut self, why: &anyhow::Error) {
        if let Some(replay) = &self.replay {
            let warning = format!("{} ends here: {why:#}", show_path(replay.path()));
            self.messages.push(Message::Warning(warning));
        }
    }

    fn flush_replay(&mut self) -> Result<()> {
        match &mut self.replay {
            Some(replay) => replay.flush(),
            None => Ok(()),
        }
    }

    /// Writes what is new, and now and then what has failed before.
    pub fn flush_if_due(&mut self) {
        if !self.has_new_bytes && self.flushed_at.elapsed() < RETRY_INTERVAL {
            return;
        }
        self.has_new_bytes = false;
        self.flushed_at = Instant::now();
        let kept = self.rounds.flush();
        self.messages.extend(self.rounds_outage.note(&kept));
        let recorded = self.flush_replay();
        self.messages.extend(self.replay_outage.note(&recorded));
    }

    fn take_messages(&mut self) -> Vec<Message> {
        self.messages.extend(self.save.take_messages());
        std::mem::take(&mut self.messages)
    }

    /// For a player whose requests have all been carried out.
    pub fn take_events(&mut self) -> Vec<Event> {
        let mut events: Vec<Event> = self
            .take_messages()
            .into_iter()
            .map(Event::Message)
            .collect();
        events.extend(self.save.take_changed().map(Event::SaveChanged));
        events
    }

    /// Makes a last attempt at everything, and prints what is lost. An incomplete `--record` file
    /// is an error, since that was asked for.
    pub fn close(mut self) -> Result<()> {
        self.save.load();
        let mut messages = self.take_messages();
        if self.save.has_unwritten() {
            messages.push(Message::Warning(
                "the game's latest writes to its save are lost".into(),
            ));
        }
        if let Err(why) = self.rounds.flush() {
            messages.push(Message::Warning(format!(
                "the latest play is not kept for `--resume`: {why:#}"
            )));
        }
        for message in &messages {
            crate::terminal::print_message(message);
        }
        self.flush_replay()
    }
}
