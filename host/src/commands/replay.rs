//! `host replay`

use std::path::Path;

use anyhow::{Context, Result};

use super::{Verdict, gif, print_report};
use crate::game::Game;
use crate::playback::Playback;
use crate::round::{Round, Tick};
use crate::storage::replay::Replay;
use crate::terminal;
use crate::window;
use host_core::text::{Message, show_path};

/// Between two checkpoints only a second build can tell the very tick.
fn first_difference(
    playback: &Playback,
    number: usize,
    round: &mut Round,
    agreed: Tick,
    differs: Tick,
) -> Option<Tick> {
    let mut original = playback.start_original(number)?;
    let state = |round: &mut Round, tick| round.seek(tick).and_then(|()| round.checkpoint()).ok();
    (agreed..=differs).find(|&tick| state(round, tick) != state(&mut original, tick))
}

/// Plays a round to its end, and returns how it first differs from the recording, if it does.
fn verify_round(playback: &Playback, number: usize, round: &mut Round) -> Result<Option<String>> {
    let (recorded, mut agreed) = (&playback.rounds()[number], 0);
    let checkpoints = recorded
        .journal
        .checkpoints
        .iter()
        .filter(|checkpoint| checkpoint.tick <= playback.length(number));
    for (checkpoint, is_end) in checkpoints
        .map(|checkpoint| (checkpoint, false))
        .chain(recorded.end.iter().map(|end| (end, true)))
    {
        if is_end {
            playback.seek_end(number, round)
        } else {
            round.seek(checkpoint.tick)
        }?;
        if round.checkpoint()? != *checkpoint {
            return Ok(Some(
                match first_difference(playback, number, round, agreed, checkpoint.tick) {
                    Some(tick) => format!("first differs at tick {tick}"),
                    None => format!(
                        "first differs at tick {}; the checkpoint before it, at tick {agreed}, agrees",
                        checkpoint.tick
                    ),
                },
            ));
        }
        agreed = checkpoint.tick;
    }
    playback.seek_end(number, round)?;
    Ok(None)
}

fn verify(playback: &mut Playback) -> Result<Verdict> {
    let count = playback.rounds().len();
    for number in 0..count {
        let mut round = playback.start(number)?;
        let verified = verify_round(playback, number, &mut round);
        if let Some(difference) = verified
            .with_context(|| format!("in round {}, after tick {}", number + 1, round.tick()))?
        {
            terminal::print(&format!(
                "error: round {} of the replay {difference}",
                number + 1
            ));
            return Ok(Verdict::Failed);
        }
        if number + 1 == count {
            print_report(&mut round)?;
        }
    }
    Ok(Verdict::Passed)
}

pub fn replay(
    file: &Path,
    verifies: bool,
    gif: Option<&Path>,
    game: Option<&Path>,
) -> Result<Verdict> {
    let mut playback = Playback::new(Replay::open(file)?, game.map(Game::open).transpose()?);
    if !playback.is_complete() {
        let rounds = playback.rounds().len();
        let cut = format!("tick {} of round {rounds}", playback.length(rounds - 1));
        let warning = format!(
            "{} is truncated; it plays up to the cut, at {cut}",
            show_path(file)
        );
        terminal::print_message(&Message::Warning(warning));
    }
    if verifies && verify(&mut playback)? == Verdict::Failed {
        return Ok(Verdict::Failed);
    }
    match gif {
        Some(output) => gif::write(&mut playback, output).map(|()| Verdict::Passed),
        None if verifies => Ok(Verdict::Passed),
        None => window::view(
            &file.file_stem().unwrap_or_default().to_string_lossy(),
            playback,
        )
        .map(Verdict::of),
    }
}
