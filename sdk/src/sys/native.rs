//! A stand-in for the host. The harness lends it to this thread for the length of each call.

use std::cell::RefCell;
use std::collections::BTreeMap;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::abi::save::{Save, Write};
use crate::declare::Inspection;
use crate::{Tone, abi};

pub type Rule = Box<dyn Fn(&[f64]) -> f64>;

#[derive(Default)]
pub struct Host {
    pub rules: BTreeMap<usize, Rule>,
    /// The settings in force, and those before the latest change.
    pub settings: Vec<Inspection>,
    pub replaced: Vec<Inspection>,
    pub rule_changes: u32,
    pub save: Save,
    pub tones: Vec<Tone>,
    pub notices: Vec<String>,
}

thread_local! {
    static HOST: RefCell<Host> = RefCell::default();
}

impl Host {
    pub fn serve<T>(&mut self, call: impl FnOnce() -> T) -> T {
        HOST.set(std::mem::take(self));
        let result = call();
        *self = HOST.take();
        result
    }
}

fn checked(key: &str) -> String {
    assert!(
        (1..=abi::SAVE_KEY_BYTES).contains(&key.len()),
        "a key of the save has 1 to {} bytes",
        abi::SAVE_KEY_BYTES
    );
    key.into()
}

pub fn save_get(key: &str) -> Option<Vec<u8>> {
    HOST.with_borrow(|host| host.save.data.get(&checked(key)).cloned())
}

pub fn save_set(key: &str, data: &[u8]) -> bool {
    HOST.with_borrow_mut(|host| host.save.apply(&Write::Data(checked(key), data.into())))
}

pub fn save_max(key: &str, value: i64) -> i64 {
    HOST.with_borrow_mut(|host| {
        if value != i64::MIN {
            host.save.apply(&Write::Record(key.into(), value));
        }
        host.save
            .records
            .get(&checked(key))
            .copied()
            .unwrap_or(i64::MIN)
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
        let old = host.replaced[setting].clone();
        assert!(old.value.is_some(), "a rule cannot be put off");
        if std::mem::replace(&mut host.settings[setting], old) != host.replaced[setting] {
            host.notices.push(reason.into());
        }
    });
}

pub fn rule(setting: usize, arguments: &[f64]) -> Option<f64> {
    HOST.with_borrow(|host| Some(host.rules.get(&setting)?(arguments)))
}

pub fn fingerprint() -> u64 {
    HOST.with_borrow(|host| {
        let rules: Vec<_> = host
            .settings
            .iter()
            .filter(|setting| !setting.cosmetic)
            .collect();
        BuildHasherDefault::<DefaultHasher>::default().hash_one((rules, host.rule_changes))
    })
}

pub fn tone(tone: &abi::Tone) {
    HOST.with_borrow_mut(|host| host.tones.push(Tone(*tone)));
}
