//! Modules as other toolchains make them.

use crate::support::Home;
use crate::support::module::Module;

/// The report is the digit at address 16, which each run of `$constructors` raises by one.
const COUNTING: &str = r#"
    (func $constructors
        (i32.store8 (i32.const 16) (i32.add (i32.load8_u (i32.const 16)) (i32.const 1))))
    (func (export "ph_report") (call $reply (i32.const 16) (i32.const 1)))"#;

/// Memory grows on the way, so that the rewind needs a fresh instance.
const SCRIPT: &str = "3\nrewind 2\n3\nreport";

fn counting(items: &str, start: &'static str) -> Module {
    Module {
        items: format!("{COUNTING} {items}"),
        start,
        text: "0",
        ..Module::updating("(drop (memory.grow (i32.const 1)))")
    }
}

#[test]
fn constructors_run_exactly_once_however_they_are_exported() {
    let export = |name: &str| format!(r#"(export "{name}" (func $constructors))"#);
    let calling = |name: &str| format!(r#"(func (export "{name}") (call $constructors))"#);
    let ctors = export("__wasm_call_ctors");
    for (items, start) in [
        (export("_initialize"), ""),
        (export("_start"), ""),
        (ctors.clone(), ""),
        (calling("_initialize") + &ctors, ""),
        (calling("_start") + &ctors, ""),
        (calling("_initialize") + &calling("_start"), ""),
        (r#"(func (export "_start"))"#.to_string() + &ctors, ""),
        ("(start $constructors)".into(), ""),
        (export("_initialize") + "(start $constructors)", ""),
        (export("_initialize"), "(call $constructors)"),
        (ctors.clone(), "(call $constructors)"),
    ] {
        let home = Home::new();
        home.write("a.wasm", counting(&items, start).wasm());
        let ran = home.run(&["a.wasm"], SCRIPT);
        assert_eq!(ran.stderr, "");
        assert_eq!(ran.last()["game"], 1, "{items} {start}");
    }
}

#[test]
fn constructors_that_the_linker_calls_before_every_export_run_once() {
    let mut text = counting("", "").wat();
    let mut wrappers = String::new();
    for (name, signature, arguments) in [
        ("ph_version", "(result i32)", 0),
        ("ph_declare", "", 0),
        ("ph_start", "(param i64)", 1),
        ("ph_event", "(param i32 i32 i32)", 3),
        ("ph_update", "(result i32)", 0),
        ("ph_draw", "", 0),
        ("ph_report", "", 0),
    ] {
        let export = format!(r#"(export "{name}")"#);
        text = text.replace(&export, &format!("${name}"));
        let passed: Vec<String> = (0..arguments).map(|n| format!("local.get {n}")).collect();
        let passed = passed.join(" ");
        wrappers +=
            &format!("(func {export} {signature} call $constructors {passed} call ${name})");
    }
    text.insert_str(text.len() - 1, &wrappers);
    let home = Home::new();
    home.write("a.wasm", wat::parse_str(text).unwrap());
    assert_eq!(home.run(&["a.wasm"], SCRIPT).last()["game"], 1);
}

#[test]
fn a_game_whose_initialiser_fails_plays_without_it_and_says_so() {
    let failing = r#"(func (export "_start") (call $constructors) unreachable)"#;
    let home = Home::new();
    home.write("a.wasm", counting(failing, "").wasm());
    let ran = home.run(&["a.wasm"], SCRIPT);
    let ran = ran.expect(
        0,
        &[
            "warning: the game plays without its initialiser",
            "unreachable",
        ],
    );
    assert_eq!(ran.last()["game"], 0);
}

#[test]
fn an_import_that_a_toolchain_adds_is_named_with_the_flag_that_helps() {
    let own_memory = r#"(memory (export "memory") 8)"#;
    let imported_memory = r#"(import "env" "memory" (memory 8))"#;
    let home = Home::new();
    let text = Module::default().wat().replace(own_memory, imported_memory);
    home.write("a.wasm", wat::parse_str(text).unwrap());
    home.run(&["a.wasm"], "")
        .expect(2, &["`env.memory`", "`--import-memory`"]);

    for (imports, advice) in [
        (
            r#"(import "env" "abort" (func (param i32 i32 i32 i32)))"#,
            "`--use abort=`",
        ),
        (r#"(import "env" "memset" (func))"#, "`-mbulk-memory`"),
        (
            r#"(import "env" "__stack_pointer" (global (mut i32)))"#,
            "`-shared`",
        ),
        (
            r#"(import "env" "frame" (func))"#,
            "import module `pixelhost`",
        ),
    ] {
        home.write(
            "a.wasm",
            Module {
                imports,
                ..Module::default()
            }
            .wasm(),
        );
        home.run(&["a.wasm"], "").expect(2, &[advice]);
    }
}
