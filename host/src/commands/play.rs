//! `host GAME`

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use anyhow::{Context, Result};

use super::Verdict;
use crate::cli::PlayFlags;
use crate::clock::SystemClock;
use crate::game::Game;
use crate::round::Journal;
use crate::session::Session;
use crate::storage::recorder::Recorder;
use crate::storage::replay::Replay;
use crate::storage::{Archive, kept_rounds};
use crate::terminal;
use crate::window::{self, BLANK, Build, Play, Sources, Stage};
use host_core::config::ConfigStack;
use host_core::text::show_path;

fn kept_round(game: &str, number: NonZeroUsize) -> Result<(Journal, PathBuf)> {
    let paths = kept_rounds::list(game)?;
    let game = show_path(game);
    let path = paths.get(number.get() - 1).with_context(|| match paths.len() {
        0 => format!("no round of {game} has been kept yet. Play without `--resume` first"),
        count => format!(
            "there is no round {number} to resume: {count} of {game} are kept, and `host rounds GAME` lists them"
        ),
    })?;
    let mut replay =
        Replay::open(path).context("cannot resume; `host rounds GAME` lists the earlier rounds")?;
    Ok((replay.rounds.swap_remove(0).journal, path.clone()))
}

pub fn play(game: &Path, flags: PlayFlags, builds: Option<Receiver<Build>>) -> Result<Verdict> {
    let game = Game::open(game)?;
    let layers = super::layers(&game, &flags.config)?;
    let resumed = flags
        .resume
        .map(|number| kept_round(&game.name, number))
        .transpose()?;
    let Some((program, stage)) = window::compile_patiently(game.clone(), &game.name)? else {
        return Ok(Verdict::Passed);
    };
    let files = layers.files.clone();
    let mut printed = Vec::new();
    let stack =
        ConfigStack::load_leniently(program.clone(), SystemClock::start(), layers, &mut printed);
    printed.iter().for_each(terminal::print_message);
    let seed = flags
        .config
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(0));
    let mut session = Session::new(program, stack?, seed, Archive::keeping(&game.name))?;
    let size = session.round.draw_with(|size, _| size).unwrap_or(BLANK);
    let stage = stage.map_or_else(
        || Stage::open(&game.name, size, session.stack.config().scale()),
        Ok,
    )?;
    // Only now, so that a launch that fails does not replace an older replay.
    session.archive.record = flags.record.as_deref().map(Recorder::create).transpose()?;
    let mut play = Play::new(stage, session, Sources::new(game, files), builds);
    if let Some((journal, path)) = resumed {
        play.resume(journal, path)?;
    }
    play.run().map(Verdict::of)
}
