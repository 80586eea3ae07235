//! One module for each command, and what they share: the config flags, reports and exit statuses.

pub mod build;
pub mod check;
pub mod config;
pub mod dev;
mod gif;
pub mod new;
pub mod overview;
pub mod play;
pub mod replay;
pub mod run;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::cli::ConfigFlags;
use crate::clock::SystemClock;
use crate::game::Game;
use crate::round::Round;
use crate::terminal;
use host_core::config::{Assignment, ConfigStack, File, InvalidConfig, Layers};
use host_core::guest::{Fault, Program};
use host_core::text::is_control;

/// Whether a command that could do its work liked what it found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    Failed,
}

impl Verdict {
    fn of(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

/// Reports an error. The status is 1 if the game is to blame, and 2 if the input is.
pub fn exit(result: Result<Verdict>) -> ExitCode {
    let why = match result {
        Ok(verdict) => return u8::from(verdict == Verdict::Failed).into(),
        Err(why) => why,
    };
    terminal::print(&if why.is::<InvalidConfig>() {
        why.root_cause().to_string()
    } else {
        format!("error: {why:#}")
    });
    if why.downcast_ref().is_some_and(Fault::is_caused_by_game) {
        1
    } else {
        2
    }
    .into()
}

fn layers(game: &Game, flags: &ConfigFlags) -> Result<Layers> {
    let read = |path: &Path| crate::disk::files::read(path, host_core::limits::CONFIG_BYTES);
    let mut files: Vec<File> = flags
        .config
        .iter()
        .map(|path| File::required(path.clone(), read(path)))
        .collect();
    if files.is_empty() && !flags.no_config {
        files.extend(
            game.config_path()
                .ok()
                .map(|path| File::optional(path.clone(), read(&path))),
        );
    }
    if let Some(name) = &flags.preset {
        files.push(File::built_in(format!("preset {name}"), game.preset(name)?));
    }
    let flags = flags
        .set
        .iter()
        .map(|text| Assignment::parse(text, "--set").context("in `--set`"))
        .collect::<Result<_>>()?;
    Ok(Layers {
        files,
        flags,
        changes: Vec::new(),
    })
}

fn load_config(program: Arc<Program>, layers: Layers) -> Result<ConfigStack> {
    let mut printed = Vec::new();
    let stack = ConfigStack::load(program, SystemClock::start(), layers, &mut printed);
    printed.iter().for_each(terminal::print_message);
    Ok(stack?)
}

/// Writes to standard output, at once.
fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
        .context("cannot write to standard output")
}

fn game_report(round: &mut Round) -> Result<serde_json::Value, Fault> {
    serde_json::from_slice(&round.report()?)
        .map_err(|why| Fault::of_game(format!("the game's report is not JSON: {why}")))
}

fn print_report(round: &mut Round) -> Result<()> {
    let (tick, frame, game) = (round.tick(), round.draw()?.hash(), game_report(round)?);
    let mut line = format!("{{\"tick\": {tick}, \"frame\": \"{frame:016x}\", \"game\": ");
    // JSON may leave some control characters as they are, and a terminal would act on them.
    for c in game.to_string().chars() {
        if is_control(c) {
            line += &format!("\\u{:04x}", c as u32)
        } else {
            line.push(c)
        }
    }
    print(&(line + "}\n"))
}
