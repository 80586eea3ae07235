//! `host run`

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};

use super::{Verdict, print_report};
use crate::cli::ConfigFlags;
use crate::disk::files;
use crate::game::Game;
use crate::round::{Input, Tick};
use crate::script::{Parser, Step};
use crate::session::{Output, Session};
use crate::storage::Archive;
use crate::storage::recorder::Recorder;
use host_core::config::{InvalidConfig, Place};
use host_core::limits;
use host_core::text::{Lines, show_path};

/// Ticks between writes to the replay, and between looks at what the config has printed.
const SYNC_TICKS: Tick = 120;

/// Drives a session by a script's lines.
pub struct Runner {
    pub session: Session,
    parser: Parser,
    pointer: Option<(i32, i32)>,
    unsynced: Tick,
    /// Gets all that the session has to say.
    listener: fn(&Output),
}

impl Runner {
    pub fn new(session: Session, listener: fn(&Output)) -> Self {
        Self {
            parser: Parser::new(session.round.program.declaration()),
            session,
            pointer: None,
            unsynced: 0,
            listener,
        }
    }

    fn pass_outputs_on(&mut self) {
        self.session.outputs().iter().for_each(self.listener);
    }

    fn run_ticks(&mut self, ticks: Tick, input: &Input) -> Result<()> {
        for _ in 0..ticks {
            self.session
                .round
                .step(input)
                .with_context(|| format!("after tick {}", self.session.round.tick()))?;
            self.unsynced += 1;
            if self.unsynced == SYNC_TICKS
                || self.session.round.effects().len() > limits::LOG_LINES as usize
            {
                self.unsynced = 0;
                self.pass_outputs_on();
                self.session.sync()?;
            }
        }
        Ok(())
    }

    pub fn line(&mut self, line: &str) -> Result<()> {
        let (Some(step), session) = (self.parser.parse(line)?, &mut self.session) else {
            return Ok(());
        };
        match step {
            Step::Run { ticks, held } => self.run_ticks(
                ticks,
                &Input {
                    presses: Vec::new(),
                    held,
                    pointer: self.pointer,
                },
            )?,
            Step::Pointer(x, y) => self.pointer = Some((x, y)),
            Step::Set(assignment) => session.set(assignment)?,
            Step::Rewind(ticks) => session.rewind_to(session.round.tick().saturating_sub(ticks))?,
            Step::Restart => session.restart()?,
            Step::Shot(path) => files::write(&path, &session.round.draw()?.png()?)?,
            Step::Report => print_report(&mut session.round)?,
            Step::Load(path) => {
                let mut swap = session.rebuild(Game::open(&path)?.compile()?)?;
                let outcome = swap.catch_up.finish();
                session.finish_swap(swap, &outcome);
                self.parser = Parser::new(session.round.program.declaration());
            }
        }
        self.pass_outputs_on();
        Ok(self.session.round.health()?)
    }

    fn script(&mut self, name: &str, script: impl BufRead) -> Result<()> {
        self.pass_outputs_on();
        self.session.round.health()?;
        for (number, line) in (1..).zip(Lines::new(script, limits::SCRIPT_LINE_BYTES)) {
            let line = line.with_context(|| format!("{name}:{number}"))?;
            self.line(&line).map_err(|mut why| {
                // The `set` that a fault points at is this line.
                let faults = why
                    .downcast_mut()
                    .into_iter()
                    .flat_map(|InvalidConfig(faults)| faults);
                for place in faults
                    .filter_map(|fault| fault.place.as_mut())
                    .filter(|place| place.source == "set")
                {
                    *place = Place {
                        source: name.into(),
                        line: Some(number),
                        text: line.clone(),
                    };
                }
                why.context(format!("{name}:{number}"))
            })?;
        }
        Ok(())
    }
}

pub fn run(
    game: &Path,
    script: &Path,
    record: Option<&Path>,
    flags: &ConfigFlags,
) -> Result<Verdict> {
    let game = Game::open(game)?;
    let (name, reader): (String, Box<dyn BufRead>) = if script == Path::new("-") {
        ("standard input".into(), Box::new(io::stdin().lock()))
    } else {
        let file = File::open(script)
            .with_context(|| format!("cannot read the script {}", show_path(script)))?;
        (show_path(script), Box::new(BufReader::new(file)))
    };
    let (program, layers) = (game.compile()?, super::layers(&game, flags)?);
    let stack = super::load_config(program.clone(), layers)?;
    let archive = Archive::recording(record.map(Recorder::create).transpose()?);
    let mut runner = Runner::new(
        Session::new(program, stack, flags.seed.unwrap_or(0), archive)?,
        Output::print,
    );
    let played = runner.script(&name, reader);
    let closed = runner.session.close();
    runner.pass_outputs_on();
    played.and(closed).map(|()| Verdict::Passed)
}
