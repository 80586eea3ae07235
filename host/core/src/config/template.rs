//! The Lua file that `host config` prints.

use super::schema;
use crate::declaration::{Declaration, Kind, Setting, Value};
use crate::input::{Bindings, Target};
use crate::text::one_line;

const WIDTH: usize = 100;

/// Prose as comment lines. Three dashes tell them from the lines that are there to be uncommented.
fn comment(text: &str) -> String {
    let mut lines = vec![String::from("---")];
    for word in text.split_whitespace() {
        if lines
            .last()
            .is_some_and(|line| line.len() > 3 && line.len() + word.len() >= WIDTH)
        {
            lines.push("---".into());
        }
        lines
            .last_mut()
            .into_iter()
            .for_each(|line| line.extend([" ", word]));
    }
    lines.join("\n") + "\n"
}

fn entry(setting: &Setting) -> String {
    let name = &setting.name;
    let mut text = comment(&format!(
        "{} (Takes {}.)",
        setting.doc,
        setting.expectation(setting.lists)
    ));
    if let Some(arguments) = &setting.arguments {
        let plain = || {
            setting
                .default
                .as_ref()
                .map_or("nil".into(), Value::to_string)
        };
        let example =
            setting
                .example
                .clone()
                .unwrap_or_else(|| match (arguments.first(), setting.kind) {
                    (Some(first), Kind::Boolean) => format!("{first} % 2 == 0"),
                    (Some(first), _) if setting.default.is_some() => {
                        format!("{} + {first} / 10", plain())
                    }
                    _ => plain(),
                });
        text += &format!(
            "--- Or a rule: {name} = function({}) return {example} end\n",
            arguments.join(", ")
        );
    }
    let default = setting
        .default
        .as_ref()
        .map_or("nil".into(), Value::to_string);
    text + &format!("-- {name} = {default}\n\n")
}

pub fn template(game: &str, declaration: &Declaration, presets: &[(&str, &str)]) -> String {
    let game = one_line(game, 60);
    let mut text = comment(&format!(
        "Settings for {game}, in Lua. To change one, remove the two dashes before it and save: the game follows while you play."
    ));
    if !presets.is_empty() {
        let names = presets
            .iter()
            .map(|preset| preset.0)
            .collect::<Vec<_>>()
            .join(", ");
        text += &comment(&format!(
            "Ready-made rules: {names}. `host {game} --preset NAME` plays one, and `host config {game} --preset NAME` prints it."
        ));
    }
    text.push('\n');
    text.extend(
        declaration
            .settings
            .iter()
            .chain(&schema::host_settings())
            .map(entry),
    );
    text += &comment("Each action takes a key or a list of keys. {} unbinds it.");
    let mut group = None;
    for binding in Bindings::defaults(declaration).0 {
        let player = if let Target::Game(action) = binding.target {
            action.player
        } else {
            usize::MAX
        };
        if group.replace(player).is_some_and(|before| before != player) {
            text.push('\n');
        }
        let line = format!("-- {} = {}", binding.path, binding.value());
        text += &if binding.doc.is_empty() {
            line + "\n"
        } else {
            format!("{line:<48} -- {}\n", binding.doc)
        };
    }
    text + "\n"
        + &comment(&format!(
            "The keys are: {}",
            sdk::abi::names::keys().collect::<Vec<_>>().join(" ")
        ))
}
