use crate::declaration::{Kind, Setting, Value};
use crate::limits;

fn setting(kind: Kind, lists: usize) -> Setting {
    Setting {
        kind,
        lists,
        min: Some(-2.0),
        max: Some(9.0),
        choices: vec!["solo".into(), "versus".into()],
        ..Setting::default()
    }
}

fn value(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn every_kind_but_text_is_encoded_as_a_float() {
    for (kind, json, number) in [
        (Kind::Boolean, "true", 1.0),
        (Kind::Integer, "-2", -2.0),
        (Kind::Number, "0.5", 0.5),
        (Kind::Color, "\"#0001fF\"", 511.0),
        (Kind::Choice, "\"versus\"", 1.0),
    ] {
        let bytes = setting(kind, 0).encode(&value(json)).unwrap();
        assert_eq!(bytes, f64::to_le_bytes(number), "{json}");
    }
}

#[test]
fn lists_and_text_begin_with_their_length() {
    let bytes = setting(Kind::Text, 1)
        .encode(&value(r#"["é", ""]"#))
        .unwrap();
    assert_eq!(bytes, b"\x02\0\0\0\x02\0\0\0\xC3\xA9\0\0\0\0");
}

#[test]
fn a_value_of_the_wrong_kind_range_or_depth_is_not_admitted() {
    for (kind, lists, json) in [
        (Kind::Boolean, 0, "1"),
        (Kind::Integer, 0, "1.5"),
        (Kind::Number, 0, "9.5"),
        (Kind::Color, 0, "\"#+12345\""),
        (Kind::Choice, 0, "\"cpu\""),
        (Kind::Integer, 0, "[1]"),
        (Kind::Integer, 2, "[1]"),
    ] {
        assert!(!setting(kind, lists).admits(&value(json)), "{json}");
    }
}

fn foe() -> Setting {
    let json = r#"{"name": "foe", "type": "record", "fields": [
            {"name": "x", "type": "integer", "min": 0, "max": 9},
            {"name": "shy", "type": "boolean", "default": true},
            {"name": "tag", "type": "text", "optional": true}
        ]}"#;
    serde_json::from_str(json).unwrap()
}

fn foe_bytes(x: f64, shy: f64, tag: &[u8]) -> Vec<u8> {
    [&x.to_le_bytes()[..], &shy.to_le_bytes(), tag].concat()
}

#[test]
fn a_record_is_its_fields_in_order_with_defaults_for_the_absent() {
    let encode = |json| foe().encode(&value(json));
    let untagged = foe_bytes(3.0, 1.0, b"\0\0\0\0");
    assert_eq!(encode(r#"{"x": 3}"#).unwrap(), untagged);
    assert_eq!(encode(r#"{"x": 3, "retired": 1}"#).unwrap(), untagged);
    assert_eq!(
        encode(r#"{"tag": "a", "shy": false, "x": 3}"#).unwrap(),
        foe_bytes(3.0, 0.0, b"\x01\0\0\0\x01\0\0\0a")
    );
    assert_eq!(encode("{}"), None);
    assert_eq!(encode(r#"{"x": 10}"#), None);
}

#[test]
fn decoding_takes_any_number_but_no_malformed_bytes() {
    let bytes = foe_bytes(99.0, 0.0, b"\0\0\0\0");
    assert_eq!(
        foe().decode(&bytes),
        Some(value(r#"{"x": 99, "shy": false}"#))
    );
    assert!(foe().can_decode(&bytes));
    for bytes in [
        foe_bytes(1.0, 2.0, b"\0\0\0\0"),
        foe_bytes(1.0, 0.0, b"\0\0\0"),
        foe_bytes(1.0, 0.0, b"\0\0\0\0\0"),
        foe_bytes(1.0, 0.0, b"\x02\0\0\0\0\0\0\0\0\0\0\0"),
        foe_bytes(1.0, 0.0, b"\x01\0\0\0\x01\0\0\0\xFF"),
        foe_bytes(1.0, 0.0, b"\x01\0\0\0\xFF\xFF\xFF\xFF"),
    ] {
        assert_eq!(foe().decode(&bytes), None, "{bytes:?}");
        assert!(!foe().can_decode(&bytes), "{bytes:?}");
    }
    assert_eq!(setting(Kind::Choice, 0).decode(&2f64.to_le_bytes()), None);
    assert_eq!(setting(Kind::Number, 1).decode(b"\xFF\xFF\xFF\xFF"), None);
}

#[test]
fn defaults_cannot_swell_a_value_past_the_limit() {
    let mut foes = foe();
    foes.lists = 1;
    foes.fields[2].default = Some(Value::Text("a".repeat(limits::SETTING_BYTES / 2)));
    assert!(foes.admits(&value(r#"[{"x": 1}]"#)));
    assert!(!foes.admits(&value(r#"[{"x": 1}, {"x": 1}]"#)));
}
