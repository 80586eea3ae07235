use std::time::Duration;

use crate::support::module::{Module, SHOW_TICKS, at_tick};
use crate::support::{HOST, Home, in_repo};

#[track_caller]
fn assert_stopped(wasm: &[u8], status: i32, cause: &str) {
    let ran = Home::new()
        .write("bad.wasm", wasm)
        .run(&["bad.wasm"], "3\nreport")
        .expect(status, &[cause]);
    assert!(
        ran.took < Duration::from_secs(1),
        "`{cause}` took {:?}",
        ran.took
    );
}

fn forever(action: &str) -> Module {
    Module::updating(&format!("(loop $again {action} (br $again))"))
}

fn with_items(items: &str, update: &str) -> Module {
    Module {
        items: items.into(),
        ..Module::updating(update)
    }
}

#[test]
fn a_game_that_runs_away_is_stopped_with_the_cause() {
    let spin = "(loop $again (br $again))";
    for (module, cause) in [
        (
            forever(""),
            "in `ph_update`: it ran out of fuel: the limit is 50 M",
        ),
        (
            Module {
                start: spin,
                ..Module::default()
            },
            "in `ph_start`: it ran out of fuel",
        ),
        (
            Module {
                draw: spin,
                ..Module::default()
            },
            "in `ph_draw`: it ran out of fuel",
        ),
        (
            Module {
                declare: Some(spin),
                ..Module::default()
            },
            "in `ph_declare`: it ran out of fuel",
        ),
        (
            with_items(&format!("(func $early {spin}) (start $early)"), ""),
            "in its start function: it ran out of fuel",
        ),
        (
            with_items("(func $dive (call $dive))", "(call $dive)"),
            "endless recursion",
        ),
        (
            forever("(drop (memory.grow (i32.const 1)))"),
            "more memory than the limit of 64 MiB",
        ),
        (forever("(drop (memory.grow (i32.const 0)))"), "out of fuel"),
        (
            forever("(memory.fill (i32.const 9999) (i32.const 1) (i32.const 400000))"),
            "out of fuel",
        ),
        (
            with_items("(table 9999999 funcref)", ""),
            "table larger than the limit",
        ),
        (
            forever("(call $say (i32.const 0) (i32.const 16) (i32.const 3))"),
            "limit of 1024 log lines",
        ),
        (
            forever("(call $tone (i32.const 0) (i32.const 8))"),
            "limit of 256 tones",
        ),
        (
            forever("(drop (call $rule (i32.const 1) (i32.const 0)))"),
            "limit of 65536 rule calls",
        ),
        (
            forever(
                "(drop (call $save_set (i32.const 16) (i32.const 3) (i32.const 0) (i32.const 9)))",
            ),
            "limit of 256 writes to the save",
        ),
        (
            forever("(drop (call $setting (i32.const 0) (i32.const 0) (i32.const 8)))"),
            "out of fuel",
        ),
    ] {
        assert_stopped(&module.wasm(), 1, cause);
    }
}

#[test]
fn a_game_that_breaks_the_abi_is_stopped_with_the_cause() {
    let drawing = |draw| Module {
        draw,
        ..Module::default()
    };
    for (module, cause) in [
        (
            Module::updating("(call $say (i32.const 0) (i32.const -4) (i32.const 8))"),
            "out of the bounds",
        ),
        (
            Module::updating("(call $say (i32.const 0) (i32.const 16) (i32.const -1))"),
            "out of the bounds",
        ),
        (
            Module::updating(
                "(drop (call $setting (i32.const 0) (i32.const 524287) (i32.const 8)))",
            ),
            "out of the bounds",
        ),
        (
            Module::updating("(drop (call $setting (i32.const 7) (i32.const 0) (i32.const 8)))"),
            "no plain setting",
        ),
        (
            Module::updating("(drop (call $save_max (i32.const 16) (i32.const 65) (i64.const 1)))"),
            "1 to 64 bytes",
        ),
        (
            Module::updating("(i32.store (i32.const -8) (i32.const 0))"),
            "out of bounds memory access",
        ),
        (
            drawing("(call $frame (i32.const 0) (i32.const 65536) (i32.const 65536))"),
            "a frame of 65536x65536 is past the limit",
        ),
        (
            drawing("(call $frame (i32.const 0) (i32.const 0) (i32.const -1))"),
            "past the limit",
        ),
        (
            drawing("(call $frame (i32.const 0) (i32.const 1000) (i32.const 1000))"),
            "out of the bounds",
        ),
        (drawing(""), "did not call `frame`"),
        (
            drawing("(call $tone (i32.const 0) (i32.const 8))"),
            "`tone` is closed here",
        ),
        (
            drawing("(drop (call $rule (i32.const 1) (i32.const 0)))"),
            "`rule` is closed here",
        ),
        (
            drawing("(drop (call $save_max (i32.const 16) (i32.const 3) (i64.const 1)))"),
            "`save_max` is closed here",
        ),
        (
            with_items(
                r#"(func (export "ph_report") (call $reply (i32.const 16) (i32.const 3)))"#,
                "",
            ),
            "report is not JSON",
        ),
        (
            Module {
                declare: Some("(call $reply (i32.const 0) (i32.const 500000))"),
                ..Module::default()
            },
            "limit of 256 KiB",
        ),
    ] {
        assert_stopped(&module.wasm(), 1, cause);
    }
}

