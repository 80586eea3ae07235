//! Lists, and `Option`, which travels as a list of at most one item.

use super::{Bounds, Encode, Value, decode_count, encode_count};

/// The JSON of `None`.
pub const ABSENT: &str = "null";

impl<T: Encode> Encode for [T] {
    fn encode(&self, bytes: &mut Vec<u8>) {
        encode_count(self.len(), bytes);
        for item in self {
            item.encode(bytes);
        }
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.as_slice().encode(bytes);
    }
}

impl<T: Value> Value for Vec<T> {
    fn decode(bytes: &mut &[u8]) -> Self {
        let count = decode_count(bytes);
        (0..count).map(|_| T::decode(bytes)).collect()
    }

    fn to_json(&self) -> String {
        let items: Vec<String> = self.iter().map(T::to_json).collect();
        format!("[{}]", items.join(","))
    }

    fn fit(&mut self, bounds: Bounds) {
        for item in self {
            item.fit(bounds);
        }
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.as_slice().encode(bytes);
    }
}

impl<T: Value> Value for Option<T> {
    fn decode(bytes: &mut &[u8]) -> Self {
        match decode_count(bytes) {
            0 => None,
            _ => Some(T::decode(bytes)),
        }
    }

    fn to_json(&self) -> String {
        match self {
            Some(value) => value.to_json(),
            None => ABSENT.into(),
        }
    }

    fn fit(&mut self, bounds: Bounds) {
        if let Some(value) = self {
            value.fit(bounds);
        }
    }
}
