//! Whole configs, from their text to their values and diagnostics.

mod globals;
mod hints;
mod keys;
mod pads;
mod valid_lua;

use super::testing::{Game, ask_numbers, declaration, stopwatch};
use super::{Config, File, Layers, Loaded, load, render};

fn load_for(game: &Game, text: &str) -> Loaded {
    let layers = Layers {
        files: vec![File::required("test".into(), Ok(text.into()))],
        ..Layers::default()
    };
    load(game, &stopwatch(), &layers)
}

fn load_text(text: &str) -> Loaded {
    load_for(&Game(declaration(99)), text)
}

fn diagnostics(text: &str) -> String {
    render(&load_text(text).diagnostics)
}

/// A config that must load without a word.
#[track_caller]
fn config(text: &str) -> Config {
    let loaded = load_text(text);
    assert_eq!(render(&loaded.diagnostics), "", "{text}");
    loaded.config.unwrap()
}

#[track_caller]
fn assert_gives_width_9(text: &str) {
    let width = config(text).overrides.get("width").cloned();
    assert_eq!(width.and_then(|width| width.number()), Some(9.0), "{text}");
}
