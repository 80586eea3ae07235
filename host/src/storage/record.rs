//! The records of a replay file. Their order here is their number there: only ever add at the end.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::chunks::Format;
use crate::round::{Entry, Tick};

pub const REPLAY: Format = Format {
    magic: b"PHreplay",
    version: 1,
    name: "replay",
};

#[derive(Serialize, Deserialize)]
pub enum Record<'a> {
    /// The build for the rounds that begin or are rebuilt from here on.
    Module(&'a [u8]),
    Begin {
        seed: u64,
        data: Cow<'a, BTreeMap<String, Vec<u8>>>,
        records: Cow<'a, BTreeMap<String, i64>>,
    },
    /// The round changes to the latest module, and its checkpoints are void.
    Rebuilt,
    Action(&'a str),
    /// The overrides, as JSON.
    Config(&'a str),
    Answer {
        config: u32,
        rule: &'a str,
        arguments: Vec<f64>,
        answer: Option<f64>,
    },
    Entries(Vec<u64>),
    Cut {
        index: u32,
        ticks: u32,
    },
    Checkpoint {
        tick: Tick,
        hash: [u8; 8],
    },
    Over(Option<Tick>),
    /// Where the round stood when it was left.
    End {
        tick: Tick,
        hash: [u8; 8],
    },
    /// The file is complete.
    Close,
}

/// Small numbers take one byte, and most entries are small.
pub fn pack(entry: Entry, words: &mut Vec<u64>) {
    let zigzag = |n: i32| u64::from((n << 1 ^ n >> 31) as u32);
    match entry {
        Entry::Ticks(ticks) => words.push(u64::from(ticks) << 2),
        Entry::Press(action) => words.push(u64::from(action) << 2 | 1),
        Entry::Release(action) => words.push(u64::from(action) << 2 | 2),
        Entry::Move(dx, dy) => words.extend([zigzag(dx) << 3 | 3, zigzag(dy)]),
        Entry::Configure(config) => words.push(u64::from(config) << 3 | 7),
    }
}

pub fn unpack(word: u64, rest: &mut impl Iterator<Item = u64>) -> Option<Entry> {
    let number = |shift: u32| u32::try_from(word >> shift).ok();
    let zigzag = |n: u32| (n >> 1) as i32 ^ -((n & 1) as i32);
    Some(match word & 7 {
        0 | 4 => Entry::Ticks(number(2)?),
        1 | 5 => Entry::Press(number(2)?),
        2 | 6 => Entry::Release(number(2)?),
        3 => Entry::Move(zigzag(number(3)?), zigzag(rest.next()?.try_into().ok()?)),
        _ => Entry::Configure(number(3)?),
    })
}
