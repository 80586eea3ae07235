//! `round.saved`, as the game's save holds it: a version, and then the plain data.

use mlua::{Table, Value};

use super::plain_data::PlainData;
use crate::limits;

const VERSION: u8 = 1;

pub struct Encoded {
    /// They are empty for an empty table, which removes the key. `None` if there are too many.
    pub bytes: Option<Vec<u8>>,
    /// Why not all of it can be kept.
    pub problem: Option<String>,
}

pub fn encode(saved: &Value) -> Encoded {
    // This runs after each turn, and most mods save nothing.
    if saved.as_table().is_some_and(Table::is_empty) {
        return Encoded {
            bytes: Some(Vec::new()),
            problem: None,
        };
    }
    let Some(copied) = PlainData::of(saved, limits::MOD_SAVED_BYTES) else {
        let limit = limits::size(limits::MOD_SAVED_BYTES);
        return Encoded {
            bytes: None,
            problem: Some(format!(
                "`round.saved` is larger than the limit of {limit}, so what it held before stays"
            )),
        };
    };
    let mut bytes = Vec::new();
    if !copied.data.is_empty() {
        bytes = postcard::to_stdvec(&(VERSION, &copied.data)).expect("a vector takes any data");
    }
    Encoded {
        bytes: Some(bytes),
        problem: copied.left_out.map(|what| not_plain("saved", &what)),
    }
}

/// `None` if a later release has written it.
pub fn decode(bytes: &[u8]) -> Option<PlainData> {
    match bytes {
        [] => Some(PlainData::default()),
        [VERSION, data @ ..] => postcard::from_bytes(data).ok(),
        _ => None,
    }
}

pub fn not_plain(field: &str, what: &str) -> String {
    format!(
        "`round.{field}` holds {what}, which is not kept: only booleans, numbers, text and tables \
         of those are"
    )
}
