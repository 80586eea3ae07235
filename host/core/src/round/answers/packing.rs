//! An answer in few bytes, since fresh rules give millions. `docs/formats.md` lays them out.
//!
//! The rule's type leads the way, so there are no names in them. The first byte of a number tells
//! its form.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::declaration::{Kind, Setting, Value};
use crate::limits;

/// A number that counts 8 bytes towards a setting's size takes up to 9 here.
const LONGEST_ANSWER: usize = 2 * limits::SETTING_BYTES;

/// A first byte below `USUAL_FLOAT` is a whole number, counted from this one.
const LEAST_SMALL: f64 = -32.0;
/// An `f32` of a usual size. This byte holds its sign and five bits of its exponent.
const USUAL_FLOAT: u8 = 0b1000_0000;
const USUAL_SIGN: u8 = 0b0010_0000;
/// The top seven bits of such an exponent, for sizes from 2^-31 to 2^33.
const USUAL_EXPONENTS: Range<u8> = 48..80;
const FLOAT_SIGN: u8 = 0b1000_0000;
/// In place of an answer or an optional field.
const ABSENT: u8 = 192;
const I16: u8 = 193;
const F32: u8 = 194;
const F64: u8 = 195;
/// Comes before a record that might have been absent, since its first field may be.
const RECORD: u8 = 196;

/// Appends an answer. One that the rule does not admit is left to the game.
pub fn pack(rule: &Setting, answer: Option<&Value>, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    if pack_optional(rule, answer, bytes).is_none() {
        bytes.truncate(start);
        bytes.push(ABSENT);
    }
}

/// Takes one answer off the front. Malformed bytes are all taken, and leave it to the game.
pub fn unpack(rule: &Setting, bytes: &mut &[u8]) -> Option<Value> {
    // No answer from Lua is longer, and a stored file must not make the host build a larger one.
    let (mut front, _) = bytes.split_at(bytes.len().min(LONGEST_ANSWER));
    let offered = front.len();
    let Some(answer) = unpack_optional(rule, &mut front) else {
        *bytes = &[];
        return None;
    };
    *bytes = &bytes[offered - front.len()..];
    answer
}

/// The value that a number stands for. A later build may have narrower bounds.
pub fn clamped(setting: &Setting, number: f64) -> Option<Value> {
    match setting.kind {
        _ if number.is_nan() => None,
        Kind::Boolean | Kind::Integer | Kind::Number => setting.of_number(setting.clamp(number)),
        _ => setting.of_number(number),
    }
}

fn is_bare_record(setting: &Setting) -> bool {
    setting.kind == Kind::Record && setting.lists == 0
}

fn pack_optional(setting: &Setting, value: Option<&Value>, bytes: &mut Vec<u8>) -> Option<()> {
    let Some(value) = value else {
        bytes.push(ABSENT);
        return Some(());
    };
    if is_bare_record(setting) {
        bytes.push(RECORD);
    }
    pack_value(setting, setting.lists, value, bytes)
}

fn pack_value(setting: &Setting, lists: usize, value: &Value, bytes: &mut Vec<u8>) -> Option<()> {
    match value {
        Value::List(items) if lists > 0 => {
            pack_number(items.len() as f64, bytes);
            for item in items {
                pack_value(setting, lists - 1, item, bytes)?;
            }
        }
        _ if lists > 0 => return None,
        Value::Text(text) if setting.kind == Kind::Text => {
            pack_number(text.len() as f64, bytes);
            bytes.extend(text.as_bytes());
        }
        Value::Record(given) if setting.kind == Kind::Record => {
            for field in &setting.fields {
                let value = given.get(&field.name);
                if field.optional {
                    pack_optional(field, value, bytes)?;
                } else {
                    pack_value(field, field.lists, value?, bytes)?;
                }
            }
        }
        _ if setting.single => pack_number(f64::from(setting.as_number(value)? as f32), bytes),
        _ => pack_number(setting.as_number(value)?, bytes),
    }
    Some(())
}

/// The inner `None` is a value that is absent.
fn unpack_optional(setting: &Setting, bytes: &mut &[u8]) -> Option<Option<Value>> {
    if let Some(rest) = bytes.strip_prefix(&[ABSENT]) {
        *bytes = rest;
        return Some(None);
    }
    if is_bare_record(setting) {
        *bytes = bytes.strip_prefix(&[RECORD])?;
    }
    unpack_value(setting, setting.lists, bytes).map(Some)
}

fn unpack_value(setting: &Setting, lists: usize, bytes: &mut &[u8]) -> Option<Value> {
    if lists > 0 {
        // Every item takes some bytes, so a false count soon fails.
        let mut items = Vec::new();
        for _ in 0..unpack_number(bytes)? as usize {
            items.push(unpack_value(setting, lists - 1, bytes)?);
        }
        return Some(Value::List(items));
    }
    match setting.kind {
        Kind::Text => {
            let length = unpack_number(bytes)? as usize;
            let text = str::from_utf8(bytes.split_off(..length)?).ok()?;
            Some(Value::Text(text.into()))
        }
        Kind::Record => {
            let mut record = BTreeMap::new();
            for field in &setting.fields {
                let value = if field.optional {
                    unpack_optional(field, bytes)?
                } else {
                    Some(unpack_value(field, field.lists, bytes)?)
                };
                if let Some(value) = value {
                    record.insert(field.name.clone(), value);
                }
            }
            Some(Value::Record(record))
        }
        _ => clamped(setting, unpack_number(bytes)?),
    }
}

