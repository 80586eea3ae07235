//! The other keys of a record whose key holds the fingerprint.

use sdk::abi::save::{Save, best_score_key};

use super::Settings;

impl Settings {
    /// The fingerprint changes with edits that cannot affect a rule, such as that of a `local`
    /// colour. It has to stay as it is, because records are stored under it. So a record is also
    /// kept under a twin key, which such edits leave alone.
    pub(super) fn twin_key(&self, key: &str) -> Option<String> {
        self.key_with(key, self.essential_fingerprint())
    }

    /// The highest record that a build from before the marks `handling` and `when` stored under
    /// these settings. Its fingerprint still counted the marked ones.
    pub(super) fn former_record(&self, key: &str, save: &Save) -> Option<i64> {
        let fingerprints = self.former_fingerprints()?;
        let keys = fingerprints.map(|fingerprint| self.key_with(key, fingerprint));
        highest_record(keys, save)
    }

    /// What the SDK's `BestScore` reads under these settings.
    pub fn best_score(&self, save: &Save) -> Option<i64> {
        let key = best_score_key(self.fingerprint());
        let former = self.former_record(&key, save);
        highest_record([self.twin_key(&key), Some(key)], save).max(former)
    }

    /// Whether a record under this key is one for the rules in force.
    pub(super) fn is_key_of_rules(&self, key: &str) -> bool {
        key.contains(&digits_of(self.fingerprint()))
    }

    /// `key` with `other` in place of the fingerprint, unless that changes nothing.
    fn key_with(&self, key: &str, other: u64) -> Option<String> {
        let fingerprint = self.fingerprint();
        if fingerprint == other {
            return None;
        }
        let (before, after) = key.split_once(&digits_of(fingerprint))?;
        Some(format!("{before}{}{after}", digits_of(other)))
    }
}

fn digits_of(fingerprint: u64) -> String {
    format!("{fingerprint:016x}")
}

fn highest_record(keys: [Option<String>; 2], save: &Save) -> Option<i64> {
    let keys = keys.iter().flatten();
    keys.filter_map(|key| save.records.get(key).copied()).max()
}
