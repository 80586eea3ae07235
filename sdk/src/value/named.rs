//! Choices, records and `Point`. A macro sees only their names, so they describe themselves.

use super::lists::ABSENT;
use super::{Bounds, Encode, Value};
use crate::Point;

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the type of a setting, a field or an argument",
    label = "declare this enum or struct in `sdk::types!`"
)]
pub trait Named {
    /// Whether `min..=max` may follow it.
    const HAS_BOUNDS: bool = false;
    /// How deep records nest in it, itself included.
    const DEPTH: usize = 0;

    /// The members of a declaration that describe this type, without braces.
    fn declare(bounds: Bounds) -> String;
}

impl Encode for Point {
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.x.encode(bytes);
        self.y.encode(bytes);
    }
}

impl Value for Point {
    fn decode(bytes: &mut &[u8]) -> Self {
        Self::new(i32::decode(bytes), i32::decode(bytes))
    }

    fn to_json(&self) -> String {
        record_to_json(&[("x", self.x.to_json()), ("y", self.y.to_json())])
    }

    fn fit(&mut self, bounds: Bounds) {
        self.x.fit(bounds);
        self.y.fit(bounds);
    }
}

impl Named for Point {
    const HAS_BOUNDS: bool = true;
    const DEPTH: usize = 1;

    fn declare(bounds: Bounds) -> String {
        let min = bounds.min as i32;
        let max = bounds.max as i32;
        let number = format!(r#""type":"integer","min":{min},"max":{max}"#);
        let x = format!(r#"{{"name":"x","doc":"Across.",{number}}}"#);
        let y = format!(r#"{{"name":"y","doc":"Down.",{number}}}"#);
        format!(r#""type":"record","fields":[{x},{y}]"#)
    }
}

/// The greatest of these, or 0.
pub const fn deepest(depths: &[usize]) -> usize {
    let [first, rest @ ..] = depths else {
        return 0;
    };
    let of_rest = deepest(rest);
    if *first > of_rest { *first } else { of_rest }
}

/// An object of these names and their JSON. An absent field is left out.
pub fn record_to_json(fields: &[(&str, String)]) -> String {
    let mut members = Vec::new();
    for (name, json) in fields {
        if json != ABSENT {
            members.push(format!("\"{name}\":{json}"));
        }
    }
    format!("{{{}}}", members.join(","))
}
