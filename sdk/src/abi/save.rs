//! A game's persistent store, as a value. The host and the harness share it.

use std::collections::BTreeMap;

use super::SAVE_BYTES;

/// What an entry counts beside its key and its data.
const ENTRY_BYTES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    pub data: BTreeMap<String, Vec<u8>>,
    pub records: BTreeMap<String, i64>,
}

/// A change to one key, which can be merged into whatever is on disk by then.
#[derive(Clone, Debug, PartialEq)]
pub enum Write {
    /// Empty data removes the key.
    Data(String, Vec<u8>),
    /// Keeps the maximum.
    Record(String, i64),
}

/// The key of a `BestScore`. The host reads it too, to show the record.
pub fn best_score_key(fingerprint: u64) -> String {
    format!("best-{fingerprint:016x}")
}

fn data_bytes(key: &str, data: &[u8]) -> usize {
    key.len() + data.len() + ENTRY_BYTES
}

fn record_bytes(key: &str) -> usize {
    key.len() + ENTRY_BYTES
}

impl Save {
    fn bytes(&self) -> usize {
        let data = self.data.iter().map(|(key, data)| data_bytes(key, data));
        let records = self.records.keys().map(|key| record_bytes(key));
        data.chain(records).sum()
    }

    /// How many bytes larger the write makes the save; 0 if it makes it smaller.
    fn growth(&self, write: &Write) -> usize {
        match write {
            Write::Data(_, data) if data.is_empty() => 0,
            Write::Data(key, data) => match self.data.get(key) {
                Some(old) => data.len().saturating_sub(old.len()),
                None => data_bytes(key, data),
            },
            Write::Record(key, _) if self.records.contains_key(key) => 0,
            Write::Record(key, _) => record_bytes(key),
        }
    }

    pub fn is_changed_by(&self, write: &Write) -> bool {
        match write {
            Write::Data(key, data) => match self.data.get(key) {
                Some(old) => old != data,
                None => !data.is_empty(),
            },
            Write::Record(key, value) => self.records.get(key).is_none_or(|record| record < value),
        }
    }

    /// Says whether the write fitted the limit. If not, nothing has changed.
    pub fn apply(&mut self, write: &Write) -> bool {
        let growth = self.growth(write);
        if growth > 0 && self.bytes() + growth > SAVE_BYTES {
            return false;
        }
        match write {
            Write::Data(key, data) if data.is_empty() => {
                self.data.remove(key);
            }
            Write::Data(key, data) => {
                self.data.insert(key.clone(), data.clone());
            }
            Write::Record(key, value) => {
                if self.is_changed_by(write) {
                    self.records.insert(key.clone(), *value);
                }
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn data(key: &str, length: usize) -> Write {
        Write::Data(key.into(), vec![1; length])
    }

    #[test]
    fn a_full_save_takes_only_writes_that_do_not_grow_it() {
        let most = SAVE_BYTES - ENTRY_BYTES - 1;
        let mut save = Save::default();
        assert!(save.apply(&data("a", most)));
        let full = save.clone();
        assert!(!save.apply(&data("a", most + 1)));
        assert!(!save.apply(&data("b", 1)));
        assert!(!save.apply(&Write::Record("b".into(), 1)));
        assert_eq!(save, full);
        assert!(save.apply(&data("a", most - 1)));
        assert!(save.apply(&data("a", 0)));
        assert_eq!(save, Save::default());
    }

    #[test]
    fn a_record_keeps_its_maximum() {
        let mut save = Save::default();
        for value in [-3, 7, 5] {
            assert!(save.apply(&Write::Record("best".into(), value)));
        }
        assert_eq!(save.records["best"], 7);
    }
}
