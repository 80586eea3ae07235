//! Turns a person's keys into a tick's actions.

use sdk::Input;

use crate::settings::Action::{self, Down, Left, Right, RotateCcw, RotateCw};
use crate::settings::Settings;

/// Every press, and the repeats that are due: first sideways, then rotations, then down.
pub fn actions(input: &Input<Action>, settings: &Settings) -> Vec<Action> {
    let presses = |kinds: &'static [Action]| {
        input
            .presses()
            .iter()
            .filter(move |action| kinds.contains(action))
    };
    let repeats =
        |action, delay, interval| !input.pressed(action) && input.repeated(action, delay, interval);
    let sideways = match (input.held(Left), input.held(Right)) {
        (true, false) => Some(Left),
        (false, true) => Some(Right),
        _ => None,
    };
    let mut actions: Vec<Action> = presses(&[Left, Right]).copied().collect();
    actions.extend(
        sideways.filter(|&side| repeats(side, settings.repeat_delay, settings.repeat_interval)),
    );
    if !(input.pressed(RotateCw) && input.pressed(RotateCcw)) {
        actions.extend(presses(&[RotateCw, RotateCcw]));
    }
    actions.extend(presses(&[Down]));
    if sideways.is_none() && repeats(Down, settings.drop_interval, settings.drop_interval) {
        actions.push(Down);
    }
    actions
}
