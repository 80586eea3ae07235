//! What a setting's labels and marks mean to someone who edits the file.

use crate::config::comment::{item, paragraph};
use crate::declaration::{Setting, Value};

/// The meaning of each choice that has a label.
pub fn choices(setting: &Setting) -> String {
    let mut text = String::new();
    for choice in &setting.choices {
        if let Some(label) = setting.choice_labels.get(choice) {
            text += &item(&format!("\"{choice}\": {label}"), 0);
        }
    }
    text
}

/// When it applies, and whether it bears on records.
pub fn notes(setting: &Setting) -> String {
    let mut sentences = Vec::new();
    let terms: Vec<String> = setting.when.terms().map(spell_term).collect();
    if !terms.is_empty() {
        let or_mods = if setting.with_mods {
            ", or under a mod"
        } else {
            ""
        };
        sentences.push(format!("Only while {}{or_mods}.", terms.join(" and ")));
    }
    if setting.handling {
        sentences.push("It has no bearing on records.".into());
    }
    paragraph(&sentences.join(" "))
}

fn spell_term((name, values): (&String, &Vec<Value>)) -> String {
    let values: Vec<String> = values.iter().map(Value::to_string).collect();
    format!("{name} is {}", values.join(" or "))
}
