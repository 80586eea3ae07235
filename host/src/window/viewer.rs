//! Shows a replay.

use anyhow::Result;

use super::BLANK;
use super::stage::{Request, Stage, hints};
use crate::playback::Playback;
use crate::session::Output;
use host_core::declaration::{Declaration, Overrides};
use host_core::input::{Bindings, Command};
use host_core::shell::menu::Subject;
use host_core::text::clock;

/// Says whether the game was sound when the window was closed.
pub fn view(name: &str, mut playback: Playback) -> Result<bool> {
    let first = playback.game(0);
    let Some((program, stage)) = super::compile_patiently(first, name)? else {
        return Ok(true);
    };
    playback.remember(0, program);
    let (mut number, mut round) = (0, playback.start(0)?);
    let mut stage = stage.map_or_else(
        || Stage::open(name, round.draw_with(|size, _| size).unwrap_or(BLANK), None),
        Ok,
    )?;
    let (bindings, overrides) = (
        Bindings::defaults(&Declaration::default()),
        Overrides::new(),
    );
    let subject = Subject {
        title: name,
        settings: &[],
        overrides: &overrides,
        bindings: &bindings,
        footer: "This is a replay.",
    };
    stage.toast(format!(
        "Replay.{}",
        hints(
            &bindings,
            &[
                (Command::Pause, "pause"),
                (Command::Step, "step"),
                (Command::Rewind, "rewind")
            ]
        )
    ));
    while stage.is_open() {
        let last = number + 1 == playback.rounds().len();
        let ended = last && round.tick() >= playback.length(number);
        let status = ended.then(|| {
            let end = if playback.is_complete() {
                "The end"
            } else {
                "The file is truncated here"
            };
            format!(
                "{end}, at {}.{}",
                clock(round.tick()),
                hints(
                    &bindings,
                    &[
                        (Command::Restart, "watch again"),
                        (Command::Rewind, "rewind")
                    ]
                )
            )
        });
        round
            .effects()
            .drain(..)
            .filter_map(Output::of)
            .for_each(|output| stage.put_out(output));
        stage.show(&mut round, &subject, Vec::new(), status)?;
        let mut due = stage.wait(false) * u64::from(stage.is_running());
        while let Some(request) = stage.next_request(&subject, ended) {
            match request {
                Request::Step => due += 1,
                Request::Restart => {
                    stage.begin_round();
                    (number, round, stage.stale) = (0, playback.start(0)?, true);
                }
                Request::Set(_) | Request::Cancel => {}
            }
        }
        if stage.is_rewinding() && round.tick() == 0 && number > 0 {
            number -= 1;
            round = playback.start(number)?;
            _ = round.seek(playback.length(number));
            stage.rewind_anew();
        }
        stage.rewind(&mut round, &bindings);
        // A fault stays in the round, and the stage shows it.
        for _ in 0..due {
            if round.tick() < playback.length(number) && round.fault().is_none() {
                _ = stage.stats.update.measure(|| round.advance());
                stage.stale = true;
            } else if number + 1 < playback.rounds().len() {
                number += 1;
                (round, stage.stale) = (playback.start(number)?, true);
                stage.toast(format!(
                    "round {} of {}",
                    number + 1,
                    playback.rounds().len()
                ));
            }
        }
    }
    Ok(round.fault().is_none())
}
