//! The Lua file that `host config` prints.

use super::schema;
use crate::declaration::{Declaration, Kind, Setting, Value};
use crate::input::{Binding, Bindings, Target};
use crate::text::one_line;

const WIDTH: usize = 100;
/// Where the comment after a binding starts.
const DOC_COLUMN: usize = 48;
const GAME_CHARACTERS: usize = 60;
/// Three dashes tell prose from the lines that are there to be uncommented.
const PROSE: &str = "---";

pub fn template(game: &str, declaration: &Declaration, presets: &[&str]) -> String {
    let mut text = introduction(&one_line(game, GAME_CHARACTERS), presets);
    text.push('\n');
    for setting in declaration.settings.iter().chain(&schema::host_settings()) {
        text += &setting_entry(setting);
    }
    text += &comment("Each action takes a key or a list of keys. {} unbinds it.");
    let bindings = Bindings::defaults(declaration).0;
    for group in bindings.chunk_by(|one, other| player_of(one) == player_of(other)) {
        text.extend(group.iter().map(binding_entry));
        text.push('\n');
    }
    let keys: Vec<&str> = sdk::abi::names::keys().collect();
    text + &comment(&format!("The keys are: {}", keys.join(" ")))
}

fn comment(text: &str) -> String {
    let mut lines = String::new();
    let mut line = String::from(PROSE);
    for word in text.split_whitespace() {
        if line != PROSE && line.len() + word.len() >= WIDTH {
            lines += &format!("{line}\n");
            line = PROSE.into();
        }
        line += &format!(" {word}");
    }
    format!("{lines}{line}\n")
}

fn introduction(game: &str, presets: &[&str]) -> String {
    let mut text = comment(&format!(
        "Settings for {game}, in Lua. To change one, remove the two dashes before it and save: \
         the game follows while you play."
    ));
    if !presets.is_empty() {
        text += &comment(&format!(
            "Ready-made rules: {}. `host {game} --preset NAME` plays one, and \
             `host config {game} --preset NAME` prints it.",
            presets.join(", ")
        ));
    }
    text
}

fn spell_default(setting: &Setting) -> String {
    setting
        .default
        .as_ref()
        .map_or("nil".into(), Value::to_string)
}

fn setting_entry(setting: &Setting) -> String {
    let name = &setting.name;
    let expectation = setting.expectation(setting.lists);
    let mut text = comment(&format!("{} (Takes {expectation}.)", setting.doc));
    if let Some(arguments) = &setting.arguments {
        let result = example_result(setting, arguments);
        let arguments = setting.spell_arguments();
        text += &format!("{PROSE} Or a rule: {name} = function({arguments}) return {result} end\n");
    }
    text + &format!("-- {name} = {}\n\n", spell_default(setting))
}

fn example_result(setting: &Setting, arguments: &[Setting]) -> String {
    if let Some(example) = &setting.example {
        return example.clone();
    }
    let default = spell_default(setting);
    match arguments.first().map(|first| &first.name) {
        Some(first) if setting.kind == Kind::Boolean => format!("{first} % 2 == 0"),
        Some(first) if setting.default.is_some() => format!("{default} + {first} / 10"),
        _ => default,
    }
}

/// `None` for the host's own actions.
fn player_of(binding: &Binding) -> Option<usize> {
    match binding.target {
        Target::Game(action) => Some(action.player),
        Target::Host(_) => None,
    }
}

fn binding_entry(binding: &Binding) -> String {
    let line = format!("-- {} = {}", binding.path, binding.value());
    if binding.doc.is_empty() {
        format!("{line}\n")
    } else {
        format!("{line:<DOC_COLUMN$} -- {}\n", binding.doc)
    }
}
