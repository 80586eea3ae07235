//! The save and the best rounds on one shelf, open for writing.

use host_core::format::replay::Owner;
use host_core::text::{Message, show_path};
use sdk::abi::save::Save;

use super::scores::Scores;
use super::shelf::{ROUNDS, SAVE, SCORES};
use super::{KeptRounds, SaveFile, Shelf, inheritance, remove_leftovers};

pub struct Store {
    pub save: SaveFile,
    pub scores: Scores,
    pub shelf: Shelf,
    game: Owner,
    messages: Vec<Message>,
}

impl Store {
    pub fn open(shelf: &Shelf, game: Owner) -> Self {
        let folders = [shelf.data_folder(), shelf.path(ROUNDS), shelf.path(SCORES)];
        for folder in folders.iter().flatten() {
            remove_leftovers(folder);
        }
        if inheritance::was_played_before_id(shelf, &game) {
            // Until the file is renamed this is not needed, and each launch tries again.
            _ = shelf.remember_name();
        }
        let mut messages = Vec::new();
        if let Some(other) = KeptRounds::of(shelf).other_file_with_id(&game) {
            messages.push(Message::Notice(format!(
                "this game has the same id as {}, so they share their save and their rounds",
                show_path(other)
            )));
        }
        let inherited = inheritance::inherited_writes(shelf, &game).unwrap_or_else(|why| {
            let warning = format!("the save from before the game had an id is left out: {why:#}");
            messages.push(Message::Warning(warning));
            Vec::new()
        });
        let save = SaveFile::at(shelf.path(SAVE));
        if !inherited.is_empty() {
            save.write_all(inherited);
        }
        Self {
            save,
            scores: Scores::open(shelf.clone(), game.clone()),
            shelf: shelf.clone(),
            game,
            messages,
        }
    }

    /// If the disk does not take what the game inherits, the game still gets it.
    pub fn load_save(&self) -> Save {
        let unmerged = || inheritance::peek_at_save(&self.shelf, &self.game);
        self.save.load().unwrap_or_else(unmerged)
    }

    /// Waits for one more attempt at all that is unwritten.
    pub fn flush(&self) {
        self.save.load();
        self.scores.flush();
    }

    pub fn has_unwritten(&self) -> bool {
        self.save.has_unwritten() || self.scores.has_unwritten()
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        self.messages.extend(self.save.take_messages());
        self.messages.extend(self.scores.take_messages());
        std::mem::take(&mut self.messages)
    }

    /// Makes a last attempt, and returns what there is to tell.
    pub fn close(&mut self) -> Vec<Message> {
        self.flush();
        let mut messages = self.take_messages();
        if self.save.has_unwritten() {
            let warning = "the game's latest writes to its save are lost";
            messages.push(Message::Warning(warning.into()));
        }
        if self.scores.has_unwritten() {
            let warning = "the latest of the best rounds are lost";
            messages.push(Message::Warning(warning.into()));
        }
        messages
    }
}
