//! What one file, flag or change gives, as typed values.

use std::collections::BTreeMap;

use super::diagnostic::{Diagnostic, Place};
use crate::declaration::Value;

/// By path. A path that is absent has its default.
pub type Values = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayerId {
    /// By its index in `Layers::files`.
    File(usize),
    /// By its index in `Layers::flags`.
    Flag(usize),
    /// By the path that it changes.
    Change(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryId {
    pub layer: LayerId,
    pub path: String,
}

/// What a layer gives to one path.
#[derive(Clone)]
pub struct Entry {
    /// `None` asks for the default. A function has no hashes yet, since they depend on other layers.
    pub value: Result<Option<Value>, Diagnostic>,
    pub place: Place,
}

#[derive(Clone)]
pub struct Layer {
    pub id: LayerId,
    /// By path.
    pub entries: BTreeMap<String, Entry>,
    /// All that is wrong with it, besides its entries' values.
    pub diagnostics: Vec<Diagnostic>,
}

impl Layer {
    pub fn new(id: LayerId) -> Self {
        Self {
            id,
            entries: BTreeMap::new(),
            diagnostics: Vec::new(),
        }
    }

    pub fn entry_id(&self, path: &str) -> EntryId {
        EntryId {
            layer: self.id.clone(),
            path: path.into(),
        }
    }
}

/// Like `Value::means_the_same_as`, for values that may be absent.
pub fn mean_the_same(one: Option<&Value>, other: Option<&Value>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => one.means_the_same_as(other),
        _ => one == other,
    }
}
