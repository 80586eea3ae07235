//! One setting in the generated file.

use super::marks;
use crate::config::comment::{PROSE, item, paragraph};
use crate::config::described::{self, has_host_global};
use crate::config::lua;
use crate::config::schema::Schema;
use crate::declaration::{Declaration, Kind, Setting};

pub fn entry(setting: &Setting, schema: &Schema, declaration: &Declaration) -> String {
    let name = &setting.name;
    let expectation = setting.expectation(setting.lists);
    let mut text = paragraph(&format!("{} (Takes {expectation}.)", setting.doc));
    text += &marks::choices(setting);
    text += &given_fields(&setting.fields, 0);
    text += &marks::notes(setting);
    if setting.is_rule() {
        text += &rule(setting, declaration);
    }
    let default = match &setting.default {
        _ if setting.varies => {
            text += &paragraph("At nil, the game works it out.");
            "nil".into()
        }
        Some(default) if lua::reads_back(schema, name, default) => {
            described::spell(setting, default)
        }
        // Written out, it would count as another value: a colour in small letters, say.
        Some(default) => {
            text += &format!(
                "{PROSE} At nil, it is {}.\n",
                described::spell(setting, default)
            );
            "nil".into()
        }
        None => "nil".into(),
    };
    text + &format!("-- {name} = {default}\n\n")
}

/// The fields that a config gives to the game, and theirs.
pub fn given_fields(fields: &[Setting], depth: usize) -> String {
    let mut text = String::new();
    for field in fields {
        let doc = described::given_field(field);
        text += &item(&format!("{}: {doc}", field.name), depth);
        text += &given_fields(&field.fields, depth + 1);
    }
    text
}

/// The fields that the game gives to a config, and theirs.
pub fn read_fields(fields: &[Setting], depth: usize) -> String {
    let mut text = String::new();
    for field in fields {
        let (name, doc) = (&field.name, &field.doc);
        text += &item(&format!("{name} ({}): {doc}", kind_in_words(field)), depth);
        text += &read_fields(&field.fields, depth + 1);
    }
    text
}

/// Bounds are left out, since nothing holds a game to them.
fn kind_in_words(field: &Setting) -> String {
    let leaf = match field.kind {
        Kind::Boolean => "boolean".into(),
        Kind::Integer => "integer".into(),
        Kind::Number => "number".into(),
        Kind::Text => "text".into(),
        Kind::Color => "colour".into(),
        Kind::Record => "table".into(),
        Kind::Choice => format!("\"{}\"", field.choices.join("\", \"")),
    };
    let or_nil = if field.optional { " or nil" } else { "" };
    format!("{}{leaf}{or_nil}", "list of ".repeat(field.lists))
}

fn is_number(field: &Setting) -> bool {
    matches!(field.kind, Kind::Integer | Kind::Number) && field.lists == 0 && !field.optional
}

fn rule(setting: &Setting, declaration: &Declaration) -> String {
    let arguments = setting.arguments();
    let is_hidden = arguments.iter().any(|argument| argument.name == "default");
    let has_default = has_host_global(declaration, "default") && !is_hidden;
    let result = match example_result(setting) {
        Some(result) => result,
        None if has_default => "default()".into(),
        None => "nil".into(),
    };
    let (name, names) = (&setting.name, setting.spell_arguments());
    let mut text =
        format!("{PROSE} Example of a rule: {name} = function({names}) return {result} end\n");
    let needs_words = |argument: &Setting| !is_number(argument) || !argument.doc.is_empty();
    if arguments.iter().any(needs_words) {
        text += &read_fields(arguments, 0);
    }
    if setting.fresh {
        text +=
            &paragraph("The game asks this rule afresh each time, also for the same arguments.");
    }
    text
}

fn example_result(setting: &Setting) -> Option<String> {
    if setting.example.is_some() {
        return setting.example.clone();
    }
    let first = &setting
        .arguments()
        .first()
        .filter(|first| is_number(first))?
        .name;
    if setting.kind == Kind::Boolean && setting.lists == 0 {
        return Some(format!("{first} % 2 == 0"));
    }
    let default = setting.default.as_ref().filter(|_| is_number(setting))?;
    Some(format!("{default} + {first} / 10"))
}
