//! `host replay`

mod gif;
mod play_on;
mod verify;

use std::path::Path;

use anyhow::Result;
use host_core::format::replay::Replay;
use host_core::player::{Player, Viewer};
use host_core::text::{Message, show_path};

use self::play_on::Origin;
use super::{Verdict, layers};
use crate::builds::Builds;
use crate::cli::GifFlags;
use crate::clock::SystemClock;
use crate::disk::read_replay;
use crate::game::{self, Game};
use crate::terminal;
use crate::window::{self, Captures, Playing, Window};

/// `other` is a game that plays in place of the recorded builds.
pub fn replay(
    file: &Path,
    verifies: bool,
    gif: &GifFlags,
    other: Option<&Path>,
) -> Result<Verdict> {
    let replay = read_replay(file)?;
    let other = other.map(Game::open).transpose()?;
    warn_if_truncated(file, &replay);
    if !verifies && gif.gif.is_none() {
        return watch(file, replay, other);
    }
    let mut builds = Builds::new(other.map(|game| game.compile()).transpose()?);
    if verifies && verify::verify(&replay, &mut builds)? == Verdict::Failed {
        return Ok(Verdict::Failed);
    }
    if let Some(output) = &gif.gif {
        gif::write(&replay, &mut builds, output, gif)?;
    }
    Ok(Verdict::Passed)
}

fn warn_if_truncated(file: &Path, replay: &Replay) {
    if !replay.is_complete
        && let Some(last) = replay.rounds.last()
    {
        terminal::print_message(&Message::Warning(format!(
            "{} is truncated; it plays up to the cut, at tick {} of round {}",
            show_path(file),
            last.last_tick(),
            replay.rounds.len()
        )));
    }
}

fn watch(file: &Path, replay: Replay, other: Option<Game>) -> Result<Verdict> {
    let name = &*file.file_stem().unwrap_or_default().to_string_lossy();
    let origin = Origin::of(file, &replay, other.clone());
    let mut window = Window::new(Captures::InCurrentFolder)?;
    let first = replay.rounds[0].source.clone();
    let compile = move || match other {
        Some(other) => other.compile(),
        None => game::compile_recorded(first),
    };
    let Some(program) = window::compile_patiently(&mut window, name, compile)? else {
        return Ok(Verdict::Passed);
    };
    let (stack, choices) = layers::host_alone()?;
    let viewer = Viewer::new(replay, program, stack)?;
    let player = Player::watching(viewer, name.into(), SystemClock::start());
    let mut playing = Playing::new(name, player, choices, None);
    window.show(&mut playing)?;
    match playing.player.take_over() {
        Some((program, journal)) => origin.play_on(&mut window, &program, journal),
        None => Verdict::of_closed(&playing.player),
    }
}
