//! The user's overrides, as one build of a game reads them.

use std::rc::Rc;
use std::sync::Arc;

use super::fingerprint::{self, essential_share, share};
use crate::declaration::{Declaration, Function, Overrides, Setting, Value};

/// A config's place among those of its round. A round starts with config 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConfigNumber(pub u32);

#[derive(Clone, PartialEq)]
pub(super) enum Slot {
    /// A plain setting's bytes.
    Bytes(Rc<[u8]>),
    /// The bytes of the constant that the config gives for a rule.
    Constant(Rc<[u8]>),
    /// A rule that the config gives a function for.
    Function {
        /// The config under which its answers are filed.
        config: ConfigNumber,
        signature: Option<u64>,
    },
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
    /// The mods' share of the fingerprint.
    mods_hash: u64,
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
            let counted = given.filter(|value| fingerprint::counts(setting, value));
            entries.push(Entry {
                slot: slot(setting, given, &answers_of),
                share: counted.map_or(0, |value| share(setting, value)),
                essential_share: counted.map_or(0, |value| essential_share(setting, value)),
            });
        }
        Rc::new(Self {
            declaration: declaration.clone(),
            entries,
            mods_hash: 0,
        })
    }

    /// These settings with the constants that mods have set. The fingerprint gains `mods_hash`,
    /// which is 0 without mods, and nothing for the constants.
    pub fn under_mods(mut self: Rc<Self>, values: &Overrides, mods_hash: u64) -> Rc<Self> {
        let this = Rc::make_mut(&mut self);
        this.mods_hash = mods_hash;
        for (setting, entry) in this.declaration.settings.iter().zip(&mut this.entries) {
            if let Some(value) = values.get(&setting.name)
                && setting.encode(value).is_some()
            {
                entry.slot = slot(setting, Some(value), |_| ConfigNumber::default());
            }
        }
        self
    }

    /// A setting's value in force, or else its default. A function has no hashes here.
    pub fn value(&self, name: &str) -> Option<Value> {
        let mut pairs = self.declaration.settings.iter().zip(&self.entries);
        let (setting, entry) = pairs.find(|(setting, _)| setting.name == name)?;
        match &entry.slot {
            Slot::Bytes(bytes) | Slot::Constant(bytes) => setting.decode(bytes),
            Slot::Function { .. } => Some(Value::Function(Function::default())),
            Slot::Unset => setting.default.clone(),
        }
    }

    pub(super) fn declaration(&self) -> &Declaration {
        &self.declaration
    }

    pub(super) fn declared(&self, index: u32) -> Option<&Setting> {
        self.declaration.settings.get(index as usize)
    }

    pub(super) fn slot(&self, index: u32) -> Option<&Slot> {
        Some(&self.entries.get(index as usize)?.slot)
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let shares = self.entries.iter().map(|entry| entry.share);
        shares.fold(self.mods_hash, u64::wrapping_add)
    }

    /// A fingerprint that stays the same through edits that cannot affect a rule.
    pub(super) fn essential_fingerprint(&self) -> u64 {
        let shares = self.entries.iter().map(|entry| entry.essential_share);
        shares.fold(self.mods_hash, u64::wrapping_add)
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
            if let Slot::Bytes(bytes) | Slot::Constant(bytes) = &entry.slot {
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
    match given.map(|value| setting.encode(value)) {
        Some(Some(constant)) => Slot::Constant(constant.into()),
        Some(None) => Slot::Function {
            config: answers_of(&setting.name),
            signature: setting.signature(),
        },
        None => Slot::Unset,
    }
}
