//! The changes that outlast a launch: keys, sound, the display and handling. They say how a person
//! likes to play, where all other changes say what is played.

use super::change::Change;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    ThisGame,
    AllGames,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preferences(pub(super) Vec<(Scope, Change)>);

/// What to store of one path.
#[derive(Clone, Debug, PartialEq)]
pub struct Amendment {
    pub scope: Scope,
    pub path: String,
    /// `None` forgets it.
    pub change: Option<Change>,
}

impl Preferences {
    /// Only the differences are stored, so that two hosts at once keep each other's.
    pub fn amendments_since(&self, old: &Self) -> Vec<Amendment> {
        let mut amendments = Vec::new();
        for (scope, change) in &old.0 {
            let mut now = self.0.iter();
            if !now.any(|(its_scope, it)| its_scope == scope && it.path == change.path) {
                amendments.push(Amendment {
                    scope: *scope,
                    path: change.path.clone(),
                    change: None,
                });
            }
        }
        for (scope, change) in self.0.iter().filter(|new| !old.0.contains(new)) {
            amendments.push(Amendment {
                scope: *scope,
                path: change.path.clone(),
                change: Some(change.clone()),
            });
        }
        amendments
    }
}