#[test]
fn an_invalid_module_is_refused_with_the_cause() {
    let importing = |imports| {
        Module {
            imports,
            ..Module::default()
        }
        .wasm()
    };
    let edited = |from, to| wat::parse_str(Module::default().wat().replace(from, to)).unwrap();
    let snake = std::fs::read(in_repo("games/snake.wasm")).unwrap();
    for (wasm, cause) in [
        (
            importing(r#"(import "wasi_snapshot_preview1" "fd_write" (func))"#),
            "There is no WASI",
        ),
        (
            importing(r#"(import "env" "time" (func))"#),
            "unknown import `env.time`",
        ),
        (
            importing(r#"(import "pixelhost" "teleport" (func))"#),
            "teleport",
        ),
        (
            importing(r#"(import "pixelhost" "fingerprint" (func))"#),
            "incompatible import type",
        ),
        (
            Module {
                version: 2,
                ..Module::default()
            }
            .wasm(),
            "ABI version 2",
        ),
        (
            edited("\"ph_update\"", "\"other\""),
            "the export `ph_update` is missing",
        ),
        (
            edited("(export \"memory\")", ""),
            "the export `memory` is missing",
        ),
        (
            edited("$seed i64", "$seed i32"),
            "`ph_start` has the wrong type",
        ),
        (
            with_items(
                "(table 1 funcref)",
                "(drop (table.grow (ref.null func) (i32.const 9)))",
            )
            .wasm(),
            "`table.grow`",
        ),
        (Module::updating("(data.drop 0)").wasm(), "`data.drop`"),
        (
            Module::updating(
                "(drop (f32x4.relaxed_min (v128.const i64x2 0 0) (v128.const i64x2 0 0)))",
            )
            .wasm(),
            "not valid wasm",
        ),
        (snake[..snake.len() / 2].into(), "truncated"),
        (Vec::new(), "not a wasm module"),
        ([&snake[..], &vec![0; 16 << 20]].concat(), "limit of 16 MiB"),
    ] {
        assert_stopped(&wasm, 2, cause);
    }
}

#[test]
fn a_malformed_declaration_is_refused_with_the_cause() {
    let setting = |fields: &str| format!(r#"{{"settings": [{{{fields}}}]}}"#);
    let many = (0..65)
        .map(|n| format!(r#"{{"name": "a{n}"}}"#))
        .collect::<Vec<_>>()
        .join(",");
    for (declaration, cause) in [
        ("{".into(), "malformed"),
        (
            setting(&format!(
                r#""name": "a", "type": "text", "default": {}"#,
                "[".repeat(9999)
            )),
            "recursion limit",
        ),
        (
            setting(r#""name": "pairs", "type": "boolean", "default": true"#),
            "configs already use that name",
        ),
        (
            setting(r#""name": "end", "type": "boolean", "default": true"#),
            "keyword",
        ),
        (
            setting(r#""name": "a = 1 b", "type": "boolean", "default": true"#),
            "cannot be the name",
        ),
        (
            setting(r#""name": "a", "type": "integer", "min": 3, "max": 1, "default": 2"#),
            "in order",
        ),
        (
            setting(r#""name": "a", "type": "integer", "min": 0, "max": 1, "default": 2"#),
            "its default must be",
        ),
        (
            setting(r#""name": "a", "type": "choice", "choices": ["x\"; y"], "default": "x""#),
            "cannot be the name",
        ),
        (
            setting(r#""name": "a", "type": "text", "default": "", "arguments": []"#),
            "yields a number or a boolean",
        ),
        (
            r#"{"actions": [{"name": "a", "keys": [["Nope"]]}]}"#.into(),
            "unknown key",
        ),
        (format!(r#"{{"actions": [{many}]}}"#), "limit of 64"),
    ] {
        assert_stopped(
            &Module {
                declaration,
                ..Module::default()
            }
            .wasm(),
            2,
            cause,
        );
    }
}

#[test]
fn a_modules_text_stays_text() {
    let nasty = r#"]]\u001b[2J\rprint('injected')\nprint('injected')\u009b\u2028\"\\"#;
    let declaration = format!(
        r#"{{"from_the_future": 1, "actions": [{{"name": "go", "doc": "{nasty}"}}], "settings": [
        {{"name": "a", "type": "text", "doc": "[[{nasty}", "default": "{nasty}", "also_new": []}},
        {{"name": "b", "type": "boolean", "default": true, "arguments": [], "example": "{nasty}"}}]}}"#
    );
    let say = "(call $say (i32.const 0) (i32.const 16) (i32.const 9))";
    let report = r#"(func (export "ph_report") (call $reply (i32.const 22) (i32.const 4)))"#;
    let home = Home::new();
    home.write(
        "x\x1b.wasm",
        Module {
            declaration,
            text: "\x1b[2J\x07\r\"\u{9b}\"",
            ..with_items(report, say)
        }
        .wasm(),
    );
    let (config, played) = (
        home.host(&["config", "x\x1b.wasm"]).expect(0, &[]).stdout,
        home.run(&["x\x1b.wasm"], "1\nreport").expect(0, &[]),
    );
    assert!(
        [&config, &played.stderr, &played.stdout]
            .iter()
            .all(|text| !text.contains(|c: char| c.is_control() && c != '\n')),
        "{config}{played:?}"
    );
    for config in [config.clone(), config.replace("\n-- ", "\n")] {
        assert_eq!(
            home.configured("x\x1b.wasm", config, "")
                .expect(0, &[])
                .stderr,
            ""
        );
    }
}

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
    // Each tick burns fuel, so that snapshots are taken on the way.
    let update = format!(
        "(memory.fill (i32.const 99999) (i32.const 1) (i32.const 400000)) {SHOW_TICKS} {} {} (i32.store8 (i32.const 2) (memory.size))",
        at_tick(50, "(drop (memory.grow (i32.const 2)))"),
        at_tick(150, "(drop (memory.grow (i32.const 2)))"),
    );
    let script =
        "10\nreport\n90\nreport\n100\nreport\nrewind 100\nreport\nrewind 90\nreport\n190\nreport";
    let reports = Home::new()
        .write("a.wasm", Module::updating(&update).wasm())
        .run(&["a.wasm"], script)
        .reports();
    assert_eq!(
        [&reports[3], &reports[4], &reports[5]],
        [&reports[1], &reports[0], &reports[2]]
    );
}

#[test]
fn check_finds_a_fault_and_a_draw_that_changes_the_game() {
    let home = Home::new();
    let draw = "(global.set $ticks (i32.add (global.get $ticks) (i32.const 1))) (call $frame (i32.const 0) (i32.const 1) (i32.const 1))";
    home.write(
        "a.wasm",
        Module {
            draw,
            ..Module::updating(SHOW_TICKS)
        }
        .wasm(),
    );
    home.host(&["check", "a.wasm"])
        .expect(1, &["not deterministic", "tick 1 differs"]);
    home.write(
        "a.wasm",
        Module {
            event: "unreachable",
            ..Module::default()
        }
        .wasm(),
    )
    .host(&["check", "a.wasm"])
    .expect(1, &["`ph_event`"]);
}

#[test]
fn an_unusable_cache_is_no_obstacle_and_precompiled_code_is_not_loaded() {
    let home = Home::new();
    let mut command = home.write("file", "").command(HOST);
    home.finish(
        command
            .env("XDG_CACHE_HOME", home.path("file"))
            .args(["config", "snake"]),
        "",
    )
    .expect(0, &[]);
    assert_stopped(
        &std::fs::read(HOST).unwrap()[..4096],
        2,
        "not a wasm module",
    );
}

#[test]
fn a_damaged_cache_entry_is_compiled_anew() {
    let home = Home::new();
    home.write("a.wasm", Module::updating(SHOW_TICKS).wasm());
    let play = || {
        let mut command = home.command(HOST);
        command.env("XDG_CACHE_HOME", home.path("cache"));
        command.args(["run", "a.wasm", "--script", "-"]);
        home.finish(&mut command, "3\nreport").last()
    };
    let wanted = play();
    let mut entries = home.path("cache/pixelhost/compiled").read_dir().unwrap();
    let path = entries.next().unwrap().unwrap().path();
    let good = std::fs::read(&path).unwrap();
    for at in (0..good.len()).step_by(good.len() / 25) {
        let mut flipped = good.clone();
        flipped[at] ^= 16;
        for damaged in [&flipped[..], &good[..at]] {
            std::fs::write(&path, damaged).unwrap();
            assert_eq!(play(), wanted);
            assert!(std::fs::read(&path).unwrap() == good);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_plays_in_a_small_address_space_and_is_not_blamed_if_it_cannot() {
    let home = Home::new();
    let under_limit = |limit: &str, game: &str| {
        let mut command = home.command("sh");
        let line = format!(r#"ulimit {limit} && exec "$0" run {game} --script -"#);
        home.finish(command.args(["-c", &line, HOST]), "3\nreport")
    };
    assert_eq!(under_limit("-v 2000000", "snake").last()["tick"], 3);

    let growing = Module::updating(&at_tick(2, "(drop (memory.grow (i32.const 1000)))"));
    let large = Module::default()
        .wat()
        .replace(r#""memory") 8"#, r#""memory") 1000"#);
    for module in [growing.wasm(), wat::parse_str(large).unwrap()] {
        home.write("a.wasm", module)
            .run(&["a.wasm"], "3")
            .expect(0, &[]);
        let ran = under_limit("-d 50000", "a.wasm");
        let ran = ran.expect(2, &["this machine cannot run the game"]);
        assert!(!ran.stderr.contains("the game stopped"), "{ran:?}");
    }
}
