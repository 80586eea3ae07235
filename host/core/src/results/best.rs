//! Ranks the best rounds. Each is stored by itself, and a table is worked out from those that are
//! there. So no two hosts ever write the same file.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Date, RoundId};
use crate::limits;
use crate::round::Tick;

/// A set of rules: the fingerprint, in the form that harmless edits to a config leave alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RulesId(pub u64);

impl RulesId {
    /// Every setting at its default, and no mod.
    pub const STANDARD: Self = Self(0);
    pub const STANDARD_NAME: &str = "Standard rules";
}

/// What the replay of a best round says of itself. It is stored as JSON, so its form is fixed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestRound {
    pub rules: RulesId,
    /// The rules in words. Like `mods`, it is foreign text.
    pub description: String,
    pub round: RoundId,
    pub score: i64,
    pub date: Date,
    pub length: Tick,
    pub mods: Vec<String>,
    pub was_rewound: bool,
    pub was_slowed: bool,
}

impl AsRef<Self> for BestRound {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// The ten best for each set of rules, the best first. Of equal scores the earlier ranks higher. A
/// round that was finished more than once has one place, for its best finish.
pub fn tables<T: AsRef<BestRound>>(all: &[T]) -> BTreeMap<RulesId, Vec<&T>> {
    let mut ranked = Vec::from_iter(all);
    ranked.sort_by_key(|item| {
        let best = item.as_ref();
        (Reverse(best.score), best.date, best.round)
    });
    let mut tables = BTreeMap::<RulesId, Vec<&T>>::new();
    let mut seen = BTreeSet::new();
    for item in ranked {
        let best = item.as_ref();
        let table = tables.entry(best.rules).or_default();
        let is_new = seen.insert((best.rules, best.round));
        if is_new && table.len() < limits::BEST_ROUNDS {
            table.push(item);
        }
    }
    tables
}

/// Whether a stored round is still wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Retention {
    Held,
    Lost,
    /// The game has too many tables, or too large ones.
    LostWithTable,
}

/// One for each round, in their order. Past the limits, the tables with the fewest rounds go
/// first, and of those the oldest. That of the standard rules and the `newest` one always stay.
pub fn retentions<T: AsRef<BestRound>>(
    all: &[T],
    bytes_of: impl Fn(&T) -> usize,
    newest: RulesId,
) -> Vec<Retention> {
    let mut tables = tables(all);
    loop {
        let bytes: usize = tables.values().flatten().map(|item| bytes_of(item)).sum();
        if tables.len() <= limits::SCORE_TABLES && bytes <= limits::SCORES_BYTES {
            break;
        }
        let Some(rules) = least_used(&tables, newest) else {
            break;
        };
        tables.remove(&rules);
    }
    let retention_of = |item: &T| match tables.get(&item.as_ref().rules) {
        Some(table) if table.iter().any(|held| std::ptr::eq(*held, item)) => Retention::Held,
        Some(_) => Retention::Lost,
        None => Retention::LostWithTable,
    };
    all.iter().map(retention_of).collect()
}

fn least_used<T: AsRef<BestRound>>(
    tables: &BTreeMap<RulesId, Vec<&T>>,
    newest: RulesId,
) -> Option<RulesId> {
    let mut candidates = Vec::new();
    for (&rules, table) in tables {
        if rules != newest && rules != RulesId::STANDARD {
            let latest = table.iter().map(|item| item.as_ref().date).max();
            candidates.push((table.len(), latest, rules));
        }
    }
    let (_, _, rules) = candidates.into_iter().min()?;
    Some(rules)
}
