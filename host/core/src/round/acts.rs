//! The acts of mods that a journal's entries refer to. One that recurs is stored once.

use indexmap::IndexSet;

use crate::mods::Act;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActNumber(pub u32);

/// A cut removes none.
#[derive(Clone, Default)]
pub struct Acts {
    /// As values they would take many times the room.
    texts: IndexSet<Box<str>>,
    bytes: usize,
}

impl Acts {
    /// The text must be the JSON of an act.
    pub fn add(&mut self, json: &str) -> ActNumber {
        let (index, is_new) = self.texts.insert_full(json.into());
        if is_new {
            self.bytes += json.len();
        }
        ActNumber(index as u32)
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn json(&self, number: ActNumber) -> &str {
        &self.texts[number.0 as usize]
    }

    pub fn get(&self, number: ActNumber) -> Act {
        serde_json::from_str(self.json(number)).expect("the text was written or checked as an act")
    }
}
