//! The imports that read and write a game's save.

use std::rc::Rc;

use sdk::abi::save::Write;

use super::host::Effect;
use super::imports::{Imports, Result, count_towards_quota, stop};
use crate::limits;

/// To `save_max` this only reads, and from it this means that there is no record.
const NO_RECORD: i64 = i64::MIN;

impl Imports<'_> {
    pub fn save_get(&mut self, key: u32, key_len: u32, pointer: u32, room: u32) -> Result<i32> {
        let key = self.read_key("save_get", key, key_len)?;
        let save = self.host.save.clone();
        match save.data.get(&key) {
            Some(data) => self.write("save_get", pointer, room, data),
            None => Ok(-1),
        }
    }

    pub fn save_set(&mut self, key: u32, key_len: u32, pointer: u32, len: u32) -> Result<i32> {
        let key = self.read_key("save_set", key, key_len)?;
        let data = self.read("save_set", pointer, len, limits::SAVE_BYTES)?;
        let fits = self.write_for_game(Write::Data(key, data))?;
        Ok(fits.into())
    }

    pub fn save_max(&mut self, key: u32, key_len: u32, value: i64) -> Result<i64> {
        let key = self.read_key("save_max", key, key_len)?;
        if value != NO_RECORD {
            self.write_for_game(Write::Record(key.clone(), value))?;
        }
        let record = self.record(&key);
        let Some(twin) = self.twin_of(&key) else {
            return Ok(record);
        };
        if record > self.record(&twin) {
            // If the save is full, the record still stands under the game's own key.
            self.apply(Write::Record(twin.clone(), record));
        }
        Ok(record.max(self.record(&twin)))
    }

    fn record(&self, key: &str) -> i64 {
        self.host
            .save
            .records
            .get(key)
            .copied()
            .unwrap_or(NO_RECORD)
    }

    /// The fingerprint changes with edits that cannot affect a rule, such as that of a `local`
    /// colour. It has to stay as it is, because records are stored under it. So a record whose key
    /// holds the fingerprint is also kept under a twin key, which such edits leave alone.
    fn twin_of(&self, key: &str) -> Option<String> {
        let fingerprint = self.host.settings.fingerprint();
        let essential = self.host.settings.essential_fingerprint();
        if fingerprint == essential {
            return None;
        }
        let digits = format!("{fingerprint:016x}");
        let (before, after) = key.split_once(&digits)?;
        Some(format!("{before}{essential:016x}{after}"))
    }

    fn read_key(&mut self, import: &str, pointer: u32, len: u32) -> Result<String> {
        self.require_play(import)?;
        let limit = limits::SAVE_KEY_BYTES;
        let bytes = self.read(import, pointer, len, limit)?;
        match String::from_utf8(bytes) {
            Ok(key) if (1..=limit).contains(&(len as usize)) => Ok(key),
            _ => stop(format!("a key of the save is UTF-8 of 1 to {limit} bytes")),
        }
    }

    /// Says whether the write fitted, and tells the player if not.
    fn write_for_game(&mut self, write: Write) -> Result<bool> {
        let used = &mut self.host.current.save_writes;
        count_towards_quota(used, limits::SAVE_WRITES, "writes to the save")?;
        let fits = self.apply(write);
        if !fits {
            let limit = limits::size(limits::SAVE_BYTES);
            let notice = format!("the game's save is full: the limit is {limit}");
            self.host.effects.push(Effect::Notice(notice));
        }
        Ok(fits)
    }

    /// Says whether the write fitted.
    ///
    /// It is passed on even if it changes nothing in the round's own save. After a rewind or a
    /// catch-up, the stored save may hold something else.
    fn apply(&mut self, write: Write) -> bool {
        let is_same = !self.host.save.is_changed_by(&write);
        let fits = is_same || Rc::make_mut(&mut self.host.save).apply(&write);
        if fits {
            self.host.effects.push(Effect::Save(write));
        }
        fits
    }
}
