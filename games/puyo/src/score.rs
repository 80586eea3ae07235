//! The tables of Puyo Puyo Tsu, and the speed of each level.

/// In rows per second.
const FIRST_SPEED: f32 = 2.0;
const TOP_SPEED: f32 = 30.0;
const SPEEDUP_PER_LEVEL: f32 = 1.15;

const POINTS_PER_PUYO: i32 = 10;
const MAX_MULTIPLIER: i32 = 999;
/// By the number of puyos in a group. The last holds for any larger group.
const GROUP_BONUS: [i32; 12] = [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10];
/// By the number of colours in a link.
const COLOR_BONUS: [i32; 6] = [0, 0, 3, 6, 12, 24];

pub fn speed(level: i32) -> f32 {
    (FIRST_SPEED * SPEEDUP_PER_LEVEL.powi(level - 1)).min(TOP_SPEED)
}

pub fn group_bonus(size: i32) -> i32 {
    GROUP_BONUS[(size as usize).min(GROUP_BONUS.len() - 1)]
}

fn color_bonus(colors: i32) -> i32 {
    COLOR_BONUS[(colors as usize).min(COLOR_BONUS.len() - 1)]
}

/// 0, 8, 16, 32, and from there 32 more with each link.
fn chain_power(chain: i32) -> i32 {
    (8 * (chain - 1)).max(32 * (chain - 3))
}

/// The points for the link numbered `chain`, counted from 1.
pub fn link(chain: i32, puyos: i32, colors: i32, group_bonus: i32) -> i32 {
    let multiplier = chain_power(chain) + color_bonus(colors) + group_bonus;
    POINTS_PER_PUYO * puyos * multiplier.clamp(1, MAX_MULTIPLIER)
}
