//! Games that load, and then run away or break the ABI.

use super::{run_briefly, with_items};
use crate::support::module::Module;

const SPIN: &str = "(loop $again (br $again))";

#[track_caller]
fn assert_stopped(module: Module, cause: &str) {
    run_briefly(&module.wasm()).expect(1, &[cause]);
}

fn forever(action: &str) -> Module {
    Module::updating(&format!("(loop $again {action} (br $again))"))
}

fn starting(start: &'static str) -> Module {
    Module {
        start,
        ..Module::default()
    }
}

fn drawing(draw: &'static str) -> Module {
    Module {
        draw,
        ..Module::default()
    }
}

fn declaring(body: &'static str) -> Module {
    Module {
        declare: Some(body),
        ..Module::default()
    }
}

#[test]
fn an_endless_loop_runs_out_of_fuel_wherever_it_is() {
    assert_stopped(
        forever(""),
        "in `ph_update`: it ran out of fuel: the limit is 50 M",
    );
    assert_stopped(starting(SPIN), "in `ph_start`: it ran out of fuel");
    assert_stopped(drawing(SPIN), "in `ph_draw`: it ran out of fuel");
    assert_stopped(declaring(SPIN), "in `ph_declare`: it ran out of fuel");
    assert_stopped(
        with_items(&format!("(func $early {SPIN}) (start $early)"), ""),
        "in its start function: it ran out of fuel",
    );
}

#[test]
fn a_loop_of_slow_instructions_runs_out_of_fuel_as_soon() {
    for action in [
        "(drop (memory.grow (i32.const 0)))",
        "(memory.fill (i32.const 9999) (i32.const 1) (i32.const 400000))",
        "(drop (call $setting (i32.const 0) (i32.const 0) (i32.const 8)))",
    ] {
        assert_stopped(forever(action), "out of fuel");
    }
}

#[test]
fn stack_memory_and_tables_have_limits() {
    assert_stopped(
        with_items("(func $dive (call $dive))", "(call $dive)"),
        "endless recursion",
    );
    assert_stopped(
        forever("(drop (memory.grow (i32.const 1)))"),
        "more memory than the limit of 64 MiB",
    );
    assert_stopped(
        with_items("(table 9999999 funcref)", ""),
        "table larger than the limit",
    );
}

#[test]
fn a_flood_of_calls_to_the_host_is_stopped_at_its_limit() {
    assert_stopped(
        forever("(call $say (i32.const 0) (i32.const 16) (i32.const 3))"),
        "limit of 1024 log lines",
    );
    assert_stopped(
        forever("(call $tone (i32.const 0) (i32.const 8))"),
        "limit of 256 tones",
    );
    assert_stopped(
        forever("(drop (call $rule (i32.const 1) (i32.const 0)))"),
        "limit of 65536 rule calls",
    );
    assert_stopped(
        forever("(drop (call $save_set (i32.const 16) (i32.const 3) (i32.const 0) (i32.const 9)))"),
        "limit of 256 writes to the save",
    );
}

#[test]
fn an_address_outside_the_memory_is_a_fault() {
    for update in [
        "(call $say (i32.const 0) (i32.const -4) (i32.const 8))",
        "(call $say (i32.const 0) (i32.const 16) (i32.const -1))",
        "(drop (call $setting (i32.const 0) (i32.const 524287) (i32.const 8)))",
    ] {
        assert_stopped(Module::updating(update), "out of the bounds");
    }
    assert_stopped(
        Module::updating("(i32.store (i32.const -8) (i32.const 0))"),
        "out of bounds memory access",
    );
}

#[test]
fn an_unknown_setting_or_a_long_key_is_a_fault() {
    assert_stopped(
        Module::updating("(drop (call $setting (i32.const 7) (i32.const 0) (i32.const 8)))"),
        "no plain setting",
    );
    assert_stopped(
        Module::updating("(drop (call $save_max (i32.const 16) (i32.const 65) (i64.const 1)))"),
        "1 to 64 bytes",
    );
}

#[test]
fn a_frame_that_is_too_large_or_missing_is_a_fault() {
    assert_stopped(
        drawing("(call $frame (i32.const 0) (i32.const 65536) (i32.const 65536))"),
        "a frame of 65536x65536 is past the limit",
    );
    assert_stopped(
        drawing("(call $frame (i32.const 0) (i32.const 0) (i32.const -1))"),
        "past the limit",
    );
    assert_stopped(
        drawing("(call $frame (i32.const 0) (i32.const 1000) (i32.const 1000))"),
        "out of the bounds",
    );
    assert_stopped(drawing(""), "did not call `frame`");
}

#[test]
fn drawing_may_have_no_effects() {
    assert_stopped(
        drawing("(call $tone (i32.const 0) (i32.const 8))"),
        "`tone` is closed here",
    );
    assert_stopped(
        drawing("(drop (call $rule (i32.const 1) (i32.const 0)))"),
        "`rule` is closed here",
    );
    assert_stopped(
        drawing("(drop (call $save_max (i32.const 16) (i32.const 3) (i64.const 1)))"),
        "`save_max` is closed here",
    );
}

#[test]
fn a_reply_that_is_malformed_or_too_long_is_a_fault() {
    let report = r#"(func (export "ph_report") (call $reply (i32.const 16) (i32.const 3)))"#;
    assert_stopped(with_items(report, ""), "report is not JSON");
    assert_stopped(
        declaring("(call $reply (i32.const 0) (i32.const 500000))"),
        "limit of 256 KiB",
    );
}
