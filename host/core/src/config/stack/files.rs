//! Reading the files again: after a save, for another build, or without those that are broken.

use std::sync::Arc;

use super::{Build, ConfigStack, has_error_in, is_in, take_all_games};
use crate::config::diagnostic::{Diagnostic, InvalidConfig};
use crate::config::layer::{EntryId, LayerId, Values};
use crate::config::resolve::{Configurable, Resolution};
use crate::config::source::{File, Layers, Role};
use crate::config::{load, notice, schema};
use crate::text::Message;

impl ConfigStack {
    /// Takes the files as they are now, and says whether the game's files came into force anew. If
    /// they have errors, the last good ones stay.
    pub fn reload(&mut self, files: Vec<File>) -> bool {
        self.collect_rule_messages();
        let preferences = self.current_preferences();
        let is_in_force = self.take_files(files);
        self.forget_edited_preferences(&preferences);
        if is_in_force {
            self.put_preferences_in_force();
        }
        is_in_force
    }

    fn take_files(&mut self, mut files: Vec<File>) -> bool {
        let all_games = take_all_games(&mut files);
        if all_games != self.build.all_games.file {
            self.reload_all_games(all_games);
            if files == self.files {
                return false;
            }
        }
        let has_other_mods = !names_of(&files).eq(names_of(&self.files));
        self.files = files;
        // Each save tells again what is wrong with it. A rule that has failed stays told.
        self.diagnostics = self.current.config.rules.diagnostics().cloned().collect();
        let next = self.resolve_saved().and_then(|next| {
            self.messages
                .extend_from_slice(&next.live.evaluation.printed);
            self.accept(next)
        });
        match next {
            Ok(next) => {
                // A mod that was ticked has a description, which says more than a list of values.
                let tell = if has_other_mods {
                    Message::Log
                } else {
                    Message::Notice
                };
                self.adopt_saved(next, tell);
                true
            }
            Err(InvalidConfig(refusal)) => {
                self.refusal = refusal;
                self.update_diagnostics();
                false
            }
        }
    }

    /// Changes only the keys and the host's settings, so the game's Lua goes on undisturbed.
    fn reload_all_games(&mut self, file: Option<File>) {
        let all_games = &mut self.build.all_games;
        // Each save tells again what is wrong with it.
        self.diagnostics
            .retain(|told| !all_games.diagnostics.contains(told));
        self.messages
            .extend(all_games.update(file, &self.build.stopwatch));

        let current = &self.current;
        let was_passed_over = |id: &EntryId| current.passed_over.contains_key(id);
        let resolver = self.build.resolver();
        let mut changes = self.changes();
        let baseline = &current.live.start.baseline;
        changes.retain(|change| !baseline.outdates(change, resolver.all_games));
        // Only a failure of Lua itself gives an error, and then the keys stay as they are.
        if let Ok(next) = resolver.resolve(&current.live, changes, &was_passed_over) {
            let notice = self.notice_of(&next.config);
            self.messages.extend(notice.map(Message::Notice));
            self.current.changes = next.changes;
            self.current.winners = next.winners;
            self.current.config.bindings = next.config.bindings;
            self.current.config.pad_bindings = next.config.pad_bindings;
            self.current.config.values = next.config.values;
            self.current.diagnostics = next.diagnostics;
        }
        self.update_diagnostics();
    }

    fn resolve_saved(&self) -> Result<Resolution, InvalidConfig> {
        let resolver = self.build.resolver();
        let live = resolver.start(self.files.clone(), &self.flags, Values::new())?;
        let mut changes = self.changes();
        changes.retain(|change| !live.start.baseline.outdates(change, resolver.all_games));
        let gives_way = |id: &EntryId| match id.layer {
            LayerId::File(_) => false,
            // No save can mend a flag, so one that is not in force must not stand in its way.
            LayerId::Flag(_) => {
                let winner = self.current.winners.get(&id.path);
                winner.is_none_or(|winner| winner.id != *id)
            }
            // The file may now want a key that the menu has bound, perhaps long ago.
            LayerId::Change(_) => !schema::is_game_setting(&id.path),
        };
        resolver.resolve(&live, changes, &gives_way)
    }

    /// The files may have no error. A flag may go on having one that it had before.
    fn accept(&self, next: Resolution) -> Result<Resolution, InvalidConfig> {
        let blocks = |error: &Diagnostic| {
            is_in(error, &self.files) || !self.current.diagnostics.contains(error)
        };
        if next.errors().any(blocks) {
            return Err(InvalidConfig(next.diagnostics));
        }
        Ok(next)
    }

