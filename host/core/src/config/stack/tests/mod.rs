mod all_games;
mod answers;
mod builds;
mod changes;
mod mods;
mod records;
mod remembering;
mod saves;
mod typed_rules;

use crate::config::testing::{ask_numbers, game, shooter, stopwatch};
use crate::config::{Assignment, ConfigStack, Edit, File, InvalidConfig, Layers, render};
use crate::declaration::Value;
use crate::text::Message;

const MOST_WIDTH: u32 = 128;

fn file(text: &str) -> File {
    File::required("x/game.lua".into(), Ok(text.into()))
}

fn layers(text: &str, flags: &[&str]) -> Layers {
    let parse = |flag: &&str| Assignment::parse(flag, "--set").unwrap();
    Layers {
        files: vec![file(text)],
        flags: flags.iter().map(parse).collect(),
        changes: Vec::new(),
    }
}

fn open(layers: Layers) -> ConfigStack {
    ConfigStack::load_leniently(game(MOST_WIDTH), stopwatch(), layers, &mut Vec::new()).unwrap()
}

fn stack(text: &str, flags: &[&str]) -> ConfigStack {
    open(layers(text, flags))
}

fn shooter_stack(text: &str, flags: &[&str]) -> ConfigStack {
    let layers = layers(text, flags);
    ConfigStack::load_leniently(shooter(), stopwatch(), layers, &mut Vec::new()).unwrap()
}

fn change(stack: &mut ConfigStack, path: &str, value: Value) -> Result<(), InvalidConfig> {
    stack.change(&[Edit::to_value(path, value)])
}

fn try_set(stack: &mut ConfigStack, text: &str) -> Result<(), InvalidConfig> {
    stack.set(Assignment::parse(text, "set").unwrap())
}

#[track_caller]
fn set(stack: &mut ConfigStack, text: &str) {
    try_set(stack, text).unwrap();
}

#[track_caller]
fn save(stack: &mut ConfigStack, text: &str) {
    assert!(stack.reload(vec![file(text)]), "{}", shown(stack));
}

/// All that is given, as `height=9 width=8`.
fn values(stack: &ConfigStack) -> String {
    let values = stack.config().values.iter();
    let spelled: Vec<String> = values
        .map(|(path, value)| format!("{path}={value}"))
        .collect();
    spelled.join(" ")
}

/// The new messages, one to a line.
fn told(stack: &mut ConfigStack) -> String {
    let text = |message| match message {
        Message::Log(text) | Message::Notice(text) | Message::Warning(text) => text,
    };
    let texts: Vec<String> = stack.take_messages().into_iter().map(text).collect();
    texts.join("\n")
}

fn shown(stack: &ConfigStack) -> String {
    render(stack.diagnostics())
}

fn ask(stack: &ConfigStack, rule: &str) -> Option<f64> {
    ask_numbers(&stack.config().rules, rule, &[1.0])
}
