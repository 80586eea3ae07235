//! From the config flags to a loaded config.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use host_core::config::{Assignment, ConfigStack, File, Layers};
use host_core::guest::Program;
use host_core::limits;

use crate::cli::ConfigFlags;
use crate::clock::SystemClock;
use crate::disk::files;
use crate::game::Game;
use crate::terminal;

pub fn parse_set(text: &str) -> Result<Assignment> {
    Assignment::parse(text, "--set").context("in `--set`")
}

/// Reads the files that the flags name.
pub fn read(game: &Game, flags: &ConfigFlags) -> Result<Layers> {
    let content = |path: &Path| files::read(path, limits::CONFIG_BYTES);
    let mut layers = Layers::default();
    for path in &flags.config {
        layers
            .files
            .push(File::required(path.clone(), content(path)));
    }
    if flags.config.is_empty()
        && !flags.no_config
        && let Ok(path) = game.config_path()
    {
        layers
            .files
            .push(File::optional(path.clone(), content(&path)));
    }
    if let Some(name) = &flags.preset {
        layers
            .files
            .push(File::built_in(format!("preset {name}"), game.preset(name)?));
    }
    for text in &flags.set {
        layers.flags.push(parse_set(text)?);
    }
    Ok(layers)
}

/// For a command with no window, where any error in the config ends it.
pub fn load(game: &Game, program: &Arc<Program>, flags: &ConfigFlags) -> Result<ConfigStack> {
    let mut printed = Vec::new();
    let stack = ConfigStack::load(
        program.clone(),
        SystemClock::start(),
        read(game, flags)?,
        &mut printed,
    );
    for message in &printed {
        terminal::print_message(message);
    }
    Ok(stack?)
}

/// For a window, which opens in spite of broken files.
pub fn load_leniently(program: &Arc<Program>, layers: Layers) -> Result<ConfigStack> {
    let mut printed = Vec::new();
    let stack =
        ConfigStack::load_leniently(program.clone(), SystemClock::start(), layers, &mut printed);
    for message in &printed {
        terminal::print_message(message);
    }
    Ok(stack?)
}
