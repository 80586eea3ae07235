//! Saves keep records under the fingerprint, so each of these values is fixed for good. Those
//! without mods were read from the first release.

use std::collections::BTreeSet;

use crate::support::Home;
use crate::support::module::Module;

const DECLARATION: &str = r##"{
    "settings": [
        {"name": "width", "type": "integer", "min": 0, "max": 99, "default": 20},
        {"name": "ratio", "type": "number", "min": -9, "max": 9, "default": 1},
        {"name": "wrap", "type": "boolean", "default": false},
        {"name": "title", "type": "text", "default": ""},
        {"name": "mode", "type": "choice", "choices": ["solo", "duel"], "default": "solo"},
        {"name": "ink", "type": "color", "default": "#000000"},
        {"name": "foods", "type": "integer", "min": 0, "max": 99, "lists": 2, "default": []},
        {"name": "palette", "type": "color", "lists": 1, "default": [], "cosmetic": true},
        {"name": "speed", "type": "number", "min": 0, "max": 60, "default": 5, "arguments": ["n"]},
        {"name": "bonus", "type": "number", "min": 0, "max": 60, "default": 5, "arguments": [],
         "varies": true}
    ],
    "actions": [{"name": "go", "keys": [["Space"]]}]
}"##;

fn fingerprint(files: &[&str], flags: &[&str], script: &str) -> String {
    let module = Module::reporting_fingerprint(DECLARATION);
    let home = Home::new();
    home.write("game.wasm", module.wasm());
    let mut arguments = vec!["game.wasm".to_string()];
    for (number, text) in files.iter().enumerate() {
        home.write(&format!("{number}.lua"), text);
        arguments.push(format!("--config={number}.lua"));
    }
    arguments.extend(flags.iter().map(|flag| format!("--set={flag}")));
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let report = home.run(&arguments, &format!("{script}\nreport")).last();
    report["game"].as_str().unwrap().into()
}

#[test]
fn plain_values_keep_their_fingerprints() {
    for (config, wanted) in [
        ("", "0000000000000000"),
        (
            "width = 20 speed = 5 palette = { '#123456' } keys.go = 'A'",
            "0000000000000000",
        ),
        ("width = 8", "53a949b0fa98aa09"),
        ("width = '8.0'", "53a949b0fa98aa09"),
        ("ratio = -0.0", "31a46ec71f9131b2"),
        ("ratio = 2.5", "be1fdb31c84e39d7"),
        ("wrap = true", "c346c6e70f54c07e"),
        ("title = 'Café'", "367d46ccf7ef0c28"),
        ("mode = 'DUEL'", "276d5d69bafa7b2e"),
        ("ink = '#ff8800'", "fa7bcd179c10aeb4"),
        ("foods = { { 1, 2 }, {}, { 3 } }", "731dfdf567114fcd"),
        ("speed = 7", "9f2d5f3e98287e87"),
        ("bonus = 5", "94f0e8fa4b93c2ac"),
        (
            "return { width = 8, wrap = true, speed = 7 }",
            "b61d6fd6a215e90e",
        ),
    ] {
        assert_eq!(fingerprint(&[config], &[], ""), wanted, "{config}");
    }
}

#[test]
fn rules_keep_their_fingerprints() {
    for (config, wanted) in [
        ("speed = function(n) return n end", "a8c20fde59ed292e"),
        (
            "-- mine\nspeed = function(n)\n  --[[ c ]] return n;\nend\nkeys.go = 'A'",
            "a8c20fde59ed292e",
        ),
        (
            "speed\u{A0}=\u{A0}function(n) return n end",
            "a8c20fde59ed292e",
        ),
        ("function speed(n) return n end", "797febe690d78fd1"),
        (
            "return { speed = function(n) return n end, palette = {} }",
            "2e3cef5fcd9bccfa",
        ),
        (
            "width, speed = 8, function(n) return n end",
            "760c1dcdd97db4f3",
        ),
        (
            "speed = function() return 1 end bonus = function() return 2 end",
            "46c45868696c0dfb",
        ),
        (
            "local red = '#FF0000' palette = { red } speed = function() return 1 end",
            "63edc03adc95974a",
        ),
        (
            "local base <const> = 0x1p2 speed = function(n) return base + n // 2e0 end",
            "ea90265aeffcc188",
        ),
        (
            "local map = [==[\n#.#\n]==] speed = function() return #map + #'a\\z  b' end",
            "72ac3dc2e3c0d86d",
        ),
        (
            "local t = {} t.speed = function() return 1 end t.width = 8 return t",
            "da1e0213ccd40de0",
        ),
        (
            "for i = 1, 2 do palette[i] = '#000000' end speed = function() return 1 end",
            "b4a9475557b46a89",
        ),
        (
            "if width > 9 then speed = function() return 1 end else wrap = true end",
            "4fb3b6f42f2465e2",
        ),
        (
            "local function f() width = 8 end f() speed = function() goto e ::e:: end",
            "d79cd4df30d491b3",
        ),
        (
            "host = { keys = { pause = 'B' } } speed = function(...) return ... end",
            "b12d3978aa98ad4e",
        ),
        (
            "local xpcall, rawget = 1, 2 speed = function() return xpcall + rawget end",
            "e8c5119cadc24e4b",
        ),
    ] {
        assert_eq!(fingerprint(&[config], &[], ""), wanted, "{config}");
    }
}

