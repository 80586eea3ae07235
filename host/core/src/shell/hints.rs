//! Short reminders of keys, such as `P: go on`. Each begins with the gap that sets it apart.

use crate::input::{Bindings, Command, Target};

const GAP: &str = "   ";
const NO_BREAK_SPACE: &str = "\u{A0}";
const MOST_ACTIONS: usize = 8;

pub fn of_key(key: &str, what: &str) -> String {
    let hint = format!("{key}: {what}").replace(' ', NO_BREAK_SPACE);
    format!("{GAP}{hint}")
}

/// For those of the commands that have a key.
pub fn of_commands(bindings: &Bindings, commands: &[(Command, &str)]) -> String {
    let mut hints = String::new();
    for &(command, what) in commands {
        if let Some(key) = bindings.key(command) {
            hints += &of_key(key.name(), what);
        }
    }
    hints
}

/// For the first player's first few actions.
pub fn of_actions(bindings: &Bindings) -> String {
    let shown = bindings.0.iter().filter(|binding| {
        let is_first_players = matches!(binding.target, Target::Game(action) if action.player == 0);
        is_first_players && !binding.keys.is_empty()
    });
    let mut hints = String::new();
    for binding in shown.take(MOST_ACTIONS) {
        let keys: Vec<&str> = binding.keys.iter().map(|key| key.name()).collect();
        hints += &of_key(&keys.join("/"), &binding.label());
    }
    hints
}
