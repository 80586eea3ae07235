//! The tables of Puyo Puyo Tsu, and the speed of each level.

/// 15% more with each level.
pub fn speed(level: i32) -> f32 {
    (2.0 * 1.15f32.powi(level - 1)).min(30.0)
}

pub fn group_bonus(size: i32) -> i32 {
    [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10][(size as usize).min(11)]
}

pub fn link(chain: i32, puyos: i32, colors: i32, group_bonus: i32) -> i32 {
    // 0, 8, 16, 32, and from there 32 more with each link.
    let power = (8 * (chain - 1)).max(32 * (chain - 3));
    let color_bonus = [0, 0, 3, 6, 12, 24][(colors as usize).min(5)];
    10 * puyos * (power + color_bonus + group_bonus).clamp(1, 999)
}
