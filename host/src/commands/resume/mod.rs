//! `--resume`: finds a kept round, and the config that it goes on under.
//!
//! That is the one it was played with. A flag that is given now replaces the round's own flag of
//! that kind, and a `--set` replaces the one for that name.

mod guessing;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use host_core::config::{ConfigStack, Layers};
use host_core::declaration::Overrides;
use host_core::format::replay::{Kinship, Setup};
use host_core::guest::Program;
use host_core::round::Journal;
use host_core::text::{quote, show_path};

use super::layers;
use crate::cli::ConfigFlags;
use crate::clock::SystemClock;
use crate::disk::{KeptRounds, read_replay};
use crate::game::Game;
use guessing::load_by_guessing;

pub struct Resumed {
    pub journal: Journal,
    /// Its file, if the resumed round may take the place of that.
    pub replaceable: Option<PathBuf>,
    /// Version 1 stored none.
    setup: Option<Setup>,
    /// When its file was last written, if that is known.
    written: Option<SystemTime>,
}

impl Resumed {
    /// The latest round is number 1. `None` if the only rounds of that name are another game's.
    pub fn find(game: &Game, program: &Program, number: NonZeroUsize) -> Result<Option<Self>> {
        let name = show_path(&game.name);
        let rounds = KeptRounds::of(&game.name)?;
        let kept = rounds.list(Some(&game.as_owner(program)));
        if kept.is_empty() {
            ensure!(
                !rounds.list(None).is_empty(),
                "no round of {name} has been kept yet. Play without `--resume` first"
            );
            return Ok(None);
        }
        let Some(file) = kept.get(number.get() - 1) else {
            bail!(
                "there is no round {number} to resume: {} of {name} are kept, and \
                 `host rounds GAME` lists them",
                kept.len()
            );
        };
        let mut replay = read_replay(&file.path)
            .context("cannot resume; `host rounds GAME` lists the earlier rounds")?;
        Ok(Some(Self {
            journal: replay.rounds.swap_remove(0).journal,
            replaceable: (file.kinship == Kinship::Certain).then(|| file.path.clone()),
            setup: replay.setup,
            written: modified(&file.path),
        }))
    }

    /// Adds the round's own flags to those given now, and loads the config.
    pub fn load_config(
        &self,
        game: &Game,
        program: &Arc<Program>,
        flags: &mut ConfigFlags,
        warnings: &mut Vec<String>,
    ) -> Result<ConfigStack> {
        match &self.setup {
            Some(setup) => load_with_setup(game, program, setup, flags, warnings),
            None => {
                let played_with = self
                    .journal
                    .config(self.journal.latest_config())
                    .overrides();
                let is_file_as_it_was = self.is_newer_than_own_config(game, flags);
                let stack =
                    load_by_guessing(game, program, &played_with, is_file_as_it_was, flags)?;
                warnings.extend(missing_rules(&played_with, &stack.config().overrides));
                Ok(stack)
            }
        }
    }

    /// Whether the game's own config is in use, and was last saved before the round was.
    fn is_newer_than_own_config(&self, game: &Game, flags: &ConfigFlags) -> bool {
        if flags.no_config || !flags.config.is_empty() {
            return false;
        }
        let saved = game.config_path().ok().and_then(|path| modified(&path));
        saved.is_some() && saved < self.written
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

/// A round holds what a function has answered, but not the function.
fn missing_rules(played_with: &Overrides, now: &Overrides) -> Vec<String> {
    let mut warnings = Vec::new();
    for (name, value) in played_with {
        if value.is_function() && !now.contains_key(name) {
            warnings.push(format!(
                "in this round {} was a function, which no config gives now. To keep it, resume \
                 again with the round's `--config` or `--set`",
                quote(name)
            ));
        }
    }
    warnings
}

/// The flags as a kept round stores them.
pub fn setup_of(flags: &ConfigFlags) -> Setup {
    let full_path = |path: &PathBuf| {
        let full = std::path::absolute(path).unwrap_or_else(|_| path.clone());
        full.to_string_lossy().into_owned()
    };
    Setup {
        configs: flags.config.iter().map(full_path).collect(),
        no_config: flags.no_config,
        presets: Vec::from_iter(flags.preset.clone()),
        sets: flags.set.clone(),
        changes: Vec::new(),
    }
}

fn left_out(flag: &str, value: &str) -> String {
    format!(
        "the round's {flag} {} no longer works, and is left out",
        quote(value)
    )
}

/// Loads a config only to look at it, so what it prints is dropped.
fn try_layers(program: &Arc<Program>, layers: Layers) -> Option<ConfigStack> {
    ConfigStack::load_leniently(
        program.clone(),
        SystemClock::start(),
        layers,
        &mut Vec::new(),
    )
    .ok()
}

fn load_with_setup(
    game: &Game,
    program: &Arc<Program>,
    setup: &Setup,
    flags: &mut ConfigFlags,
    warnings: &mut Vec<String>,
) -> Result<ConfigStack> {
    if flags.config.is_empty() && !flags.no_config {
        flags.config = setup.configs.iter().map(PathBuf::from).collect();
        flags.no_config = setup.no_config;
    }
    if flags.preset.is_none()
        && let Some(preset) = setup.presets.last()
    {
        match game.preset(preset) {
            Ok(_) => flags.preset = Some(preset.clone()),
            Err(_) => warnings.push(left_out("--preset", preset)),
        }
    }
    let mut layers = layers::read(game, flags)?;
    let new_flags = layers.flags.clone();
    let is_set_now = |name: &str| new_flags.iter().any(|flag| flag.name == name);

    let mut old_sets = setup.sets.clone();
    old_sets.retain(|text| layers::parse_set(text).is_ok_and(|old| !is_set_now(&old.name)));
    let with_old_sets = |old_sets: &[String]| {
        let mut all = layers.clone();
        all.flags.splice(
            ..0,
            old_sets
                .iter()
                .filter_map(|text| layers::parse_set(text).ok()),
        );
        all
    };
    // The round stores all of them again, since a later build may take what this one refuses.
    flags.set.splice(..0, old_sets.clone());
    // A flag that this build refuses must not stand between the player and the round.
    if !old_sets.is_empty() && try_layers(program, with_old_sets(&old_sets)).is_none() {
        for text in std::mem::take(&mut old_sets) {
            old_sets.push(text.clone());
            if try_layers(program, with_old_sets(&old_sets)).is_none() {
                old_sets.pop();
                warnings.push(left_out("--set", &text));
            }
        }
    }
    layers = with_old_sets(&old_sets);

    layers.changes = setup.changes.clone();
    layers.changes.retain(|change| !is_set_now(&change.path));
    layers::load_leniently(program, layers)
}
