//! Writes that have not reached the disk. They are merged by key, so none is ever dropped for room.

use std::collections::BTreeMap;

use sdk::abi::save::{Save, Write};

#[derive(Default)]
pub struct Pending {
    /// Empty data removes the key.
    data: BTreeMap<String, Vec<u8>>,
    records: BTreeMap<String, i64>,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.data.is_empty() && self.records.is_empty()
    }

    pub fn add(&mut self, write: Write) {
        match write {
            Write::Data(key, data) => {
                self.data.insert(key, data);
            }
            Write::Record(key, value) => {
                let record = self.records.entry(key).or_insert(value);
                *record = value.max(*record);
            }
        }
    }

    fn writes(&self) -> impl Iterator<Item = Write> {
        let data = self
            .data
            .iter()
            .map(|(key, data)| Write::Data(key.clone(), data.clone()));
        let records = self
            .records
            .iter()
            .map(|(key, &value)| Write::Record(key.clone(), value));
        data.chain(records)
    }

    pub fn add_all(&mut self, later: &Self) {
        for write in later.writes() {
            self.add(write);
        }
    }

    /// A game may make and remove any number of keys while the disk fails.
    pub fn drop_needless_removals(&mut self, stored: &Save) {
        self.data
            .retain(|key, data| !data.is_empty() || stored.data.contains_key(key));
    }

    pub fn apply_to(&self, save: &mut Save) {
        // A write may fit only after another has made room, and they are no longer in order.
        let too_large: Vec<Write> = self.writes().filter(|write| !save.apply(write)).collect();
        for write in too_large {
            save.apply(&write);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_writes_give_the_same_save_as_the_writes_one_by_one() {
        let data = |key: &str, len| Write::Data(key.into(), vec![1; len]);
        let record = |value| Write::Record("best".into(), value);
        let mut stored = Save::default();
        assert!(stored.apply(&data("old", 60_000)));
        let writes = [
            record(7),
            data("old", 0),
            data("new", 9),
            record(3),
            data("new", 60_000),
        ];

        let mut wanted = stored.clone();
        let mut pending = Pending::default();
        for write in writes {
            assert!(wanted.apply(&write));
            pending.add(write);
        }
        pending.drop_needless_removals(&stored);
        pending.apply_to(&mut stored);

        assert!(stored == wanted);
    }
}
