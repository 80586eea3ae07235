//! Keeps the presets in use in step with the game's builds.

use host_core::config::{File, Presets};
use host_core::player::Event;
use host_core::text::{Message, quote};

/// A running game's configs and mods.
#[derive(Default)]
pub struct FilesInUse {
    /// As they are now, good or not.
    pub files: Vec<File>,
    /// Those of the latest build that had any.
    presets: Presets,
}

impl FilesInUse {
    pub fn new(files: Vec<File>, presets: Presets) -> Self {
        Self { files, presets }
    }

    pub fn saved(&self) -> Event {
        Event::ConfigsSaved(self.files.clone())
    }

    /// Takes the presets in use from a new build. The player is to hear of that before the build.
    pub fn follow_build(&mut self, presets: Presets) -> Vec<Event> {
        let mut warnings = Vec::new();
        let before = self.files.clone();
        if !presets.is_empty() && presets != self.presets {
            for file in self.files.iter_mut().filter(|file| file.path.is_none()) {
                match presets.file(file.short_name()) {
                    Some(new) => *file = new,
                    None => warnings.push(format!(
                        "the new build has no preset {}, so the old one stays in use",
                        quote(file.short_name())
                    )),
                }
            }
            self.presets = presets;
        }
        let warnings = warnings.into_iter().map(Message::Warning);
        let mut events: Vec<Event> = warnings.map(Event::Message).collect();
        if self.files != before {
            events.push(self.saved());
        }
        events
    }
}
