//! A setting's share of the fingerprint. Saves hold records under it, so what is hashed must never
//! change.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::Xxh3Default;

use crate::declaration::{Function, Kind, Setting, Value};

/// Defaults are left out, so that a game can gain a setting and keep its records.
pub fn counts(setting: &Setting, value: &Value) -> bool {
    let is_default = !setting.varies && is_default(setting, value);
    !setting.cosmetic && !is_default
}

fn is_default(setting: &Setting, value: &Value) -> bool {
    match &setting.default {
        // Records can differ in fields that do not count.
        Some(default) if setting.kind == Kind::Record => {
            share(setting, default) == share(setting, value)
        }
        default => default.as_ref() == Some(value),
    }
}

pub fn share(setting: &Setting, value: &Value) -> u64 {
    let mut hasher = Xxh3Default::new();
    hash_text(&setting.name, &mut hasher);
    hash(setting, value, &mut hasher);
    hasher.digest()
}

/// The same, with a function's essence in place of its hash.
pub fn essential_share(setting: &Setting, value: &Value) -> u64 {
    let Value::Function(function) = value else {
        return share(setting, value);
    };
    let essential = Function {
        hash: function.essence.unwrap_or(function.hash),
        essence: None,
    };
    share(setting, &Value::Function(essential))
}

fn hash(setting: &Setting, value: &Value, hasher: &mut Xxh3Default) {
    match value {
        Value::Boolean(value) => hash_head(0, u64::from(*value), hasher),
        Value::Number(value) => hash_head(1, value.to_bits(), hasher),
        Value::Text(text) => hash_text(text, hasher),
        Value::List(items) => {
            hash_head(3, items.len() as u64, hasher);
            for item in items {
                hash(setting, item, hasher);
            }
        }
        Value::Function(function) => hash_head(4, function.hash, hasher),
        Value::Record(given) => hash_record(setting, given, hasher),
    }
}

/// Fields count as settings do, so a record can gain one too.
fn hash_record(record: &Setting, given: &BTreeMap<String, Value>, hasher: &mut Xxh3Default) {
    let mut counted = Vec::new();
    for (name, value) in given {
        if let Some(field) = record.field(name)
            && counts(field, value)
        {
            counted.push((field, value));
        }
    }
    hash_head(5, counted.len() as u64, hasher);
    for (field, value) in counted {
        hash_text(&field.name, hasher);
        hash(field, value, hasher);
    }
}

fn hash_text(text: &str, hasher: &mut Xxh3Default) {
    hash_head(2, text.len() as u64, hasher);
    hasher.update(text.as_bytes());
}

fn hash_head(tag: u8, word: u64, hasher: &mut Xxh3Default) {
    hasher.update(&[tag]);
    hasher.update(&word.to_le_bytes());
}
