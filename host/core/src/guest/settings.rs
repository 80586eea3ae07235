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
    /// This setting's share of the fingerprint, unless it is left out.
    share: u64,
    /// The same, with a function's essence in place of its hash.
    essential_share: u64,
    /// It has a share, but is a handling setting or does not apply.
    is_left_out: bool,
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
                is_left_out: false,
            });
        }
        let mut settings = Self {
            declaration: declaration.clone(),
            entries,
            mods_hash: 0,
        };
        settings.mark_left_out();
        Rc::new(settings)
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
        this.mark_left_out();
        self
    }

    /// Goes by the values that the game has, which may be a mod's, or old ones that it has kept.
    fn mark_left_out(&mut self) {
        let declaration = self.declaration.clone();
        for (index, setting) in declaration.settings.iter().enumerate() {
            let has_share = self.entries[index].share != 0;
            self.entries[index].is_left_out = has_share && !self.bears_on_records(setting);
        }
    }

    fn bears_on_records(&self, setting: &Setting) -> bool {
        let serves_a_mod = setting.with_mods && self.mods_hash != 0;
        let applies = serves_a_mod || setting.when.holds(|name| self.value(name));
        applies && !setting.handling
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

    /// The settings that have a share in the fingerprint.
    pub fn counted(&self) -> impl Iterator<Item = &Setting> {
        let pairs = self.declaration.settings.iter().zip(&self.entries);
        let counted = pairs.filter(|(_, entry)| entry.share != 0 && !entry.is_left_out);
        counted.map(|(setting, _)| setting)
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.add_up(self.entries_that_count().map(|entry| entry.share))
    }

    /// A fingerprint that stays the same through edits that cannot affect a rule.
    pub fn essential_fingerprint(&self) -> u64 {
        self.add_up(self.entries_that_count().map(|entry| entry.essential_share))
    }

    /// Those two as they would be with no setting left out. `None` if none is.
    pub(super) fn former_fingerprints(&self) -> Option<[u64; 2]> {
        if !self.entries.iter().any(|entry| entry.is_left_out) {
            return None;
        }
        Some([
            self.add_up(self.entries.iter().map(|entry| entry.share)),
            self.add_up(self.entries.iter().map(|entry| entry.essential_share)),
        ])
    }

    fn entries_that_count(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.is_left_out)
    }

    fn add_up(&self, shares: impl Iterator<Item = u64>) -> u64 {
        shares.fold(self.mods_hash, u64::wrapping_add)
    }

    /// Takes one plain setting back from `old`, and says whether it had changed.
    pub(super) fn take_back(&mut self, old: &Self, index: u32) -> bool {
        let old = &old.entries[index as usize];
        let entry = &mut self.entries[index as usize];
        let had_changed = entry.slot != old.slot;
        *entry = old.clone();
        self.mark_left_out();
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