#[test]
fn rules_in_several_layers_keep_their_fingerprints() {
    let rule = "speed = function(n) return n end";
    let other = "local unused = 1 speed = 2 width = 8";
    let flag = "speed=function() return 3 end";
    let cases: [(&[&str], &[&str], &str, &str); 7] = [
        (&[rule, "local later = 1"], &[], "", "a8c20fde59ed292e"),
        (&[other, rule], &[], "", "c258cd4bc588fdad"),
        (&[rule], &["width=8", "mode=duel"], "", "23d8b6f90f804e65"),
        (&[], &[flag], "", "a19b6cc0798db96f"),
        (&[other], &["title=a b", flag], "", "abe8ed3b754b34aa"),
        (&[rule], &[], "set width=width+1", "206fea8269c02472"),
        (
            &[other],
            &[],
            "set wrap=true\nset speed=function() return 3 end",
            "0a0d012f33976fcc",
        ),
    ];
    for (files, flags, script, wanted) in cases {
        assert_eq!(
            fingerprint(files, flags, script),
            wanted,
            "{files:?} {flags:?} {script}"
        );
    }
}

const HANDLER: &str = "on('tick', function() return 1 end)";

#[test]
fn a_file_with_a_handler_or_a_timer_joins_the_fingerprint_from_the_start() {
    assert_eq!(fingerprint(&[HANDLER], &[], ""), "4a2681e39d5a0640");
    let others = [
        "",
        HANDLER,
        "on('tick', function() return 2 end)",
        "after(9, function() end)",
        "local level = { width = 8 } on('tick', function() return level end)",
        "local level = { width = 9 } on('tick', function() return level end)",
    ];
    let distinct = BTreeSet::from(others.map(|text| fingerprint(&[text], &[], "")));
    assert_eq!(distinct.len(), others.len());
}

#[test]
fn a_mods_comments_keys_defaults_and_round_set_leave_its_fingerprint_alone() {
    let plain = fingerprint(&[HANDLER], &[], "");
    let dressed = format!("-- A mod.\nwidth = 20 keys.go = 'G' palette = {{ 'red' }}\n{HANDLER}");
    assert_eq!(fingerprint(&["", &dressed], &[], ""), plain);
    let setting = ["after(0.1, function() round.set { width = 9 } end)"];
    assert_eq!(
        fingerprint(&setting, &[], "60"),
        fingerprint(&setting, &[], "")
    );
}

#[test]
fn what_a_mod_or_a_rule_requires_joins_the_fingerprint_and_plain_values_do_not() {
    let with = |text: &str, required: &str| {
        let home = Home::new();
        home.write(
            "game.wasm",
            Module::reporting_fingerprint(DECLARATION).wasm(),
        );
        home.write("lib.lua", required);
        home.configured("game.wasm", text, "report").last()["game"].take()
    };
    for text in ["on('tick', require 'lib')", "speed = require 'lib'"] {
        let first = with(text, "return function() return 1 end");
        assert_eq!(with(text, "return function() return 1 end -- Same."), first);
        assert_ne!(with(text, "return function() return 2 end"), first);
    }
    assert_eq!(
        with("width = require 'lib'", "return 9"),
        with("width = 9", "")
    );
}

#[test]
fn every_spelling_of_a_colour_has_the_released_fingerprint() {
    let released = fingerprint(&["ink = '#ffa500'"], &[], "");
    assert_eq!(fingerprint(&["ink = 'Orange'"], &[], ""), released);
    assert_eq!(fingerprint(&[], &["ink=#F80"], ""), "fa7bcd179c10aeb4");
    assert_eq!(fingerprint(&[], &[], "set ink=black"), "0000000000000000");
}

/// Of a game whose one setting is a record with these fields after `x`.
fn record_fingerprint(more_fields: &str, config: &str) -> String {
    let declaration = format!(
        r#"{{"settings": [{{"name": "boss", "type": "record", "default": {{"x": 1}},
            "fields": [{{"name": "x", "type": "integer"}} {more_fields}]}}]}}"#
    );
    let home = Home::new();
    home.write("a.wasm", Module::reporting_fingerprint(&declaration).wasm());
    let report = home.configured("a.wasm", config, "report").last();
    report["game"].as_str().unwrap().into()
}

#[test]
fn a_record_keeps_its_fingerprint_when_it_gains_a_field() {
    let gained = r#", {"name": "armour", "type": "integer", "default": 3},
                      {"name": "tint", "type": "color", "default": "red", "cosmetic": true}"#;
    let moved = record_fingerprint("", "boss = { 2 }");
    assert_eq!(moved, "09b29528d60a6444");
    assert_eq!(
        record_fingerprint(gained, "boss = { x = 2, armour = 3 }"),
        moved
    );
    assert_eq!(
        record_fingerprint(gained, "boss = { 2, tint = 'blue' }"),
        moved
    );
    assert_ne!(record_fingerprint(gained, "boss = { 2, 4 }"), moved);
    for config in ["boss = { 1, 3 }", "boss.tint = 'blue'"] {
        assert_eq!(record_fingerprint(gained, config), "0000000000000000");
    }
}
