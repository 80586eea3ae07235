//! The user's overrides, as one build of a game reads them.

use std::rc::Rc;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use crate::declaration::{Declaration, Function, Overrides, Setting, Value};

/// A config's place among those of its round. A round starts with config 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConfigNumber(pub u32);

#[derive(Clone, PartialEq)]
pub(super) enum Slot {
    /// A plain setting's bytes.
    Bytes(Rc<[u8]>),
    /// A rule that the config gives a constant for.
    Constant(f64),
    /// A rule that the config gives a function for, whose answers are filed under this config.
    Function(ConfigNumber),
    /// A rule that the config leaves to the game.
    Unset,
}

#[derive(Clone)]
struct Entry {
    slot: Slot,
    /// This setting's share of the fingerprint.
    share: u64,
    /// The same, with a function's essence in place of its hash.
    essential_share: u64,
}

#[derive(Clone, Default)]
pub struct Settings {
    declaration: Arc<Declaration>,
    entries: Vec<Entry>,
}

impl Settings {
    /// Overrides are matched by name. One that this build lacks or does not admit is passed over.
    /// `answers_of` tells under which config a rule's answers are filed.
    pub fn new(
        declaration: &Arc<Declaration>,
        overrides: &Overrides,
        answers_of: impl Fn(&str) -> ConfigNumber,
    ) -> Rc<Self> {
        let mut entries = Vec::new();
        for setting in &declaration.settings {
            let given = overrides
                .get(&setting.name)
                .filter(|value| setting.admits(value));
            let counted = given.filter(|value| counts_for_fingerprint(setting, value));
            entries.push(Entry {
                slot: slot(setting, given, &answers_of),
                share: counted.map_or(0, |value| share(setting, value)),
                essential_share: counted.map_or(0, |value| essential_share(setting, value)),
            });
        }
        Rc::new(Self {
            declaration: declaration.clone(),
            entries,
        })
    }

    pub(super) fn declared(&self, index: u32) -> Option<&Setting> {
        self.declaration.settings.get(index as usize)
    }

    pub(super) fn slot(&self, index: u32) -> Option<&Slot> {
        Some(&self.entries.get(index as usize)?.slot)
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let shares = self.entries.iter().map(|entry| entry.share);
        shares.fold(0, u64::wrapping_add)
    }

    /// A fingerprint that stays the same through edits that cannot affect a rule.
    pub(super) fn essential_fingerprint(&self) -> u64 {
        let shares = self.entries.iter().map(|entry| entry.essential_share);
        shares.fold(0, u64::wrapping_add)
    }

    /// Takes one plain setting back from `old`, and says whether it had changed.
    pub(super) fn take_back(&mut self, old: &Self, index: u32) -> bool {
        let old = &old.entries[index as usize];
        let entry = &mut self.entries[index as usize];
        let had_changed = entry.slot != old.slot;
        *entry = old.clone();
        had_changed
    }

    /// About how much memory these take.
    pub fn bytes(&self) -> usize {
        let mut total = size_of_val(self.entries.as_slice());
        for entry in &self.entries {
            if let Slot::Bytes(bytes) = &entry.slot {
                total += bytes.len();
            }
        }
        total
    }
}

fn slot(
    setting: &Setting,
    given: Option<&Value>,
    answers_of: impl Fn(&str) -> ConfigNumber,
) -> Slot {
    if !setting.is_rule() {
        let value = given.or(setting.default.as_ref());
        let bytes = value.and_then(|value| setting.encode(value));
        return Slot::Bytes(bytes.unwrap_or_default().into());
    }
    match given.map(Value::number) {
        Some(Some(constant)) => Slot::Constant(constant),
        Some(None) => Slot::Function(answers_of(&setting.name)),
        None => Slot::Unset,
    }
}

/// Defaults are left out, so that a game can gain a setting and keep its records.
fn counts_for_fingerprint(setting: &Setting, value: &Value) -> bool {
    let is_default = !setting.varies && setting.default.as_ref() == Some(value);
    !setting.cosmetic && !is_default
}

fn share(setting: &Setting, value: &Value) -> u64 {
    let mut hasher = Xxh3Default::new();
    hash(&Value::Text(setting.name.clone()), &mut hasher);
    hash(value, &mut hasher);
    hasher.digest()
}

fn essential_share(setting: &Setting, value: &Value) -> u64 {
    match *value {
        Value::Function(Function {
            essence: Some(hash),
            ..
        }) => share(
            setting,
            &Value::Function(Function {
                hash,
                essence: None,
            }),
        ),
        _ => share(setting, value),
    }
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
        Value::List(items) => {
            for item in items {
                hash(item, hasher);
            }
        }
        _ => {}
    }
}
