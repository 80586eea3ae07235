//! The files that a running game uses, as mods are ticked and as the game is rebuilt.

use anyhow::{Context, Result};
use host_core::config::{File, Presets, Role};
use host_core::player::Event;
use host_core::text::{Message, quote};

use super::{Catalog, id_of, is_same_file, offer};

/// A running game's configs and mods, as they are now, good or not.
#[derive(Default)]
pub struct FilesInUse {
    pub files: Vec<File>,
    /// They stay on offer once they are turned off, wherever their files are.
    first_mods: Vec<File>,
}

fn is_mod(file: &&File) -> bool {
    file.role == Role::Mod
}

impl FilesInUse {
    pub fn new(files: Vec<File>) -> Self {
        Self {
            first_mods: files.iter().filter(is_mod).cloned().collect(),
            files,
        }
    }

    fn in_use(&self, file: &File) -> Option<&File> {
        self.files.iter().find(|used| is_same_file(used, file))
    }

    /// Each once, and as it is in use if it is.
    fn mods_on_offer(&self, catalog: &Catalog) -> Vec<File> {
        let mut mods: Vec<File> = Vec::new();
        let found = catalog.all();
        for file in found.iter().chain(&self.first_mods).chain(&self.files) {
            let file = self.in_use(file).unwrap_or(file);
            if is_mod(&file) && !mods.iter().any(|earlier| is_same_file(earlier, file)) {
                mods.push(file.clone());
            }
        }
        mods
    }

    pub fn mods(&self, catalog: &Catalog) -> Event {
        let mut offered = Vec::new();
        for file in self.mods_on_offer(catalog) {
            offered.push(offer(&file, self.in_use(&file).is_some()));
        }
        let in_use = self.files.iter().filter(is_mod).map(id_of).collect();
        Event::Mods { offered, in_use }
    }

    /// It wins over the mods that are in use already.
    pub fn add_mod(&mut self, id: &str, catalog: &Catalog) -> Result<()> {
        let mut on_offer = self.mods_on_offer(catalog).into_iter();
        let file = on_offer.find(|file| id_of(file) == id);
        let file = file.with_context(|| format!("the mod {} has gone", quote(id)))?;
        if self.in_use(&file).is_none() {
            self.files.push(file);
        }
        Ok(())
    }

    pub fn remove_mod(&mut self, id: &str) {
        self.files
            .retain(|file| !is_mod(&file) || id_of(file) != id);
    }

    pub fn saved(&self) -> Event {
        Event::ConfigsSaved(self.files.clone())
    }

    /// Takes the presets in use from a new build. The player is to hear of that before the build.
    pub fn follow_build(&mut self, presets: &Presets) -> Vec<Event> {
        let mut events = Vec::new();
        // A module from before presets were packed says nothing about them.
        if presets.is_empty() {
            return events;
        }
        let mut has_changed = false;
        for old in self.files.iter_mut().filter(|file| file.path.is_none()) {
            match presets.file(old.short_name()) {
                Some(new) if is_edited(old, &new) => {
                    *old = new;
                    has_changed = true;
                }
                Some(_) => {}
                None => events.push(Event::Message(Message::Warning(format!(
                    "the new build has no preset {}, so the old one stays in use",
                    quote(old.short_name())
                )))),
            }
        }
        if has_changed {
            events.push(self.saved());
        }
        events
    }
}

/// A preset that counts as saved loses its locals, so an edit of another file must not count.
fn is_edited(old: &File, new: &File) -> bool {
    let new_folder = new.folder.reopened();
    let differs = |path: &String| old.folder.read(path) != new_folder.read(path);
    old.text != new.text || old.folder.asked_for().iter().any(differs)
}
