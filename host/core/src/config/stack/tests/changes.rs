//! Changes from the menu and from `set`.

use super::*;
use crate::config::{Change, NewValue};
use crate::declaration::Value;

const COUNTER: &str = "local count = 0 wall = function() count = count + 1 return count end";

#[test]
fn a_change_is_kept_as_its_result_with_what_the_files_gave() {
    let mut stack = stack("width = 8", &[]);
    set(&mut stack, "width=width+1");
    set(&mut stack, "width=width+1");
    let wanted = Change {
        path: "width".into(),
        to: NewValue::Value(Value::Number(10.0)),
        files: Some(Value::Number(8.0)),
    };
    assert_eq!(stack.changes(), [wanted]);
    assert_eq!(told(&mut stack), "width 8 → 9\nwidth 9 → 10");
}

#[test]
fn repeated_changes_do_not_pile_up() {
    let mut stack = stack("", &[]);
    for count in 0..50 {
        set(&mut stack, "keys={ go = 'J', p1 = { stop = 'K' } }");
        set(&mut stack, "keys.p1.go=L");
        set(&mut stack, &format!("speed=function() return {count} end"));
        set(&mut stack, &format!("unknown{count}=1"));
    }
    let paths: Vec<String> = stack
        .changes()
        .into_iter()
        .map(|change| change.path)
        .collect();
    assert_eq!(paths, ["keys.stop", "keys.go", "speed"]);
    assert_eq!(stack.current.live.evaluation.layers().count(), 2);
    assert_eq!(ask(&stack, "speed"), Some(49.0));
}

#[test]
fn lua_that_reads_a_setting_gets_the_value_in_force() {
    let mut stack = stack("width = 8 height = width + 1", &[]);
    set(&mut stack, "speed=function() return start end");
    change(&mut stack, "width", Value::Number(30.0)).unwrap();
    set(&mut stack, "start=height-width");
    assert_eq!(values(&stack), "height=31 speed=function start=1 width=30");
    assert_eq!(ask(&stack, "speed"), Some(1.0));
    stack.change(&[Edit::to_default("width")]).unwrap();
    assert_eq!(values(&stack), "height=21 speed=function start=1");
}

#[test]
fn a_list_that_is_overridden_is_not_changed_in_place() {
    let text = "table.insert(foods, 1) wall = function() return #foods end";
    let mut stack = stack(text, &["foods={ 7, 8 }"]);
    assert_eq!(ask(&stack, "wall"), Some(2.0));
    set(&mut stack, "foods={ 7, 8, 9 }");
    assert_eq!(ask(&stack, "wall"), Some(3.0));
}

#[test]
fn a_change_that_no_lua_reads_leaves_the_rules_running() {
    let mut stack = stack(&format!("{COUNTER} width = 8 keys.go = 'A'"), &[]);
    let changes = [
        "width=9",
        "host.volume=0.5",
        "keys.go=B",
        "speed=function() end",
        "speed=2",
    ];
    for (count, change) in (1..).zip(changes) {
        set(&mut stack, change);
        assert_eq!(ask(&stack, "wall"), Some(count.into()), "{change}");
    }
}

#[test]
fn a_failed_rule_is_reported_once_and_stays_shown() {
    let mut stack = stack("speed = function() error('boom') end", &[]);
    ask(&stack, "speed");
    set(&mut stack, "width=9");
    ask(&stack, "speed");
    assert_eq!(told(&mut stack).matches("failed: boom").count(), 1);
    assert!(shown(&stack).contains("failed: boom"));
    set(&mut stack, "speed=3");
    assert_eq!(shown(&stack), "");
}

#[test]
fn a_wrong_change_changes_nothing() {
    let mut stack = stack(
        "start = 15 keys.go = 'A' wall = function() return width end",
        &[],
    );
    let before = values(&stack);
    for (change, cause) in [
        ("width=999", "not 999"),
        ("width=10", "the game rejects `start`"),
        ("width=10,5", "2 values"),
        ("height=size", "`size` is not defined"),
        ("keys={ stop = 'A' }", "bound twice"),
    ] {
        let error = try_set(&mut stack, change).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(change(&mut stack, "width", Value::Boolean(true)).is_err());
    assert_eq!(values(&stack), before);
    assert_eq!(ask(&stack, "wall"), Some(20.0));
    assert_eq!(told(&mut stack), "");
}

#[test]
fn an_unknown_name_is_a_warning_and_reaches_the_lua_that_reads_it() {
    let mut stack = stack("wall = function() return tonumber(level) end", &[]);
    set(&mut stack, "level=3");
    assert_eq!(
        told(&mut stack)
            .matches("there is no setting `level`")
            .count(),
        1
    );
    assert_eq!(ask(&stack, "wall"), Some(3.0));
}

#[test]
fn a_rule_that_has_filled_the_heap_does_not_block_a_change() {
    let hoarder = "local all wall = function() while true do all = { all } end end";
    let mut stack = stack(hoarder, &[]);
    assert_eq!(ask(&stack, "wall"), None);
    set(&mut stack, "width=9");
    assert_eq!(values(&stack), "wall=function width=9");
}

#[test]
fn a_broken_file_and_a_flag_that_needs_it_do_not_block_the_menu() {
    for flag in ["start=25", "start=math.floor(size)"] {
        let mut stack = stack("size = 25 width = 30 (", &[flag]);
        change(&mut stack, "wrap", Value::Boolean(true)).unwrap();
        assert_eq!(values(&stack), "wrap=true");
        assert!(shown(&stack).contains("this is not Lua"));
        save(&mut stack, "size = 25 width = 30");
        assert_eq!(values(&stack), "start=25 width=30 wrap=true");
    }
}

#[test]
fn stored_changes_come_back_unless_the_files_have_changed_them() {
    let mut first = stack("width = 8 height = width + 1 speed = 1", &[]);
    for change in [
        "height=5",
        "width=30",
        "speed=2",
        "wall=function() return 7 end",
        "keys.go=J",
    ] {
        set(&mut first, change);
    }
    let json = serde_json::to_string(&first.changes()).unwrap();
    let mut stored = layers("width = 8 height = width + 1 speed = 3", &[]);
    stored.changes = serde_json::from_str(&json).unwrap();
    let resumed = open(stored);
    assert_eq!(
        values(&resumed),
        "height=5 keys.go={ \"J\" } speed=3 wall=function width=30"
    );
    assert_eq!(ask(&resumed, "wall"), Some(7.0));
}

#[test]
fn a_stored_change_that_does_not_fit_is_dropped_with_a_warning() {
    for json in [
        r#"{"path": "width", "to": {"value": 999}}"#,
        r#"{"path": "width", "to": {"value": 10}}"#,
        r#"{"path": "gone", "to": "default"}"#,
        r#"{"path": "keys.go", "to": {"value": ["Nope"]}}"#,
        r#"{"path": "speed", "to": {"value": {"function": 1}}}"#,
        r#"{"path": "speed", "to": {"lua": "function("}}"#,
    ] {
        let mut stored = layers("start = 15", &[]);
        stored.changes = vec![serde_json::from_str(json).unwrap()];
        let mut stack = open(stored);
        assert_eq!(values(&stack), "start=15", "{json}");
        assert_eq!(stack.changes(), []);
        assert!(told(&mut stack).contains("is passed over"), "{json}");
    }
}
