//! A game for unit tests.

use crate::declaration::Declaration;

pub fn declaration(most_width: u32) -> Declaration {
    let json = serde_json::json!({
        "settings": [
            {"name": "width", "type": "integer", "min": 4, "max": most_width, "default": 20},
            {"name": "height", "type": "integer", "min": 4, "max": 99, "default": 20},
            {"name": "start", "type": "integer", "min": 0, "max": 99, "default": 0},
            {"name": "wrap", "type": "boolean", "default": false},
            {"name": "mode", "type": "choice", "choices": ["solo", "duel"], "default": "solo"},
            {"name": "foods", "type": "integer", "min": 0, "max": 99, "lists": 1, "default": []},
            {"name": "palette", "type": "color", "lists": 1, "default": [], "cosmetic": true},
            {"name": "speed", "type": "number", "min": 0, "max": 60, "default": 5,
             "arguments": ["n"]},
            {"name": "wall", "type": "number", "min": 0, "max": 1e9, "default": 0,
             "arguments": ["n"]},
        ],
        "actions": [{"name": "go", "keys": [["Space"]]}, {"name": "stop", "keys": [["S"]]}],
    });
    serde_json::from_value(json).unwrap()
}
