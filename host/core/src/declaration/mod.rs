//! What a game says of itself: its settings and its actions. Nothing in it is trusted until
//! `Declaration::parse` has returned.

mod check;
mod setting;
mod value;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
pub use setting::{Kind, Setting, parse_color};
pub use value::{Function, Overrides, Value};

use crate::text::one_line;

/// serde quotes what it cannot read, so its message is cut after this many characters.
const LONGEST_JSON_ERROR: usize = 300;

#[derive(Clone, Debug, Deserialize)]
pub struct Action {
    pub name: String,
    #[serde(default)]
    pub doc: String,
    /// The names of the default keys, a list for each player.
    #[serde(default)]
    pub keys: Vec<Vec<String>>,
}

/// One player's action, by its place in the declaration. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActionId {
    pub player: usize,
    pub index: usize,
}

/// A setting that the game will not take, or not before the next round.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub setting: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Declaration {
    pub settings: Vec<Setting>,
    pub actions: Vec<Action>,
    pub pointer: bool,
}

impl Declaration {
    pub fn parse(json: &[u8]) -> Result<Self> {
        Self::read_and_check(json).context("its declaration is malformed")
    }

    fn read_and_check(json: &[u8]) -> Result<Self> {
        // serde would take a list of the fields too.
        let is_object = json.trim_ascii_start().starts_with(b"{");
        ensure!(is_object, "it is not a JSON object");
        let mut declaration = serde_json::from_slice(json)
            .map_err(|why| anyhow!(one_line(&why.to_string(), LONGEST_JSON_ERROR)))?;
        check::check(&mut declaration)?;
        Ok(declaration)
    }

    pub fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.name == name)
    }

    /// As many as any action has keys for, and at least one.
    pub fn players(&self) -> usize {
        let counts = self.actions.iter().map(|action| action.keys.len());
        counts.fold(1, usize::max)
    }

    /// Every action of every player, with its name in scripts and journals: `left`, `p2.left`.
    pub fn action_ids(&self) -> impl Iterator<Item = (ActionId, String)> {
        let mut ids = Vec::new();
        for player in 0..self.players() {
            for (index, action) in self.actions.iter().enumerate() {
                let name = match player {
                    0 => action.name.clone(),
                    _ => format!("p{}.{}", player + 1, action.name),
                };
                ids.push((ActionId { player, index }, name));
            }
        }
        ids.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_json_object_is_a_declaration() {
        assert_eq!(Declaration::parse(b" {}").unwrap().players(), 1);
        for json in ["", "[]", "{", r#"{"settings": 3}"#] {
            assert!(Declaration::parse(json.as_bytes()).is_err(), "{json}");
        }
    }

    #[test]
    fn every_player_has_every_action() {
        let json = br#"{"actions": [{"name": "go", "keys": [["A"], ["B"]]}, {"name": "stop"}]}"#;
        let declaration = Declaration::parse(json).unwrap();
        let names: Vec<String> = declaration.action_ids().map(|(_, name)| name).collect();
        assert_eq!(names, ["go", "stop", "p2.go", "p2.stop"]);
    }
}
