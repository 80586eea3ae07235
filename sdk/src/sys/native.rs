//! A stand-in for the host. The harness lends it to this thread for the length of each call.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::{Tone, abi};

pub type Rule = Box<dyn Fn(&[f64]) -> f64>;

#[derive(Default)]
pub struct Host {
    pub rules: BTreeMap<usize, Rule>,
    pub fingerprint: u64,
    pub data: BTreeMap<String, Vec<u8>>,
    pub records: BTreeMap<String, i64>,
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

pub fn save_get(key: &str) -> Option<Vec<u8>> {
    HOST.with_borrow(|host| host.data.get(key).cloned())
}

pub fn save_set(key: &str, data: &[u8]) -> bool {
    HOST.with_borrow_mut(|host| match data {
        [] => host.data.remove(key),
        _ => host.data.insert(key.into(), data.into()),
    });
    true
}

pub fn save_max(key: &str, value: i64) -> i64 {
    HOST.with_borrow_mut(|host| {
        let record = host.records.entry(key.into()).or_insert(value);
        *record = value.max(*record);
        *record
    })
}

pub fn say(kind: i32, text: &str) {
    if kind == abi::say::NOTICE {
        HOST.with_borrow_mut(|host| host.notices.push(text.into()));
    } else {
        eprintln!("{text}");
    }
}

pub fn refuse(_setting: usize, reason: &str) {
    say(abi::say::NOTICE, reason);
}

pub fn rule(setting: usize, arguments: &[f64]) -> Option<f64> {
    HOST.with_borrow(|host| Some(host.rules.get(&setting)?(arguments)))
}

pub fn fingerprint() -> u64 {
    HOST.with_borrow(|host| host.fingerprint)
}

pub fn tone(tone: &abi::Tone) {
    HOST.with_borrow_mut(|host| host.tones.push(Tone(*tone)));
}
