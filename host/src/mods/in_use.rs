//! Keeps the presets in use in step with the game's builds.

use host_core::config::{File, Presets};
use host_core::player::Event;
use host_core::text::{Message, quote};

/// A running game's configs and mods, as they are now, good or not.
#[derive(Default)]
pub struct FilesInUse {
    pub files: Vec<File>,
}

impl FilesInUse {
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
