//! The tables of Puyo Puyo Tsu, and the speed of each level.

/// 15% more with each level.
pub fn speed(level: i32) -> f32 {
    (2.0 * 1.15f32.powi(level - 1)).min(30.0)
}

pub fn group_bonus(size: i32) -> i32 {
    match size {
        ..=4 => 0,
        5..=10 => size - 3,
        _ => 10,
    }
}

pub fn link(chain: i32, puyos: i32, colors: i32, group_bonus: i32) -> i32 {
    let power = if chain < 4 { 8 * (chain - 1) } else { 32 * (chain - 3) };
    let color_bonus = if colors < 2 { 0 } else { 3 << (colors - 2) };
    10 * puyos * (power + color_bonus + group_bonus).clamp(1, 999)
}
