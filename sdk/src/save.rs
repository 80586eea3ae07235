//! What outlives a round.

use crate::abi::save::best_score_key;
use crate::{Context, Game, sys};

/// The game's persistent store: 64 KiB in all, under keys of 1 to 64 bytes. Data and records are
/// kept apart, so they may share a key.
#[derive(Debug)]
pub struct Save(pub(crate) ());

impl Save {
    /// The data under this key.
    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        sys::save_get(key)
    }

    /// Stores data, or removes the key if `data` is empty. Returns false if the save is full.
    pub fn set(&mut self, key: &str, data: &[u8]) -> bool {
        sys::save_set(key, data)
    }

    /// The record under this key.
    pub fn record(&self, key: &str) -> Option<i64> {
        match sys::save_max(key, sys::NO_RECORD) {
            sys::NO_RECORD => None,
            record => Some(record),
        }
    }

    /// Raises a record to `value`. Nothing lowers it: no rewind, no old round, no second host.
    pub fn raise(&mut self, key: &str, value: i64) {
        sys::save_max(key, value);
    }
}

/// A best score that is kept apart for each set of rules, so that a slowed-down game cannot take
/// the normal record.
///
/// Make it in [`Game::new`], and call [`BestScore::watch`] at the end of
/// [`Game::settings_changed`].
#[derive(Clone, Debug)]
pub struct BestScore {
    fingerprint: u64,
    best: u32,
    /// Whether the whole round has been played under the settings it began with.
    eligible: bool,
    beaten: bool,
}

impl BestScore {
    /// Looks up the record for the settings in force.
    pub fn new<G: Game>(cx: &Context<G>) -> Self {
        let fingerprint = cx.fingerprint();
        let best = cx.save.record(&best_score_key(fingerprint)).unwrap_or(0) as u32;
        Self {
            fingerprint,
            best,
            eligible: true,
            beaten: false,
        }
    }

    /// Rules the round out if its rules have changed, even if they later change back.
    pub fn watch<G: Game>(&mut self, cx: &Context<G>) {
        if cx.fingerprint() != self.fingerprint {
            self.eligible = false;
        }
    }

    /// Enters the round's final score.
    pub fn submit<G: Game>(&mut self, score: u32, cx: &mut Context<G>) {
        self.watch(cx);
        if self.eligible && score > self.best {
            self.best = score;
            self.beaten = true;
            cx.save
                .raise(&best_score_key(self.fingerprint), score.into());
        }
    }

    /// The record, or `None` if this round is out of the running.
    pub fn get(&self) -> Option<u32> {
        if self.eligible { Some(self.best) } else { None }
    }

    /// Whether this round set the record.
    pub fn beaten(&self) -> bool {
        self.beaten
    }
}
