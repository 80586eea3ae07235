//! The user's overrides, as one build of a game reads them.

use std::rc::Rc;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use host_core::declaration::{Declaration, Overrides, Setting, Value};

#[derive(Clone, PartialEq)]
pub(super) enum Slot {
    /// A plain setting's bytes.
    Bytes(Rc<[u8]>),
    /// A rule that the config gives a constant for.
    Constant(f64),
    /// A rule that the config gives a function for.
    Function,
    /// A rule that the config leaves to the game.
    Unset,
}

#[derive(Clone, Default)]
pub struct Settings {
    pub(super) declaration: Arc<Declaration>,
    pub(super) slots: Vec<Slot>,
    /// Each setting's share of the fingerprint.
    prints: Vec<u64>,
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
        Value::Function(function) => (4, function.hash),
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
        let read = |setting: &Setting| {
            let given = overrides
                .get(&setting.name)
                .filter(|value| setting.admits(value));
            let slot = match given {
                _ if !setting.is_rule() => Slot::Bytes(
                    given
                        .or(setting.default.as_ref())
                        .and_then(|value| setting.encode(value))
                        .unwrap_or_default()
                        .into(),
                ),
                Some(value) => value.number().map_or(Slot::Function, Slot::Constant),
                None => Slot::Unset,
            };
            // Defaults are left out, so that a game can gain a setting and keep its records.
            let print = given
                .filter(|&value| {
                    !setting.cosmetic && (setting.varies || setting.default.as_ref() != Some(value))
                })
                .map(|value| {
                    let mut hasher = Xxh3Default::new();
                    hash(&Value::Text(setting.name.clone()), &mut hasher);
                    hash(value, &mut hasher);
                    hasher.digest()
                });
            (slot, print.unwrap_or(0))
        };
        let (slots, prints) = declaration.settings.iter().map(read).unzip();
        Rc::new(Self {
            declaration: declaration.clone(),
            slots,
            prints,
            config,
        })
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.prints.iter().copied().fold(0, u64::wrapping_add)
    }

    /// Takes one plain setting back from `old`, and says whether it had changed.
    pub(super) fn keep(&mut self, old: &Self, index: usize) -> bool {
        self.prints[index] = old.prints[index];
        std::mem::replace(&mut self.slots[index], old.slots[index].clone()) != old.slots[index]
    }
}
