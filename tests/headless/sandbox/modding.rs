//! Games that misuse events, commands and typed rules.

use super::run_briefly;
use crate::support::module::Module;

const IMPORTS: &str = r#"
    (import "pixelhost" "ask" (func $ask (param i32 i32 i32 i32 i32) (result i32)))
    (import "pixelhost" "answer" (func $answer (param i32 i32) (result i32)))
    (import "pixelhost" "raise" (func $raise (param i32 i32 i32)))
    (import "pixelhost" "command" (func $command (param i32 i32) (result i32)))"#;

const DECLARATION: &str = r#"{
    "settings": [
        {"name": "n", "type": "integer", "min": 0, "max": 9, "default": 1},
        {"name": "r", "type": "text", "default": "", "arguments": [{"name": "on", "type": "boolean"}]}
    ],
    "events": [
        {"name": "hit", "fields": [{"name": "x", "type": "integer", "min": 1, "max": 9}]},
        {"name": "said", "fields": [{"name": "words", "type": "text"}]}
    ]
}"#;

/// A call of an import with constant arguments, as in `raise 0 32 8`.
fn call(spelled: &str) -> String {
    let (name, arguments) = spelled.split_once(' ').unwrap();
    let arguments = arguments
        .split(' ')
        .map(|number| format!("(i32.const {number})"));
    let call = format!("(call ${name} {})", arguments.collect::<String>());
    if name == "raise" {
        call
    } else {
        format!("(drop {call})")
    }
}

/// Its memory holds text at 16, and zeros from 32 on.
fn updating(update: &str) -> Module {
    Module {
        imports: IMPORTS,
        declaration: DECLARATION.into(),
        ..Module::updating(update)
    }
}

#[test]
fn each_misuse_stops_the_game_and_is_named() {
    for (spelled, cause) in [
        ("raise 2 32 8", "given 2, which is no event"),
        (
            "raise 0 32 7",
            "7 bytes that are not the fields of the event `hit`",
        ),
        ("raise 1 16 8", "not the fields of the event `said`"),
        ("raise 0 -4 8", "out of the bounds"),
        ("raise 0 32 -1", "larger than the limit of 1 MiB"),
        ("command 32 8", "when it is given a command"),
        ("ask 0 32 8 0 0", "given 0, which is no rule"),
        ("ask 1 16 8 0 0", "not the arguments of `r`"),
        ("ask 1 32 8 16 4", "not an answer of `r`"),
        ("ask 1 -4 8 0 0", "out of the bounds"),
        ("ask 1 32 -1 0 0", "more than the limit of 1 MiB"),
        ("rule 1 32", "`r` needs `ask`"),
    ] {
        run_briefly(&updating(&call(spelled)).wasm()).expect(1, &[cause]);
    }
}

#[test]
fn each_call_has_its_quotas() {
    let long_text = "(i32.store (i32.const 65536) (i32.const 99996))";
    for (action, cause) in [
        (call("raise 0 32 8"), "the limit of 1024 events"),
        (
            long_text.to_string() + &call("raise 1 65536 100000"),
            "the limit of 1 MiB",
        ),
        (call("ask 1 32 8 0 0"), "the limit of 65536 rule calls"),
    ] {
        let forever = updating(&format!("(loop $again {action} (br $again))"));
        run_briefly(&forever.wasm()).expect(1, &[cause]);
    }
}

#[test]
fn drawing_can_neither_raise_nor_ask() {
    for spelled in ["raise 0 32 8", "ask 1 32 8 0 0", "answer 32 8"] {
        let module = Module {
            draw: call(spelled).leak(),
            ..updating("")
        };
        run_briefly(&module.wasm()).expect(1, &["is closed here"]);
    }
}

#[test]
fn a_number_outside_its_fields_bounds_is_no_fault() {
    run_briefly(&updating(&call("raise 0 32 8")).wasm()).expect(0, &[]);
}

#[test]
fn a_module_of_the_first_release_may_have_anything_under_the_later_names() {
    let declaration = r#"{"events": 3, "commands": [{"name": "Not a name"}], "settings": [
        {"name": "n", "type": "boolean", "default": true,
         "fields": "all", "optional": 1, "fresh": "very", "single": []}
    ]}"#;
    let released = Module {
        declaration: declaration.into(),
        ..Module::default()
    };
    assert_eq!(run_briefly(&released.wasm()).expect(0, &[]).stderr, "");
    let later = Module {
        imports: IMPORTS,
        ..released
    };
    run_briefly(&later.wasm()).expect(2, &["its declaration is malformed"]);
}
