//! What sets the strengths apart.

use super::search::Effort;
use crate::settings::Strength;

pub struct Skill {
    pub effort: Effort,
    /// How many of the previews it looks at.
    pub previews: usize,
    /// The links of a chain that it fires without waiting for a longer one.
    pub goal_alone: i32,
    pub goal_against_rival: i32,
    pub ticks_per_press: u32,
}

const EASY: Skill = Skill {
    effort: Effort {
        beam_width: 1,
        futures: 0,
        pairs_per_future: 0,
    },
    previews: 0,
    goal_alone: 2,
    goal_against_rival: 2,
    ticks_per_press: 10,
};

const NORMAL: Skill = Skill {
    effort: Effort {
        beam_width: 8,
        futures: 0,
        pairs_per_future: 0,
    },
    previews: 1,
    goal_alone: 5,
    goal_against_rival: 4,
    ticks_per_press: 5,
};

const HARD: Skill = Skill {
    effort: Effort {
        beam_width: 20,
        futures: 8,
        pairs_per_future: 5,
    },
    previews: 2,
    goal_alone: 11,
    goal_against_rival: 7,
    ticks_per_press: 2,
};

impl Skill {
    pub fn of(strength: Strength) -> &'static Self {
        match strength {
            Strength::Easy => &EASY,
            Strength::Normal => &NORMAL,
            Strength::Hard => &HARD,
        }
    }
}
