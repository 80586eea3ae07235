//! Stored rounds, as lists show them.

use std::fmt;

use crate::limits;
use crate::round::Tick;
use crate::text::one_line;

const LONGEST_MOD_NAME: usize = 40;

/// A date in the user's time zone, which only a driver knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalTime {
    pub year: i16,
    pub month: i8,
    pub day: i8,
    pub hour: i8,
    pub minute: i8,
}

/// As `2026-12-29 21:40`.
impl fmt::Display for LocalTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)?;
        write!(f, " {:02}:{:02}", self.hour, self.minute)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoundSummary {
    /// The driver's handle for its replay: on a desktop, a full path.
    pub file: String,
    pub date: Option<LocalTime>,
    pub length: Tick,
    pub score: Option<i64>,
    pub is_over: bool,
    /// The label of its mode, if the game has a choice of modes. Foreign text.
    pub mode: Option<String>,
    /// Foreign text. `spell_mods` is safe to show.
    pub mods: Vec<String>,
    pub was_rewound: bool,
    pub was_slowed: bool,
    /// Its file cannot be read, so no more than its date is known.
    pub is_unreadable: bool,
}

impl RoundSummary {
    /// Empty if it is unknown.
    pub fn spell_date(&self) -> String {
        self.date.map(|date| date.to_string()).unwrap_or_default()
    }

    /// As `rewound, slowed`. Empty if it has none.
    pub fn spell_marks(&self) -> String {
        spell_marks(self.was_rewound, self.was_slowed)
    }

    /// As `rush, portals`. Empty if it has none.
    pub fn spell_mods(&self) -> String {
        spell_mods(&self.mods)
    }
}

pub(super) fn spell_marks(was_rewound: bool, was_slowed: bool) -> String {
    let mut marks = Vec::new();
    if was_rewound {
        marks.push("rewound");
    }
    if was_slowed {
        marks.push("slowed");
    }
    marks.join(", ")
}

pub(super) fn spell_mods(names: &[String]) -> String {
    let mut spelled = Vec::new();
    for name in names.iter().take(limits::MODS) {
        // In a line of `host rounds`, the first slash begins the path.
        spelled.push(one_line(&name.replace('/', ""), LONGEST_MOD_NAME));
    }
    spelled.join(", ")
}

/// The best rounds under one set of rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreTable {
    /// Readable, and safe to show.
    pub rules: String,
    /// The best first.
    pub entries: Vec<RoundSummary>,
    /// The record in the game's save, if it beats every entry. No replay of it was kept.
    pub record: Option<i64>,
}
