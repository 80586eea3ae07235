//! What a kept round says of where it came from. A replay made for passing on holds none of this,
//! since it names the user's files.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::Recorded;
use crate::config::Change;
use crate::guest::Program;

/// The game that a kept round belongs to. Games of one file name keep their rounds in one folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    /// The full path of the game's file, or the name of an embedded game. `None` if it is unknown.
    pub place: Option<String>,
    /// A hash of the module, in hex.
    module: String,
    actions: BTreeSet<String>,
    /// As the game declares it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}

/// Whether a kept round is a certain game's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kinship {
    /// The game may resume it, and replace it.
    Certain,
    /// The game may resume it, but never deletes it.
    Possible,
    None,
}

fn hash(module: &[u8]) -> String {
    format!("{:032x}", xxh3_128(module))
}

impl Owner {
    pub fn new(place: String, program: &Program) -> Self {
        let actions = program.declaration().action_ids().map(|(_, name)| name);
        Self {
            place: Some(place),
            module: hash(program.bytes()),
            actions: actions.collect(),
            id: program.declaration().id.clone(),
        }
    }

    /// All that can be told of a round whose file names no owner.
    pub fn guess(round: &Recorded) -> Self {
        Self {
            place: None,
            module: hash(&round.source.bytes),
            actions: round.journal.actions.iter().cloned().collect(),
            id: None,
        }
    }

    /// Whether a round with this owner belongs to `game`. `exists` tells whether there still is a
    /// game in a place.
    pub fn kinship_with(&self, game: &Self, exists: impl Fn(&str) -> bool) -> Kinship {
        match (&self.id, &game.id) {
            (Some(own), Some(games)) if own == games => return Kinship::Certain,
            (Some(_), Some(_)) => return Kinship::None,
            _ => {}
        }
        if self.module == game.module {
            // A copy of a game may go on with the original's rounds, which stay the original's.
            let is_original = |place: &String| self.place != game.place && exists(place);
            if self.place.as_ref().is_some_and(is_original) {
                return Kinship::Possible;
            }
            return Kinship::Certain;
        }
        let has_all_actions = self.actions.is_subset(&game.actions);
        let has_related_actions = has_all_actions || !self.actions.is_disjoint(&game.actions);
        match &self.place {
            // Another build. If it lacks an action, it may also be another game saved over this
            // one.
            place if *place == game.place && has_all_actions => Kinship::Certain,
            place if *place == game.place && has_related_actions => Kinship::Possible,
            Some(place) if exists(place) => Kinship::None,
            // The game may have been moved and built again.
            _ if has_all_actions => Kinship::Possible,
            _ => Kinship::None,
        }
    }
}

/// The flags that a round was launched with, and what was changed while it was played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// Each `--config`, as a full path.
    pub configs: Vec<String>,
    pub no_config: bool,
    pub presets: Vec<String>,
    /// Each `--set`, as `NAME=VALUE`.
    pub sets: Vec<String>,
    pub changes: Vec<Change>,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owner(place: Option<&str>, module: &str, actions: &str) -> Owner {
        Owner {
            place: place.map(String::from),
            module: module.into(),
            actions: actions.split(' ').map(String::from).collect(),
            id: None,
        }
    }

    #[test]
    fn a_round_belongs_to_its_build_and_to_later_builds_but_not_to_a_namesake() {
        let game = owner(Some("/a/game.wasm"), "new", "left right jump");
        for (case, place, module, actions, wanted) in [
            (
                "a copy",
                Some("/b/game.wasm"),
                "new",
                "left right jump",
                Kinship::Possible,
            ),
            (
                "moved",
                Some("/gone/game.wasm"),
                "new",
                "left right jump",
                Kinship::Certain,
            ),
            (
                "an earlier build",
                Some("/a/game.wasm"),
                "old",
                "left right",
                Kinship::Certain,
            ),
            (
                "a renamed action",
                Some("/a/game.wasm"),
                "old",
                "left right hop",
                Kinship::Possible,
            ),
            (
                "another game in its place",
                Some("/a/game.wasm"),
                "old",
                "dig",
                Kinship::None,
            ),
            (
                "a namesake",
                Some("/b/game.wasm"),
                "old",
                "left right jump",
                Kinship::None,
            ),
            (
                "moved and rebuilt",
                Some("/gone/game.wasm"),
                "old",
                "left right",
                Kinship::Possible,
            ),
            (
                "a deleted namesake",
                Some("/gone/game.wasm"),
                "old",
                "left up",
                Kinship::None,
            ),
            (
                "version 1, the same build",
                None,
                "new",
                "left right jump",
                Kinship::Certain,
            ),
            (
                "version 1, an earlier build",
                None,
                "old",
                "left right",
                Kinship::Possible,
            ),
            (
                "version 1, a namesake",
                None,
                "old",
                "left up",
                Kinship::None,
            ),
        ] {
            let exists = |place: &str| !place.starts_with("/gone");
            let kinship = owner(place, module, actions).kinship_with(&game, exists);
            assert_eq!(kinship, wanted, "{case}");
        }
    }
}
