//! Turns a person's keys into a tick's actions.

use sdk::Input;

use crate::settings::Action::{self, Down, Left, Right, RotateCcw, RotateCw};
use crate::settings::Settings;

/// Every press, and the repeats that are due: first sideways, then rotations, then down.
pub fn actions(input: &Input<Action>, settings: &Settings) -> Vec<Action> {
    let mut actions = Vec::new();

    actions.extend(presses_of(input, &[Left, Right]));
    let sideways = held_sideways(input);
    if let Some(action) = sideways
        && repeats(
            input,
            action,
            settings.repeat_delay,
            settings.repeat_interval,
        )
    {
        actions.push(action);
    }

    let rotations_cancel = input.pressed(RotateCw) && input.pressed(RotateCcw);
    if !rotations_cancel {
        actions.extend(presses_of(input, &[RotateCw, RotateCcw]));
    }

    actions.extend(presses_of(input, &[Down]));
    if sideways.is_none() && repeats(input, Down, settings.drop_interval, settings.drop_interval) {
        actions.push(Down);
    }
    actions
}

fn presses_of(input: &Input<Action>, wanted: &[Action]) -> impl Iterator<Item = Action> {
    let presses = input.presses().iter().copied();
    presses.filter(|action| wanted.contains(action))
}

/// Left and right together cancel out.
fn held_sideways(input: &Input<Action>) -> Option<Action> {
    match (input.held(Left), input.held(Right)) {
        (true, false) => Some(Left),
        (false, true) => Some(Right),
        _ => None,
    }
}

/// The press itself is left out, since it is counted among the presses.
fn repeats(input: &Input<Action>, action: Action, delay: u32, interval: u32) -> bool {
    !input.pressed(action) && input.repeated(action, delay, interval)
}
