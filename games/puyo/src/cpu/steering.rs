//! The presses that take a pair to its place.

use super::Sight;
use super::bitboard::MAX_WIDTH;
use super::search::Placement;
use crate::pair::Pair;
use crate::settings::Action;

/// A pair that has not arrived after this many presses is stuck.
const MAX_PRESSES: i32 = 2 * MAX_WIDTH;

/// A pair that is blocked on its way is dropped where it is.
pub fn next_press(goal: Placement, sight: &Sight) -> Action {
    if can_reach(goal, sight) {
        press_towards(goal, &sight.pair)
    } else {
        Action::Down
    }
}

/// Tries the presses on a copy of the pair.
pub fn can_reach(goal: Placement, sight: &Sight) -> bool {
    let mut pair = sight.pair;
    for _ in 0..MAX_PRESSES {
        let action = press_towards(goal, &pair);
        if action == Action::Down {
            return true;
        }
        pair.try_action(action, sight.field, sight.settings);
    }
    false
}

fn press_towards(goal: Placement, pair: &Pair) -> Action {
    let goal_x = goal.x as i32;
    if goal.facing == pair.facing.clockwise() {
        Action::RotateCw
    } else if goal.facing == pair.facing.anticlockwise() {
        Action::RotateCcw
    } else if pair.axis.x < goal_x {
        Action::Right
    } else if pair.axis.x > goal_x {
        Action::Left
    } else if goal.facing == pair.facing.opposite() {
        // A pair turns over only once it has arrived, or its lower half would catch on the way.
        Action::RotateCw
    } else {
        Action::Down
    }
}
