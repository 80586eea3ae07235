//! The changes that outlast a launch: keys, sound, the display and handling. They say how a person
//! likes to play, where all other changes say what is played.

use super::change::Change;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    ThisGame,
    AllGames,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Preference {
    pub scope: Scope,
    /// Its `files` leave mods out.
    pub change: Change,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preferences(pub(super) Vec<Preference>);

/// What to store of one path.
#[derive(Clone, Debug, PartialEq)]
pub struct Amendment {
    pub scope: Scope,
    pub path: String,
    /// `None` forgets it.
    pub change: Option<Change>,
}

impl Preferences {
    pub fn add(&mut self, scope: Scope, changes: Vec<Change>) {
        for change in changes {
            self.0.push(Preference { scope, change });
        }
    }

    fn has(&self, scope: Scope, path: &str) -> bool {
        let mut all = self.0.iter();
        all.any(|it| it.scope == scope && it.change.path == path)
    }

    /// Only the differences are stored, so that two hosts at once keep each other's.
    pub fn amendments_since(&self, old: &Self) -> Vec<Amendment> {
        let mut amendments = Vec::new();
        for Preference { scope, change } in &old.0 {
            if !self.has(*scope, &change.path) {
                amendments.push(Amendment {
                    scope: *scope,
                    path: change.path.clone(),
                    change: None,
                });
            }
        }
        for new in self.0.iter().filter(|it| !old.0.contains(it)) {
            amendments.push(Amendment {
                scope: new.scope,
                path: new.change.path.clone(),
                change: Some(new.change.clone()),
            });
        }
        amendments
    }
}
