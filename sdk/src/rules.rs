//! What the methods of `Context::rules` call.

use crate::sys;
use crate::value::{Bounds, Value, encode_all};

/// Asks a rule whose arguments are numbers, and whose default is a written-out number or `bool`.
/// In a module this is the import `rule`, which costs less than `ask`.
pub fn rule<T: Value>(index: usize, arguments: &[f64], default: T, bounds: Bounds) -> T {
    match sys::rule(index, arguments, &default) {
        Some(answer) => T::decode(&mut answer.to_le_bytes().as_slice()).fitted(bounds),
        None => default,
    }
}

/// Asks any rule. The config's function may build on the game's own answer, so that comes first.
pub fn ask<T: Value>(
    index: usize,
    arguments: Vec<u8>,
    own_answer: impl FnOnce() -> T,
    bounds: Bounds,
) -> T {
    let own = own_answer();
    match sys::ask(index, &arguments, &encode_all(&[&own])) {
        Some(answer) => T::decode(&mut answer.as_slice()).fitted(bounds),
        None => own,
    }
}
