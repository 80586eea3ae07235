//! What is known of a round besides its journal's entries. The game never sees any of it.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MILLISECONDS_PER_MINUTE: i64 = 60_000;

/// Milliseconds since the start of 1970, in UTC. The core has no clock, so a driver tells it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub i64);

impl Date {
    fn minute(self) -> i64 {
        self.0.div_euclid(MILLISECONDS_PER_MINUTE)
    }
}

/// It stays the same through rewinds, rebuilds and resumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoundId(pub u64);

impl RoundId {
    /// The seed alone would not do, since `--seed` gives many rounds the same one.
    pub fn new(seed: u64, began: Date) -> Self {
        Self(xxh3_64_with_seed(&began.0.to_le_bytes(), seed))
    }
}

/// A kept round stores this, so its fields and their order are fixed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    pub id: Option<RoundId>,
    /// When it was last played, or when it ended.
    pub date: Option<Date>,
    pub score: Option<i64>,
    /// Their short names, which are foreign text.
    pub mods: Vec<String>,
    pub was_rewound: bool,
    pub was_slowed: bool,
    /// It was taken over from a replay that may be anybody's.
    pub is_borrowed: bool,
}

impl Notes {
    /// For a round from a file whose own notes cannot be trusted.
    pub fn borrowed() -> Self {
        Self {
            is_borrowed: true,
            ..Self::default()
        }
    }

    /// Whether a file that holds the `stored` notes needs these. The date changes with each tick,
    /// and only its minute is ever shown.
    pub fn differ_from(&self, stored: &Self) -> bool {
        let with_stored_date = Self {
            date: stored.date,
            ..self.clone()
        };
        with_stored_date != *stored || self.date.map(Date::minute) != stored.date.map(Date::minute)
    }
}