fn pack_number(number: f64, bytes: &mut Vec<u8>) {
    let whole = number as i16;
    let single = number as f32;
    if f64::from(whole) == number {
        let from_least = number - LEAST_SMALL;
        if (0.0..f64::from(USUAL_FLOAT)).contains(&from_least) {
            bytes.push(from_least as u8);
        } else {
            bytes.push(I16);
            bytes.extend(whole.to_le_bytes());
        }
    } else if f64::from(single) == number {
        pack_single(single, bytes);
    } else {
        bytes.push(F64);
        bytes.extend(number.to_le_bytes());
    }
}

fn pack_single(number: f32, bytes: &mut Vec<u8>) {
    let [low @ .., top] = number.to_le_bytes();
    let exponent = top & !FLOAT_SIGN;
    if USUAL_EXPONENTS.contains(&exponent) {
        let sign = if number < 0.0 { USUAL_SIGN } else { 0 };
        bytes.push(USUAL_FLOAT | sign | (exponent - USUAL_EXPONENTS.start));
        bytes.extend(low);
    } else {
        bytes.push(F32);
        bytes.extend(number.to_le_bytes());
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn unpack_number(bytes: &mut &[u8]) -> Option<f64> {
    let [first] = take(bytes)?;
    match first {
        ..USUAL_FLOAT => Some(LEAST_SMALL + f64::from(first)),
        USUAL_FLOAT..ABSENT => {
            let [a, b, c] = take(bytes)?;
            let sign = if first & USUAL_SIGN == 0 {
                0
            } else {
                FLOAT_SIGN
            };
            let exponent = USUAL_EXPONENTS.start + (first & !(USUAL_FLOAT | USUAL_SIGN));
            Some(f32::from_le_bytes([a, b, c, sign | exponent]).into())
        }
        ABSENT => None,
        I16 => Some(i16::from_le_bytes(take(bytes)?).into()),
        F32 => Some(f32::from_le_bytes(take(bytes)?).into()),
        F64 => Some(f64::from_le_bytes(take(bytes)?)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::json;

    use super::*;

    fn packed_number(number: f64) -> Vec<u8> {
        let mut bytes = Vec::new();
        pack_number(number, &mut bytes);
        bytes
    }

    fn orders() -> Setting {
        let json = json!({"name": "orders", "type": "record", "fields": [
            {"name": "tag", "type": "text", "optional": true},
            {"name": "tint", "type": "color"},
            {"name": "path", "type": "record", "lists": 1, "fields": [
                {"name": "x", "type": "number", "single": true, "max": 0.1},
                {"name": "mood", "type": "choice", "choices": ["shy", "bold"]},
            ]},
        ]});
        serde_json::from_value(json).unwrap()
    }

    #[test]
    fn a_number_takes_no_more_bytes_than_it_needs() {
        for (number, length) in [
            (-32.0, 1),
            (95.0, 1),
            (96.0, 3),
            (-0.5, 4),
            (16_777_215.0, 4),
            (f64::from(1e-20f32), 5),
            (0.1, 9),
        ] {
            assert_eq!(packed_number(number).len(), length, "{number}");
        }
    }

    #[test]
    fn answers_of_every_type_come_back_in_order() {
        let value = |json| serde_json::from_value::<Value>(json).unwrap();
        let answers = [
            Some(value(json!({"tint": "#FF8800", "path": []}))),
            None,
            Some(value(
                json!({"tag": "é", "tint": "#000000", "path": [{"x": 0.1, "mood": "bold"}]}),
            )),
        ];
        let mut bytes = Vec::new();
        for answer in &answers {
            pack(&orders(), answer.as_ref(), &mut bytes);
        }
        let mut rest = &bytes[..];
        assert_eq!([(); 3].map(|()| unpack(&orders(), &mut rest)), answers);
        assert!(rest.is_empty());
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

        #[test]
        fn every_number_comes_back(
            number in prop_oneof![
                any::<f64>(),
                any::<f32>().prop_map(f64::from),
                (-1e3f32..1e3).prop_map(f64::from),
                (-200..200).prop_map(f64::from),
            ]
        ) {
            prop_assert_eq!(unpack_number(&mut &packed_number(number)[..]), Some(number));
        }

        #[test]
        fn any_bytes_give_an_admitted_answer_or_none(
            tail in prop::collection::vec(prop_oneof![any::<u8>(), 30..36u8, Just(ABSENT)], 0..12)
        ) {
            let bytes = [&[RECORD][..], &tail].concat();
            if let Some(answer) = unpack(&orders(), &mut &bytes[..]) {
                prop_assert!(orders().admits(&answer));
            }
        }
    }
}
