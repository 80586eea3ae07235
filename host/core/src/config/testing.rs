//! A game and a clock for unit tests.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::{Configurable, Rules};
use crate::declaration::{Declaration, Overrides, Rejection, Value};
use crate::stopwatch::Stopwatch;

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

/// It rejects a `start` that is not less than `width`.
pub struct Game(pub Declaration);

pub fn game(most_width: u32) -> Arc<Game> {
    Arc::new(Game(declaration(most_width)))
}

impl Configurable for Game {
    fn declaration(&self) -> &Declaration {
        &self.0
    }

    fn rejections(&self, overrides: &Overrides) -> Result<Vec<Rejection>, String> {
        let number = |name: &str| {
            let default = self.0.setting(name)?.default.as_ref();
            overrides.get(name).or(default).and_then(Value::number)
        };
        if number("start") < number("width") {
            return Ok(Vec::new());
        }
        Ok(vec![Rejection {
            setting: "start".into(),
            reason: "it is off the board".into(),
        }])
    }
}

struct StoppedClock;

impl Stopwatch for StoppedClock {
    fn wall_time(&self) -> Duration {
        Duration::ZERO
    }
}

pub fn stopwatch() -> Rc<dyn Stopwatch> {
    Rc::new(StoppedClock)
}

/// What a rule of numbers answers to the first question of a call.
pub fn ask_numbers(rules: &Rules, name: &str, numbers: &[f64]) -> Option<f64> {
    let arguments: Vec<_> = numbers.iter().map(|&n| Some(Value::Number(n))).collect();
    rules.ask(name, &arguments, None, true)?.number()
}

/// A game with records among its settings, and rules of several types.
pub fn shooter() -> Arc<Game> {
    let point = serde_json::json!([
        {"name": "x", "type": "integer", "min": 0, "max": 99},
        {"name": "y", "type": "integer", "min": 0, "max": 99},
    ]);
    let foe = serde_json::json!([
        {"name": "at", "type": "record", "fields": point},
        {"name": "speed", "type": "number", "min": 0, "max": 9, "default": 1},
        {"name": "tint", "type": "color", "optional": true},
        {"name": "drops", "type": "choice", "choices": ["coin", "bomb"], "lists": 1, "default": []},
    ]);
    let json = serde_json::json!({"settings": [
        {"name": "width", "type": "integer", "min": 4, "max": 99, "default": 20},
        {"name": "spawn", "type": "record", "fields": point, "default": {"x": 5, "y": 6}},
        {"name": "boss", "type": "record", "fields": foe, "default": {"at": {"x": 0, "y": 0}}},
        {"name": "foes", "type": "record", "fields": foe, "lists": 1, "default": []},
        {"name": "steer", "type": "record", "fields": point, "varies": true,
         "arguments": [{"name": "foe", "type": "record", "fields": foe}, "tick"]},
        {"name": "tint", "type": "color", "default": "#000000", "arguments": []},
        {"name": "bonus", "type": "integer", "min": 0, "max": 99, "default": 7, "arguments": []},
        {"name": "score", "type": "integer", "min": 0, "max": 99, "varies": true, "arguments": []},
    ]});
    Arc::new(Game(
        Declaration::parse(json.to_string().as_bytes()).unwrap(),
    ))
}
