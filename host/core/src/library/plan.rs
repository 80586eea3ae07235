//! The modes and mods that are chosen for a new round, and the config that they come to.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use crate::config::{Change, ConfigStack, Edit, File, InvalidConfig, Layers, Role};
use crate::guest::Program;
use crate::shell::menu::{Knob, OfferedMod, Values, modes};
use crate::stopwatch::Stopwatch;

/// What a round's config is made from.
pub struct Sources {
    pub program: Arc<Program>,
    /// The user's config for it, without any mod.
    pub layers: Layers,
    pub mods: Vec<(OfferedMod, File)>,
}

/// What a new round is to start with, on top of the user's config.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// By their ids, in the order in which they were ticked.
    pub mods: Vec<String>,
    /// Each holds until a file changes its value, as one from the menu does.
    pub changes: Vec<Change>,
}

impl Selection {
    /// What a game in play has. Keys and other preferences are remembered without this.
    pub fn in_force(stack: &ConfigStack, id_of: impl Fn(&File) -> String) -> Self {
        let files = stack.files();
        let mods = files.iter().filter(|file| file.role == Role::Mod);
        let mut changes = stack.changes();
        changes.retain(|change| {
            let setting = stack.declaration().setting(&change.path);
            setting.is_some_and(|setting| !setting.handling)
        });
        Self {
            mods: mods.map(id_of).collect(),
            changes,
        }
    }

    /// Takes over what was chosen during a game. What the game began with, by its flags or as a
    /// kept round, is not taken.
    pub fn follow(&mut self, at_start: &Self, at_end: &Self) {
        self.mods
            .retain(|id| !at_start.mods.contains(id) || at_end.mods.contains(id));
        for id in &at_end.mods {
            if self.mods.contains(id) || !at_start.mods.contains(id) {
                self.mods.retain(|ticked| ticked != id);
                self.mods.push(id.clone());
            }
        }

        for old in &at_start.changes {
            if !at_end.changes.contains(old) {
                self.changes.retain(|change| change.path != old.path);
            }
        }
        for new in &at_end.changes {
            if !at_start.changes.contains(new) {
                self.changes.retain(|change| change.path != new.path);
                self.changes.push(new.clone());
            }
        }
    }
}

pub(super) struct Plan {
    sources: Sources,
    ticked: Vec<String>,
    /// The settings that came changed. They keep their rows when they are put back.
    changed: Vec<String>,
    stack: ConfigStack,
    stopwatch: Rc<dyn Stopwatch>,
}

impl Plan {
    /// A mod that has gone since it was chosen is left out.
    pub fn new(
        sources: Sources,
        mut selection: Selection,
        stopwatch: Rc<dyn Stopwatch>,
    ) -> Result<Self, InvalidConfig> {
        selection.mods.retain(|id| sources.file_of(id).is_some());
        let stack = sources.load(&selection, &stopwatch)?;
        let changes = stack.changes().into_iter();
        Ok(Self {
            changed: changes.map(|change| change.path).collect(),
            stack,
            sources,
            ticked: selection.mods,
            stopwatch,
        })
    }

    pub fn selection(&self) -> Selection {
        Selection {
            mods: self.ticked.clone(),
            changes: self.stack.changes(),
        }
    }

    pub fn values(&self) -> Values<'_> {
        Values {
            declaration: self.sources.program.declaration(),
            config: self.stack.config(),
            of_mods: None,
        }
    }

    /// For the modes, and then for the other settings that were changed in the game's menu.
    pub fn knobs(&self) -> Vec<Knob<'_>> {
        let values = self.values();
        let mut knobs = modes(&values);
        for setting in &values.declaration.settings {
            if !setting.mode && self.changed.contains(&setting.name) {
                knobs.extend(Knob::all_of(setting, &values));
            }
        }
        knobs
    }

    pub fn offered_mods(&self) -> Vec<OfferedMod> {
        let with_tick = |(offered, _): &(OfferedMod, File)| OfferedMod {
            is_on: self.ticked.contains(&offered.id),
            ..offered.clone()
        };
        self.sources.mods.iter().map(with_tick).collect()
    }

    /// What is wrong with the user's files.
    pub fn errors(&self) -> Vec<String> {
        errors_of(&self.stack)
    }

    /// The file that an error is in, or else the game's config, which may `require` that file.
    pub fn broken_file(&self) -> Option<PathBuf> {
        let errors = self
            .stack
            .diagnostics()
            .iter()
            .filter(|found| found.is_error());
        let places: Vec<_> = errors.filter_map(|error| error.place.as_ref()).collect();
        let mods = self.ticked.iter().filter_map(|id| self.sources.file_of(id));
        let configs = &self.sources.layers.files;
        let has_error = |file: &&File| places.iter().any(|place| place.source == file.name);
        let named = configs.iter().chain(mods).find(has_error);
        let own = configs.iter().rfind(|file| file.role == Role::Config);
        named.or(own)?.path.clone()
    }

    /// Fails with the reason.
    pub fn change(&mut self, edit: Edit) -> Result<(), String> {
        let changed = self.stack.change(&[edit]);
        // Nobody reads them, and they would pile up.
        self.stack.take_messages();
        changed.map_err(|InvalidConfig(errors)| match errors.into_iter().next() {
            Some(first) => first.message,
            None => String::new(),
        })
    }

    /// A mod that brings an error cannot be ticked. Fails with that error.
    pub fn toggle_mod(&mut self, id: &str) -> Result<(), String> {
        let mut selection = self.selection();
        let is_ticking = !selection.mods.iter().any(|ticked| ticked == id);
        if is_ticking {
            selection.mods.push(id.into());
        } else {
            selection.mods.retain(|ticked| ticked != id);
        }
        let loaded = self.sources.load(&selection, &self.stopwatch);
        let stack = loaded.map_err(|invalid| invalid.to_string())?;
        let old_errors = self.errors();
        let mut errors = errors_of(&stack).into_iter();
        if is_ticking && let Some(error) = errors.find(|error| !old_errors.contains(error)) {
            return Err(error);
        }
        self.ticked = selection.mods;
        self.stack = stack;
        Ok(())
    }
}

fn errors_of(stack: &ConfigStack) -> Vec<String> {
    let errors = stack.diagnostics().iter().filter(|found| found.is_error());
    errors.map(ToString::to_string).collect()
}

impl Sources {
    fn file_of(&self, id: &str) -> Option<&File> {
        let (_, file) = self.mods.iter().find(|(offered, _)| offered.id == id)?;
        Some(file)
    }

    /// As a window does it, in spite of broken files.
    fn load(
        &self,
        selection: &Selection,
        stopwatch: &Rc<dyn Stopwatch>,
    ) -> Result<ConfigStack, InvalidConfig> {
        let mut layers = self.layers.clone();
        let mods = selection.mods.iter().filter_map(|id| self.file_of(id));
        layers.files.extend(mods.cloned());
        layers.changes = selection.changes.clone();
        let program = self.program.clone();
        ConfigStack::load_leniently(program, stopwatch.clone(), layers, &mut Vec::new())
    }
}
