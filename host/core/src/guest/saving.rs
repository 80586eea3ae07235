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
        if value == NO_RECORD {
            self.host.current.has_read_record |= self.host.settings.is_key_of_rules(&key);
        } else {
            self.write_for_game(Write::Record(key.clone(), value))?;
        }
        let record = self.adopt_former_record(&key);
        let Some(twin) = self.host.settings.twin_key(&key) else {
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

    /// Returns the key's record. One that was stored under a former key is copied to this one, so
    /// that it outlasts a later change of a handling setting.
    fn adopt_former_record(&mut self, key: &str) -> i64 {
        let record = self.record(key);
        match self.host.settings.former_record(key, &self.host.save) {
            Some(former) if former > record => {
                // If the save is full, the record still stands under the former key.
                self.apply(Write::Record(key.into(), former));
                former
            }
            _ => record,
        }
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
