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

impl Save {
    fn bytes(&self) -> usize {
        let data = self.data.iter().map(|(key, data)| key.len() + data.len());
        data.chain(self.records.keys().map(String::len))
            .map(|bytes| bytes + ENTRY_BYTES)
            .sum()
    }

    pub fn is_changed_by(&self, write: &Write) -> bool {
        match write {
            Write::Data(key, data) => self.data.get(key).map_or(&[][..], Vec::as_slice) != data,
            Write::Record(key, value) => self.records.get(key).is_none_or(|record| record < value),
        }
    }

    /// Says whether the write fitted the limit. If not, nothing has changed.
    pub fn apply(&mut self, write: &Write) -> bool {
        let (added, freed) = match write {
            Write::Data(_, data) if data.is_empty() => (0, 0),
            Write::Data(key, data) => self
                .data
                .get(key)
                .map_or((key.len() + data.len() + ENTRY_BYTES, 0), |old| {
                    (data.len(), old.len())
                }),
            Write::Record(key, _) => (
                if self.records.contains_key(key) {
                    0
                } else {
                    key.len() + ENTRY_BYTES
                },
                0,
            ),
        };
        if added > freed && self.bytes() + added - freed > SAVE_BYTES {
            return false;
        }
        match write {
            Write::Data(key, data) if data.is_empty() => _ = self.data.remove(key),
            Write::Data(key, data) => _ = self.data.insert(key.clone(), data.clone()),
            Write::Record(key, value) if self.is_changed_by(write) => {
                _ = self.records.insert(key.clone(), *value)
            }
            Write::Record(..) => {}
        }
        true
    }
}
