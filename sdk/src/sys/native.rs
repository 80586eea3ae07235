//! A stand-in for the host. The harness lends it to this thread for the length of each call.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::NO_RECORD;
use crate::abi::save::{Save, Write};
use crate::declare::Inspection;
use crate::{Tone, abi};

pub type Rule = Box<dyn Fn(&[f64]) -> f64>;

#[derive(Default)]
pub struct Host {
    pub rules: BTreeMap<usize, Rule>,
    pub settings: Vec<Inspection>,
    /// The settings before the latest change.
    pub previous_settings: Vec<Inspection>,
    /// Functions cannot be hashed, so this count stands for them in the fingerprint.
    pub rule_changes: u32,
    pub save: Save,
    pub tones: Vec<Tone>,
    pub notices: Vec<String>,
}

thread_local! {
    static HOST: RefCell<Host> = RefCell::default();
}

impl Host {
    pub fn is_rule(&self, setting: usize) -> bool {
        self.settings[setting].value.is_none()
    }

    /// Makes this the host that the functions below reach, for the length of `call`.
    pub fn serve<T>(&mut self, call: impl FnOnce() -> T) -> T {
        HOST.set(std::mem::take(self));
        let result = call();
        *self = HOST.take();
        result
    }
}

fn checked_key(key: &str) -> String {
    assert!(
        (1..=abi::SAVE_KEY_BYTES).contains(&key.len()),
        "a key of the save has 1 to {} bytes",
        abi::SAVE_KEY_BYTES
    );
    key.into()
}

pub fn save_get(key: &str) -> Option<Vec<u8>> {
    HOST.with_borrow(|host| host.save.data.get(&checked_key(key)).cloned())
}

pub fn save_set(key: &str, data: &[u8]) -> bool {
    let write = Write::Data(checked_key(key), data.into());
    HOST.with_borrow_mut(|host| host.save.apply(&write))
}

pub fn save_max(key: &str, value: i64) -> i64 {
    let key = checked_key(key);
    HOST.with_borrow_mut(|host| {
        if value != NO_RECORD {
            host.save.apply(&Write::Record(key.clone(), value));
        }
        host.save.records.get(&key).copied().unwrap_or(NO_RECORD)
    })
}

pub fn say(kind: i32, text: &str) {
    if kind == abi::say::NOTICE {
        HOST.with_borrow_mut(|host| host.notices.push(text.into()));
    } else {
        eprintln!("{text}");
    }
}

pub fn refuse(setting: usize, reason: &str) {
    HOST.with_borrow_mut(|host| {
        assert!(!host.is_rule(setting), "a rule cannot be put off");
        let previous = &host.previous_settings[setting];
        if host.settings[setting] != *previous {
            host.settings[setting] = previous.clone();
            host.notices.push(reason.into());
        }
    });
}

pub fn rule(setting: usize, arguments: &[f64]) -> Option<f64> {
    HOST.with_borrow(|host| {
        let answer = host.rules.get(&setting)?;
        Some(answer(arguments))
    })
}

pub fn fingerprint() -> u64 {
    HOST.with_borrow(|host| {
        let mut settings = host.settings.clone();
        settings.retain(|setting| !setting.cosmetic);
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        hasher.hash_one((settings, host.rule_changes))
    })
}

pub fn tone(tone: &abi::Tone) {
    HOST.with_borrow_mut(|host| host.tones.push(Tone(*tone)));
}
