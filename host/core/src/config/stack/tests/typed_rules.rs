//! Rules of any type, and the game's own answer.

use super::*;
use crate::declaration::Value;

fn value(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

/// The answer as Lua, or nothing, and then what was reported.
fn answer(text: &str, rule: &str, own: Option<&str>) -> (String, String) {
    let stack = shooter_stack(text, &[]);
    let rules = &stack.config().rules;
    let foe = value(r#"{"at": {"x": 3, "y": 4}, "speed": 0.5, "drops": ["bomb"]}"#);
    let arguments = [Some(foe), Some(Value::Number(60.0))];
    let answer = rules.ask(rule, &arguments, own.map(value).as_ref(), true);
    let diagnostics: Vec<_> = rules.diagnostics().cloned().collect();
    let answer = answer.map(|answer| answer.to_string());
    (answer.unwrap_or_default(), render(&diagnostics))
}

#[track_caller]
fn assert_answers(text: &str, rule: &str, own: Option<&str>, wanted: &str) {
    assert_eq!(answer(text, rule, own), (wanted.into(), String::new()));
}

#[test]
fn a_rule_takes_and_yields_any_type() {
    let text = "steer = function(foe, tick)
                  assert(math.type(foe.at.x) == 'integer' and foe.tint == nil and foe.drops[1] == 'bomb')
                  return { foe.at.x + foe.speed, y = tick }
                end
                tint = function() return 'teal' end";
    assert_answers(text, "steer", None, "{ x = 3, y = 60 }");
    assert_answers(text, "tint", None, "\"#008080\"");
    assert_answers("steer = function() end", "steer", None, "");
}

#[test]
fn a_number_within_a_result_is_clamped_and_named() {
    let (answer, said) = answer("steer = function() return { 1, 500 } end", "steer", None);
    assert_eq!(answer, "{ x = 1, y = 99 }");
    assert!(
        said.contains("returned 500 as `result.y`, and is clamped"),
        "{said}"
    );
}

#[test]
fn a_result_of_the_wrong_shape_fails_the_rule() {
    for (body, cause) in [
        (
            "return 1, 2",
            "it returned 1, not a table of x, y (write { x = ..., y = ... })",
        ),
        ("return { x = 1 }", "`result` needs the field `y`"),
        (
            "return { x = 1, yy = 2 }",
            "`result` has no field `yy` (did you mean `y`?)",
        ),
        ("return { 1, 0/0 }", "`result.y` must be a number, not NaN"),
    ] {
        let (answer, said) = answer(&format!("steer = function() {body} end"), "steer", None);
        assert!(answer.is_empty() && said.contains(cause), "{said}");
        assert!(
            said.contains("the rule `steer({ at = { x = 3, y = 4 }"),
            "{said}"
        );
    }
}

#[test]
fn default_gives_the_games_own_answer() {
    let own = Some(r#"{"x": 1, "y": 2}"#);
    let text = "local function own() return default() end
                steer = function() local way = own() way.x = 9 * default().y return way end";
    assert_answers(text, "steer", own, "{ x = 18, y = 2 }");
    assert_answers(
        "score = function() return 2 * default() end",
        "score",
        Some("21"),
        "42",
    );
}

#[test]
fn a_rule_that_another_calls_gets_its_own_default() {
    let text = "bonus = function() return default() end
                score = function() return default() + bonus() end";
    assert_answers(text, "score", Some("20"), "27");
    let text = "score = function() return default() end bonus = function() return score() end";
    let (answer, said) = answer(text, "bonus", Some("7"));
    assert!(
        answer.is_empty() && said.contains("`default()` has no value here"),
        "{said}"
    );
}

#[test]
fn a_configs_own_default_wins() {
    for text in [
        "local default = 3 score = function() return default end",
        "default = 3 score = function() return default end",
        "default = nil score = function() return default or 3 end",
        "setmetatable(_G, { __index = { default = 3 } }) score = function() return default end",
        "score = function() return rawget(_G, 'default') or 3 end",
    ] {
        assert_answers(text, "score", Some("20"), "3");
    }
}

#[test]
fn default_is_not_defined_while_a_file_loads() {
    let said = shown(&shooter_stack("width = default", &[]));
    assert!(said.contains("`default` is not defined"), "{said}");
    assert!(
        said.contains("`nil` asks for a setting's default"),
        "{said}"
    );
}

#[test]
fn a_rule_that_builds_on_the_games_answer_is_asked_again_after_any_change_of_a_setting() {
    let text = "score = function() return 2 * default() end bonus = function() return 1 end";
    for (text, change, rule, keeps) in [
        (text, "width=9", "score", false),
        (text, "width=9", "bonus", true),
        (text, "host.volume=0.5", "score", true),
        (
            "default = 3 score = function() return default end",
            "width=9",
            "score",
            true,
        ),
    ] {
        let mut stack = shooter_stack(text, &[]);
        let old = stack.config().overrides.clone();
        set(&mut stack, change);
        assert_eq!(
            stack.config().keeps_answers(rule, &old),
            keeps,
            "{text}: {change}"
        );
    }
}
