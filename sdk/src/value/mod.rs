//! The types of settings, fields, arguments and answers: their bytes, their JSON and their bounds.

mod default;
mod lists;
mod named;

use std::fmt::Debug;

pub use default::FromDefault;
pub use named::{Named, deepest, record_to_json};

use crate::Color;
use crate::report::Json;

/// The least and the most that a number may be.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: f64,
    pub max: f64,
}

impl Bounds {
    /// For a type that holds no numbers.
    pub const UNUSED: Self = Self { min: 0.0, max: 0.0 };
}

/// A value, or a borrowed form of one, that can go to the host.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the type of a setting, a field or an argument",
    label = "declare this enum or struct in `sdk::types!`"
)]
pub trait Encode {
    /// Appends the bytes that `docs/abi.md` lays down.
    fn encode(&self, bytes: &mut Vec<u8>);
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the type of a setting, a field or an argument",
    label = "declare this enum or struct in `sdk::types!`"
)]
pub trait Value: Encode + Clone + Debug + PartialEq {
    /// Takes one value off the front of `bytes`.
    fn decode(bytes: &mut &[u8]) -> Self;

    /// As a declaration spells a default.
    fn to_json(&self) -> String;

    /// Brings its numbers within the bounds. A record's fields have bounds of their own.
    fn fit(&mut self, _bounds: Bounds) {}

    fn fitted(mut self, bounds: Bounds) -> Self {
        self.fit(bounds);
        self
    }

    fn fits(&self, bounds: Bounds) -> bool {
        self.clone().fitted(bounds) == *self
    }
}

/// The values' bytes, one after the other.
pub fn encode_all(values: &[&dyn Encode]) -> Vec<u8> {
    // Room for most, so that it seldom has to grow.
    let mut bytes = Vec::with_capacity(128);
    for value in values {
        value.encode(&mut bytes);
    }
    bytes
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (head, rest) = bytes
        .split_first_chunk()
        .expect("the host sends whole values");
    *bytes = rest;
    *head
}

fn encode_count(count: usize, bytes: &mut Vec<u8>) {
    bytes.extend_from_slice(&(count as u32).to_le_bytes());
}

fn decode_count(bytes: &mut &[u8]) -> usize {
    u32::from_le_bytes(take(bytes)) as usize
}

fn json_of(value: impl Json) -> String {
    let mut json = String::new();
    value.write(&mut json);
    json
}

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self, bytes: &mut Vec<u8>) {
        T::encode(self, bytes);
    }
}

/// Every number travels as an `f64`. `$round` is applied to one that arrives.
macro_rules! numbers {
    ($($number:ty),* => $round:path) => {$(
        impl Encode for $number {
            fn encode(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&(*self as f64).to_le_bytes());
            }
        }

        impl Value for $number {
            fn decode(bytes: &mut &[u8]) -> Self {
                $round(f64::from_le_bytes(take(bytes))) as Self
            }

            fn to_json(&self) -> String {
                json_of(self)
            }

            fn fit(&mut self, bounds: Bounds) {
                *self = Self::clamp(*self, bounds.min as Self, bounds.max as Self);
            }
        }
    )*};
}
numbers!(u8, u16, u32, usize, i32 => f64::floor);
numbers!(f32, f64 => std::convert::identity);

impl Encode for bool {
    fn encode(&self, bytes: &mut Vec<u8>) {
        u8::from(*self).encode(bytes);
    }
}

impl Value for bool {
    fn decode(bytes: &mut &[u8]) -> Self {
        f64::decode(bytes) != 0.0
    }

    fn to_json(&self) -> String {
        json_of(self)
    }
}

impl Encode for Color {
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.to_hex().encode(bytes);
    }
}

impl Value for Color {
    fn decode(bytes: &mut &[u8]) -> Self {
        Color::hex(u32::decode(bytes))
    }

    fn to_json(&self) -> String {
        format!("\"#{:06X}\"", self.to_hex())
    }
}

impl Encode for str {
    fn encode(&self, bytes: &mut Vec<u8>) {
        encode_count(self.len(), bytes);
        bytes.extend_from_slice(self.as_bytes());
    }
}

impl Encode for String {
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.as_str().encode(bytes);
    }
}

impl Value for String {
    fn decode(bytes: &mut &[u8]) -> Self {
        let length = decode_count(bytes);
        let (text, rest) = bytes.split_at(length);
        *bytes = rest;
        str::from_utf8(text).unwrap_or_default().into()
    }

    fn to_json(&self) -> String {
        json_of(self)
    }
}
