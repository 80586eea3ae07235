//! Watches the files that configs and mods have required, or have tried to.

use std::path::PathBuf;

use host_core::config::{File, Folder};
use host_core::limits;

use crate::disk::files;
use crate::watch::{self, Watch};

#[derive(PartialEq)]
struct Required {
    /// The position of the file that required it.
    by: usize,
    folder: Folder,
    relative_path: String,
    path: PathBuf,
}

#[derive(Default)]
pub(super) struct RequiredFiles {
    watched: Vec<Required>,
    watch: Option<Watch>,
}

impl RequiredFiles {
    /// Gives a fresh folder to each config whose required files have changed. Says if any has.
    pub fn refresh(&mut self, configs: &mut [File]) -> bool {
        self.watch_only(required_by(configs));
        let Some(watch) = &self.watch else {
            return false;
        };
        let mut has_changed = false;
        // The folder reads the file itself, since only it knows which links may be followed.
        for (number, _) in watch.changes.try_iter() {
            let required = &self.watched[number];
            if required.folder.has_changed(&required.relative_path) {
                configs[required.by].folder = required.folder.reopened();
                has_changed = true;
            }
        }
        has_changed
    }

    /// A new watch first reports every file once it is at rest. So a file that was read in the
    /// middle of a save is read again.
    fn watch_only(&mut self, wanted: Vec<Required>) {
        if wanted == self.watched {
            return;
        }
        let with_limit = |required: &Required| (required.path.clone(), limits::CONFIG_BYTES);
        self.watch = None;
        if !wanted.is_empty() {
            self.watch = Some(watch::watch(wanted.iter().map(with_limit).collect()));
        }
        self.watched = wanted;
    }
}

/// What a preset requires lies in the module, which is watched as a whole.
fn required_by(configs: &[File]) -> Vec<Required> {
    let mut required = Vec::new();
    for (by, config) in configs.iter().enumerate() {
        let Some(config_path) = &config.path else {
            continue;
        };
        for relative_path in config.folder.asked_for() {
            required.push(Required {
                by,
                folder: config.folder.clone(),
                path: files::parent(config_path).join(&relative_path),
                relative_path,
            });
        }
    }
    required
}
