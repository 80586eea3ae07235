//! Short reminders of keys, such as `P: go on`. Each begins with the gap that sets it apart.

use super::caps;
use crate::input::{Bindings, Command, Layout, Target};

const GAP: &str = "   ";
const NO_BREAK_SPACE: &str = "\u{A0}";
const MOST_ACTIONS: usize = 8;

pub fn of_key(key: &str, what: &str) -> String {
    let hint = format!("{key}: {what}").replace(' ', NO_BREAK_SPACE);
    format!("{GAP}{hint}")
}

/// For those of the commands that have a key.
pub fn of_commands(bindings: &Bindings, layout: &Layout, commands: &[(Command, &str)]) -> String {
    let mut hints = String::new();
    for &(command, what) in commands {
        if let Some(binding) = bindings.of_command(command)
            && let Some(cap) = caps::of_binding(binding, bindings, layout).first()
        {
            hints += &of_key(cap, what);
        }
    }
    hints
}

/// For the first player's first few actions.
pub fn of_actions(bindings: &Bindings, layout: &Layout) -> String {
    let mut hints = Vec::new();
    for binding in &bindings.0 {
        let is_first_players = matches!(binding.target, Target::Game(action) if action.player == 0);
        let caps = caps::of_binding(binding, bindings, layout);
        if is_first_players && !caps.is_empty() {
            hints.push(of_key(&caps.join("/"), &binding.label()));
        }
    }
    hints.truncate(MOST_ACTIONS);
    hints.concat()
}
