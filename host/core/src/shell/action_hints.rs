//! The hints for one player's actions. Those that differ only in their direction share one.

use super::brush::fitted;
use super::caps;
use super::hints::Hint;
use crate::declaration::Declaration;
use crate::input::{Bindings, Layout, Target};

/// In the order of W, A, S and D.
const DIRECTIONS: [&str; 4] = ["up", "left", "down", "right"];
/// For actions whose labels are bare directions.
const MOVE: &str = "Move";
const MOST_WAYS: usize = 2;
const MOST_HINTS: usize = 12;
const LONGEST_LABEL: usize = 24;

/// An action that has keys.
struct Entry {
    label: String,
    caps: Vec<String>,
}

impl Entry {
    /// "Turn left" is "Turn", and a place in [`DIRECTIONS`].
    fn verb_and_direction(&self) -> Option<(&str, usize)> {
        let (verb, last_word) = self.label.rsplit_once(' ').unwrap_or((MOVE, &self.label));
        let is_last_word = |direction: &&str| direction.eq_ignore_ascii_case(last_word);
        Some((verb, DIRECTIONS.iter().position(is_last_word)?))
    }

    fn verb(&self) -> Option<&str> {
        self.verb_and_direction().map(|(verb, _)| verb)
    }
}

/// `player` counts from 0.
pub fn of_actions(
    player: usize,
    declaration: &Declaration,
    bindings: &Bindings,
    layout: &Layout,
) -> Vec<Hint> {
    let mut entries = Vec::new();
    for binding in &bindings.0 {
        if let Target::Game(id) = binding.target
            && id.player == player
            && let Some(action) = declaration.actions.get(id.index)
        {
            entries.push(Entry {
                label: action.label(),
                caps: caps::of_binding(binding, bindings, layout),
            });
        }
    }
    entries.retain(|entry| !entry.caps.is_empty());
    let clusters = clusters_of(entries).into_iter().take(MOST_HINTS);
    clusters.map(hint_for).collect()
}

/// None is empty.
fn clusters_of(entries: Vec<Entry>) -> Vec<Vec<Entry>> {
    let mut clusters: Vec<Vec<Entry>> = Vec::new();
    for entry in entries {
        let has_verb = |cluster: &Vec<Entry>| cluster[0].verb() == entry.verb();
        match clusters.iter().position(has_verb) {
            Some(index) if entry.verb().is_some() => clusters[index].push(entry),
            _ => clusters.push(vec![entry]),
        }
    }
    clusters
}

fn hint_for(mut cluster: Vec<Entry>) -> Hint {
    cluster.sort_by_key(|entry| entry.verb_and_direction().map(|(_, direction)| direction));
    let label = match cluster[0].verb() {
        Some(verb) if cluster.len() > 1 => verb,
        _ => &cluster[0].label,
    };
    // A way needs a key for each direction.
    let way = |number: usize| {
        let caps = cluster.iter().map(|entry| entry.caps.get(number).cloned());
        caps.collect::<Option<Vec<String>>>()
    };
    Hint {
        ways: (0..MOST_WAYS).map_while(way).collect(),
        label: fitted(label, LONGEST_LABEL),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::Line;

    fn hints(player: usize, actions: &str) -> String {
        let json = format!(r#"{{"actions": [{actions}]}}"#);
        let declaration = Declaration::parse(json.as_bytes()).unwrap();
        let bindings = Bindings::defaults(&declaration);
        let hints = of_actions(player, &declaration, &bindings, &Layout::default());
        Line::of_hints(hints).spell()
    }

    #[test]
    fn the_arrows_and_wasd_are_each_said_once() {
        let actions = r#"{"name": "left", "keys": [["Left", "@A"]]},
            {"name": "right", "keys": [["Right", "@D"]]},
            {"name": "up", "keys": [["Up", "@W"]]},
            {"name": "down", "keys": [["Down", "@S"]]}"#;
        assert_eq!(hints(0, actions), "[Up Left Down Right]/[W A S D] Move");
    }

    #[test]
    fn labels_decide_what_is_a_cluster_and_each_player_has_keys_of_their_own() {
        let actions = r#"{"name": "left", "label": "Steer left", "keys": [["Left", "J"], ["A"]]},
            {"name": "down", "label": "Drop", "keys": [["Down", "Space"], ["S"]]},
            {"name": "right", "label": "Steer right", "keys": [["Right"], ["D"]]},
            {"name": "look_up", "keys": [["Up"]]}"#;
        assert_eq!(
            hints(0, actions),
            "[Left Right] Steer [Down]/[Space] Drop [Up] Look up"
        );
        assert_eq!(hints(1, actions), "[A D] Steer [S] Drop");
    }
}
