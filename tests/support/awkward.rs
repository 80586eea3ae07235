//! A game that declares all that is hard to put into generated Lua. It reports its fingerprint.

use super::module::Module;

/// Its actions take the host's only key for pausing, and one of two for restarting.
const DECLARATION: &str = r##"{
    "settings": [
        {"name": "wrap", "type": "choice", "choices": ["never", "edges"], "default": "never",
         "doc": "@meta ![a](b.png) <img src=c> ]] \n---@type nothing"},
        {"name": "ink", "type": "color", "default": "#ff8800"},
        {"name": "inks", "type": "color", "lists": 2, "default": [["#F80", "red"], ["#abcdef"]]},
        {"name": "tiny", "type": "number", "min": -1, "max": 1, "default": 1e-300},
        {"name": "title", "type": "text", "default": " \"“a”\\ \n\u2028 --[[ ", "doc": "| \"x\""},
        {"name": "private", "type": "boolean", "default": false},
        {"name": "debug", "type": "boolean", "default": false},
        {"name": "load", "type": "integer", "min": 0, "max": 9, "default": 1},
        {"name": "pace", "type": "number", "min": 0, "max": 9, "default": 2, "varies": true,
         "arguments": ["level"]},
        {"name": "bonus", "type": "integer", "min": 0, "max": 9, "varies": true, "arguments": []},
        {"name": "wall", "type": "boolean", "default": false, "arguments": ["x", "y"]},
        {"name": "foes", "type": "record", "lists": 1, "doc": "The enemies.",
         "default": [{"y": 2, "at": {"x": 1}}], "fields": [
            {"name": "y", "type": "integer", "doc": "The row."},
            {"name": "at", "type": "record", "fields": [{"name": "x", "type": "number"}]},
            {"name": "tint", "type": "color", "default": "#abc"},
            {"name": "package", "type": "text", "optional": true}]},
        {"name": "steer", "type": "record", "fresh": true, "default": {"dx": 0},
         "fields": [{"name": "dx", "type": "integer", "min": -1, "max": 1}],
         "arguments": [{"name": "foe", "type": "record", "doc": "Who asks.",
                        "fields": [{"name": "health", "type": "integer"}]}, "tick"]}
    ],
    "actions": [{"name": "go", "keys": [["P", "R"], []], "doc": "@deprecated"}],
    "events": [
        {"name": "eat", "doc": "@class x", "fields": [
            {"name": "taste", "type": "choice", "choices": ["sweet", "sour"]},
            {"name": "sizes", "type": "integer", "lists": 1, "optional": true}]},
        {"name": "rest", "fields": []}],
    "commands": [
        {"name": "spawn", "doc": "Adds an enemy.", "fields": [
            {"name": "x", "type": "integer", "min": 4, "max": 9},
            {"name": "health", "type": "integer", "default": 3}]},
        {"name": "clear", "fields": []}]
}"##;

pub fn module() -> Module {
    Module::reporting_fingerprint(DECLARATION)
}

/// Its settings have the names of all the globals that mods use, and of a local of the annotations.
pub fn namesake() -> Module {
    let names = [
        "round", "game", "on", "every", "after", "require", "default", "globals",
    ];
    let settings = names.map(|name| {
        format!(r#"{{"name": "{name}", "type": "integer", "min": 0, "max": 9, "default": 1}}"#)
    });
    let rule = r#"{"name": "r", "type": "boolean", "default": true, "arguments": []}"#;
    Module::reporting_fingerprint(&format!(
        r#"{{"settings": [{}, {rule}], "commands": [{{"name": "go"}}]}}"#,
        settings.join(", ")
    ))
}
