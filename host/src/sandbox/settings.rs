//! The user's overrides, as one build of a game reads them.

use std::rc::Rc;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use crate::declaration::{Declaration, Overrides, Value};

pub(super) enum Slot {
    /// A plain setting's bytes.
    Bytes(Vec<u8>),
    /// A rule that the config gives a constant for.
    Constant(f64),
    /// A rule that the config gives a function for.
    Function,
    /// A rule that the config leaves to the game.
    Unset,
}

#[derive(Default)]
pub struct Settings {
    pub(super) declaration: Arc<Declaration>,
    pub(super) slots: Vec<Slot>,
    pub(super) fingerprint: u64,
    /// Which of the round's configs these come from.
    pub(super) config: u32,
}

/// Saves hold records under this hash, so its input must never change.
fn hash(value: &Value, hasher: &mut Xxh3Default) {
    let (tag, word) = match value {
        Value::Boolean(value) => (0, u64::from(*value)),
        Value::Number(value) => (1, value.to_bits()),
        Value::Text(text) => (2, text.len() as u64),
        Value::List(items) => (3, items.len() as u64),
        Value::Function { function } => (4, *function),
    };
    hasher.update(&[tag]);
    hasher.update(&word.to_le_bytes());
    match value {
        Value::Text(text) => hasher.update(text.as_bytes()),
        Value::List(items) => items.iter().for_each(|item| hash(item, hasher)),
        _ => {}
    }
}

impl Settings {
    /// Overrides are matched by name. One that this build lacks or does not admit is passed over.
    pub fn new(declaration: &Arc<Declaration>, overrides: &Overrides, config: u32) -> Rc<Self> {
        let slots = declaration.settings.iter().map(|setting| {
            let given = overrides.get(&setting.name).filter(|value| setting.admits(value));
            match given {
                _ if !setting.is_rule() => Slot::Bytes(
                    given.or(setting.default.as_ref()).and_then(|value| setting.encode(value)).unwrap_or_default(),
                ),
                Some(value) => value.number().map_or(Slot::Function, Slot::Constant),
                None => Slot::Unset,
            }
        });
        // Defaults are left out, so that a game can gain a setting and keep its records.
        let mut hasher = Xxh3Default::new();
        for (name, value) in overrides {
            let setting = declaration.setting(name).filter(|setting| !setting.cosmetic && setting.admits(value));
            if setting.is_some_and(|setting| setting.varies || setting.default.as_ref() != Some(value)) {
                hash(&Value::Text(name.clone()), &mut hasher);
                hash(value, &mut hasher);
            }
        }
        Rc::new(Self { declaration: declaration.clone(), slots: slots.collect(), fingerprint: hasher.digest(), config })
    }
}
