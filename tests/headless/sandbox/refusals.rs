//! Modules that do not load.

use std::fs;

use super::{run_briefly, with_items};
use crate::support::module::Module;
use crate::support::{HOST, in_repo};

#[track_caller]
fn assert_refused(wasm: &[u8], cause: &str) {
    run_briefly(wasm).expect(2, &[cause]);
}

fn importing(imports: &'static str) -> Vec<u8> {
    let module = Module {
        imports,
        ..Module::default()
    };
    module.wasm()
}

fn edited(from: &str, to: &str) -> Vec<u8> {
    wat::parse_str(Module::default().wat().replace(from, to)).unwrap()
}

fn declaring(declaration: &str) -> Vec<u8> {
    let module = Module {
        declaration: declaration.into(),
        ..Module::default()
    };
    module.wasm()
}

fn with_setting(fields: &str) -> Vec<u8> {
    declaring(&format!(r#"{{"settings": [{{{fields}}}]}}"#))
}

#[test]
fn an_import_that_the_host_lacks_is_refused() {
    assert_refused(
        &importing(r#"(import "wasi_snapshot_preview1" "fd_write" (func))"#),
        "There is no WASI",
    );
    assert_refused(
        &importing(r#"(import "env" "time" (func))"#),
        "unknown import `env.time`",
    );
    assert_refused(
        &importing(r#"(import "pixelhost" "teleport" (func))"#),
        "teleport",
    );
    assert_refused(
        &importing(r#"(import "pixelhost" "fingerprint" (func))"#),
        "incompatible import type",
    );
}

#[test]
fn exports_that_do_not_fit_the_abi_are_refused() {
    let newer = Module {
        version: 2,
        ..Module::default()
    };
    assert_refused(&newer.wasm(), "ABI version 2");
    assert_refused(
        &edited("\"ph_update\"", "\"other\""),
        "the export `ph_update` is missing",
    );
    assert_refused(
        &edited("(export \"memory\")", ""),
        "the export `memory` is missing",
    );
    assert_refused(
        &edited("$seed i64", "$seed i32"),
        "`ph_start` has the wrong type",
    );
}

#[test]
fn instructions_that_cannot_be_rewound_or_replayed_are_refused() {
    let grow = "(drop (table.grow (ref.null func) (i32.const 9)))";
    assert_refused(
        &with_items("(table 1 funcref)", grow).wasm(),
        "`table.grow`",
    );
    assert_refused(&Module::updating("(data.drop 0)").wasm(), "`data.drop`");
    let relaxed = "(drop (f32x4.relaxed_min (v128.const i64x2 0 0) (v128.const i64x2 0 0)))";
    assert_refused(&Module::updating(relaxed).wasm(), "not valid wasm");
}

#[test]
fn a_file_that_is_cut_short_empty_or_too_large_is_refused() {
    let snake = fs::read(in_repo("games/snake.wasm")).unwrap();
    assert_refused(&snake[..snake.len() / 2], "truncated");
    assert_refused(&[], "not a wasm module");
    let padding = vec![0; 16 << 20];
    assert_refused(&[snake, padding].concat(), "limit of 16 MiB");
}

#[test]
fn precompiled_code_is_not_loaded() {
    let machine_code = fs::read(HOST).unwrap();
    assert_refused(&machine_code[..4096], "not a wasm module");
}

#[test]
fn a_malformed_declaration_is_refused() {
    assert_refused(&declaring("{"), "malformed");
    let nested = "[".repeat(9999);
    let fields = format!(r#""name": "a", "type": "text", "default": {nested}"#);
    assert_refused(&with_setting(&fields), "recursion limit");
}

#[test]
fn a_name_that_a_config_could_not_use_is_refused() {
    let named = |name| {
        with_setting(&format!(
            r#""name": "{name}", "type": "boolean", "default": true"#
        ))
    };
    assert_refused(&named("pairs"), "configs already use that name");
    assert_refused(&named("end"), "keyword");
    assert_refused(&named("a = 1 b"), "cannot be the name");
    assert_refused(
        &with_setting(r#""name": "a", "type": "choice", "choices": ["x\"; y"], "default": "x""#),
        "cannot be the name",
    );
}

#[test]
fn a_setting_that_contradicts_itself_is_refused() {
    assert_refused(
        &with_setting(r#""name": "a", "type": "integer", "min": 3, "max": 1, "default": 2"#),
        "in order",
    );
    assert_refused(
        &with_setting(r#""name": "a", "type": "integer", "min": 0, "max": 1, "default": 2"#),
        "its default must be",
    );
    assert_refused(
        &with_setting(r#""name": "a", "type": "record", "default": {}"#),
        "a record needs `fields`",
    );
}

#[test]
fn an_unknown_key_or_too_many_actions_are_refused() {
    assert_refused(
        &declaring(r#"{"actions": [{"name": "a", "keys": [["Nope"]]}]}"#),
        "unknown key",
    );
    let actions: Vec<String> = (0..65)
        .map(|number| format!(r#"{{"name": "a{number}"}}"#))
        .collect();
    let declaration = format!(r#"{{"actions": [{}]}}"#, actions.join(","));
    assert_refused(&declaring(&declaration), "limit of 64");
}