    /// `tell` makes the message of what has changed.
    fn adopt_saved(&mut self, next: Resolution, tell: fn(String) -> Message) {
        let before = &self.current.live.start.baseline;
        let hidden = next.live.start.baseline.hidden_since(before, &next.winners);
        let winners = notice::winners(&hidden);
        self.refusal.clear();
        self.diagnostics.clear();
        let differences = self.adopt(next);
        self.messages.extend(differences.map(tell));
        self.messages
            .extend(winners.into_iter().map(Message::Notice));
    }

    /// The same layers for another build of the game, which may have other settings. What that
    /// build will not take is passed over with a warning, and all else stays in force.
    pub fn for_build(&self, game: Arc<dyn Configurable>) -> Self {
        let build = Build::new(
            game,
            self.build.stopwatch.clone(),
            self.build.all_games.clone(),
        );
        let first_choice = self.resolve_for(&build, &self.files, Values::new());
        let mut refusal = Vec::new();
        let mut resolution = match first_choice.and_then(|next| self.accept(next)) {
            Ok(mut next) => {
                for change in &mut next.changes {
                    let baseline = &next.live.start.baseline;
                    change.files = baseline.value(&change.path, &build.all_games).cloned();
                }
                next
            }
            Err(InvalidConfig(found)) => {
                refusal = found;
                let last_good = &self.current.live.start.files;
                let second_choice = self.resolve_for(&build, last_good, self.retired_by(&build));
                // Only a failure of Lua itself leaves nothing to go on with.
                second_choice.unwrap_or_else(|_| self.current.clone())
            }
        };
        resolution.config.note_failed_rules_of(&self.current.config);
        let layers = Layers {
            files: self.files.clone(),
            flags: self.flags.clone(),
            changes: self.changes(),
        };
        let mut stack = Self::new(build, layers, resolution, refusal);
        stack.restore(self.preferences.clone());
        stack
    }

    fn resolve_for(
        &self,
        build: &Build,
        files: &[File],
        retired: Values,
    ) -> Result<Resolution, InvalidConfig> {
        let resolver = build.resolver();
        let live = resolver.start(files.to_vec(), &self.flags, retired)?;
        let mut changes = load::admitted(&self.current.changes, &build.schema);
        // The same files may give other values now, but that is no edit of the player's.
        if files != self.current.live.start.files {
            changes.retain(|change| !live.start.baseline.outdates(change, &build.all_games));
        }
        resolver.resolve(&live, changes, &|_| true)
    }

    /// The settings that another build lacks, with their values, for files that still read them.
    fn retired_by(&self, build: &Build) -> Values {
        let mut retired = self.current.live.start.retired().clone();
        let schema = &self.build.schema;
        for (name, _) in schema.items() {
            let given = self.config().overrides.get(name);
            let value = given
                .filter(|value| !value.is_function())
                .or(schema.default(name));
            if let Some(value) = value.filter(|_| schema::is_game_setting(name)) {
                retired.insert(name.into(), value.clone());
            }
        }
        retired.retain(|name, _| !build.schema.contains(name));
        retired
    }
}

fn names_of(files: &[File]) -> impl Iterator<Item = &str> {
    files.iter().map(|file| file.name.as_str())
}

/// What a game can start with while some of its files are broken. Each mod stands alone, but the
/// configs go together.
pub(super) fn resolve_without_broken(
    build: &Build,
    layers: &Layers,
    refusal: &[Diagnostic],
) -> Result<Resolution, InvalidConfig> {
    let resolver = build.resolver();
    let mut files = layers.files.clone();
    let mut found = refusal.to_vec();
    loop {
        // Only the first is sure to be broken. It may have used up the others' time.
        let is_broken = |file: &File| has_error_in(&found, std::slice::from_ref(file));
        if let Some(first) = files.iter().position(is_broken)
            && files.remove(first).role == Role::Config
        {
            files.retain(|file| file.role != Role::Config);
        }
        let live = resolver.start(files.clone(), &layers.flags, Values::new())?;
        // A flag may make sense only together with the file, so anything may be passed over.
        let changes = load::admitted(&layers.changes, &build.schema);
        let resolution = resolver.resolve(&live, changes, &|_| true)?;
        if !has_error_in(&resolution.diagnostics, &files) {
            return Ok(resolution);
        }
        found = resolution.diagnostics;
    }
}
