//! How changes outlast a launch: preferences are remembered, and rules can be saved as a mod.

use super::ConfigStack;
use super::changes::MENU;
use crate::config::change::{Change, NewValue};
use crate::config::preferences::{Preferences, Scope};
use crate::config::{load, schema};
use crate::text::one_line;

/// These suit the room and the desk, whatever is played.
const FOR_ALL_GAMES: [&str; 4] = [
    schema::VOLUME,
    schema::FULLSCREEN,
    schema::WHOLE_SCALE,
    schema::PAUSE_UNFOCUSED,
];
const DESCRIPTION_CHARACTERS: usize = 100;

impl Change {
    /// It asks for the default, and no file gives anything else.
    fn is_idle(&self) -> bool {
        self.to == NewValue::Default && self.files.is_none()
    }
}

impl ConfigStack {
    fn is_preference(&self, path: &str) -> bool {
        let setting = self.build.schema.setting(path);
        !schema::is_game_setting(path) || setting.is_some_and(|setting| setting.handling)
    }

    /// The changes that a kept round goes on with. Keys and the host's settings are not among them,
    /// or a resumed round would bring back old ones.
    pub fn changes_of_round(&self) -> Vec<Change> {
        let mut changes = self.changes();
        changes.retain(|change| schema::is_game_setting(&change.path));
        changes
    }

    pub fn preferences(&self) -> Preferences {
        let mut preferences = Vec::new();
        for change in &self.current.changes {
            if change.is_idle() || !self.is_preference(&change.path) {
                continue;
            }
            // A change to what this game's own files give says nothing of other games.
            let is_shared = FOR_ALL_GAMES.contains(&change.path.as_str())
                && !self.current.live.start.baseline.gives(&change.path);
            let scope = if is_shared {
                Scope::AllGames
            } else {
                Scope::ThisGame
            };
            preferences.push((scope, change.clone()));
        }
        Preferences(preferences)
    }

    /// Brings back remembered preferences, of which later ones win. Each is left out if a flag or
    /// a change gives its path, if the files have changed its value since, or if it no longer fits.
    pub fn restore(&mut self, mut remembered: Vec<Change>) {
        remembered.retain(|change| {
            let path = &change.path;
            let is_given = self.flags.iter().any(|flag| flag.path() == *path)
                || self.current.changes.iter().any(|made| made.path == *path);
            let baseline = &self.current.live.start.baseline;
            let is_outdated = baseline.outdates(change, &self.build.all_games);
            let is_lua = matches!(change.to, NewValue::Lua(_));
            self.is_preference(path) && !is_given && !is_outdated && !is_lua
        });
        let remembered = load::admitted(&remembered, &self.build.schema);
        if remembered.is_empty() {
            return;
        }
        // Two keys that were swapped only fit together.
        if self.apply(remembered.clone(), MENU).is_err() {
            for change in remembered {
                _ = self.apply(vec![change], MENU);
            }
        }
    }

    /// A Lua file of the rules that flags and changes give, if there are any.
    pub fn changed_rules_as_mod(&self) -> Option<String> {
        let schema = &self.build.schema;
        let changes = &self.current.changes;
        let is_rule = |path: &str| schema.setting(path).is_some() && !self.is_preference(path);
        let mut statements = Vec::new();
        for flag in &self.flags {
            let whole = flag.of_whole_setting(schema);
            let is_replaced = changes.iter().any(|change| change.path == whole.name);
            if is_rule(&whole.name) && !is_replaced {
                statements.push(whole.statement(schema));
            }
        }
        for change in changes {
            if is_rule(&change.path) && !change.is_idle() {
                statements.push(change.statement());
            }
        }
        if statements.is_empty() {
            return None;
        }
        let description = one_line(&statements.join(", "), DESCRIPTION_CHARACTERS);
        Some(format!("-- {description}\n{}\n", statements.join("\n")))
    }
}
