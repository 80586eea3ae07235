//! The part of the generated file that tells of handlers, events and commands.

use super::settings::{given_fields, read_fields};
use crate::config::comment::{PROSE, item, paragraph};
use crate::config::described::{self, has_host_global};
use crate::declaration::{Declaration, Setting, Value};

/// It leaves out what the game's settings hide.
pub fn section(declaration: &Declaration) -> String {
    let has = |name| has_host_global(declaration, name);
    let mut text = String::new();
    let examples = examples(declaration);
    if !examples.is_empty() {
        text += &paragraph("This file can also be a mod, which watches the round and acts on it.");
        for example in examples {
            text += &format!("{PROSE} Example: {example}\n");
        }
        text.push('\n');
    }
    if has("on") {
        text += &paragraph("The events for `on`, each with the fields of its `e`:");
        for event in described::events(declaration) {
            text += &item(&format!("\"{}\": {}", event.name, event.doc), 0);
            text += &read_fields(&event.fields, 1);
        }
        text.push('\n');
    }
    if has("game") && !declaration.commands.is_empty() {
        text += &paragraph("The commands for handlers and timers, each with its fields:");
        for command in &declaration.commands {
            text += &item(&format!("game.{}: {}", command.name, command.doc), 0);
            text += &given_fields(&command.fields, 1);
        }
        text.push('\n');
    }
    text
}

fn examples(declaration: &Declaration) -> Vec<String> {
    let has = |name| has_host_global(declaration, name);
    let mut examples = Vec::new();
    if has("on") && has("round") {
        let (event, field) = event_to_show(declaration).unwrap_or(("press", "action"));
        examples.push(format!(
            "on(\"{event}\", function(e) round.show(\"{field}\", e.{field}) end)"
        ));
    }
    if has("every") && has("game") {
        let call = declaration.commands.iter().find_map(example_call);
        examples.extend(call.map(|call| format!("every(10, function() {call} end)")));
    }
    if has("after") && has("round") {
        examples.push("after(60, function() round.lose(\"Time is up\") end)".into());
    }
    examples
}

/// An event of the game's, and a field of it that fits on a line.
fn event_to_show(declaration: &Declaration) -> Option<(&str, &str)> {
    declaration.events.iter().find_map(|event| {
        let is_plain = |field: &&Setting| !field.is_table();
        let field = event.fields.iter().find(is_plain)?;
        Some((event.name.as_str(), field.name.as_str()))
    })
}

/// A call with the fields that are required, if those are all numbers.
fn example_call(command: &Setting) -> Option<String> {
    let mut given = Vec::new();
    for field in &command.fields {
        if !field.is_required() {
            continue;
        }
        let number = Value::Number(field.clamp(1.0));
        if !field.admits(&number) {
            return None;
        }
        given.push(format!("{} = {number}", field.name));
    }
    if given.is_empty() {
        return Some(format!("game.{} {{}}", command.name));
    }
    Some(format!("game.{} {{ {} }}", command.name, given.join(", ")))
}
