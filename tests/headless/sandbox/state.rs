//! What the host can tell of a running module's state, and restore.

use super::with_items;
use crate::support::Home;
use crate::support::module::{Module, SHOW_TICKS, at_tick};

#[test]
fn a_trap_shows_a_demangled_backtrace() {
    let module = with_items(
        "(func $_ZN4game5board4step17h0123456789abcdefE unreachable)",
        &at_tick(2, "(call $_ZN4game5board4step17h0123456789abcdefE)"),
    );
    Home::new()
        .write("a.wasm", module.wasm())
        .run(&["a.wasm"], "9")
        .expect(1, &["after tick 1", "unreachable", "in game::board::step"]);
}

#[test]
fn a_rewind_restores_globals_and_undoes_the_growth_of_memory() {
    let grow = "(drop (memory.grow (i32.const 2)))";
    let update = [
        // Each tick burns fuel, so that snapshots are taken on the way.
        "(memory.fill (i32.const 99999) (i32.const 1) (i32.const 400000))",
        SHOW_TICKS,
        &at_tick(50, grow),
        &at_tick(150, grow),
        "(i32.store8 (i32.const 2) (memory.size))",
    ];
    let script =
        "10\nreport\n90\nreport\n100\nreport\nrewind 100\nreport\nrewind 90\nreport\n190\nreport";
    let reports = Home::new()
        .write("a.wasm", Module::updating(&update.join(" ")).wasm())
        .run(&["a.wasm"], script)
        .reports();
    assert_eq!(reports[3], reports[1], "back at tick 100");
    assert_eq!(reports[4], reports[0], "back at tick 10");
    assert_eq!(reports[5], reports[2], "at tick 200 again");
}

#[test]
fn check_finds_a_draw_that_changes_the_game() {
    let module = Module {
        draw: "(global.set $ticks (i32.add (global.get $ticks) (i32.const 1)))
               (call $frame (i32.const 0) (i32.const 1) (i32.const 1))",
        ..Module::updating(SHOW_TICKS)
    };
    Home::new()
        .write("a.wasm", module.wasm())
        .host(&["check", "a.wasm"])
        .expect(1, &["not deterministic", "tick 1 differs"]);
}

#[test]
fn check_finds_a_fault() {
    let module = Module {
        event: "unreachable",
        ..Module::default()
    };
    Home::new()
        .write("a.wasm", module.wasm())
        .host(&["check", "a.wasm"])
        .expect(1, &["`ph_event`"]);
}
