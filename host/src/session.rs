//! A game being played: its config, its round, and the files that the round is written to. The
//! window and the script both drive this.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::round::{CatchUp, Journal, Outcome, Round, Tick};
use crate::storage::Archive;
use crate::terminal;
use host_core::config::{self, Assignment, Config, ConfigStack};
use host_core::guest::{Effect, Fault, Program};
use host_core::limits;
use host_core::text::Message;
use sdk::abi::save::Save;

/// What a session has for its driver.
pub enum Output {
    Message(Message),
    Tone(sdk::abi::Tone),
}

/// Another build or another round, catching up beside the one that is still in play.
pub struct Swap {
    pub catch_up: CatchUp,
    stack: Option<ConfigStack>,
    /// The kept round that is being resumed.
    resumes: Option<PathBuf>,
}

pub struct Session {
    pub round: Round,
    pub stack: ConfigStack,
    pub archive: Archive,
    save: Save,
    outputs: Vec<Output>,
    /// Set once the round has been told that its rules take no more new questions.
    answers_full: bool,
}

impl Session {
    pub fn new(
        program: Arc<Program>,
        stack: ConfigStack,
        seed: u64,
        mut archive: Archive,
    ) -> Result<Self> {
        let save = archive.load_save().unwrap_or_default();
        let warning = program
            .warning()
            .map(|text| Output::Message(Message::Warning(text.into())));
        let round = begin(program, stack.config(), seed, &save, &archive)?;
        Ok(Self {
            round,
            stack,
            archive,
            save,
            outputs: Vec::from_iter(warning),
            answers_full: false,
        })
    }

    pub fn say(&mut self, message: Message) {
        self.outputs.push(Output::Message(message));
    }

    /// Carries out the game's writes, and returns the rest of what has happened.
    pub fn outputs(&mut self) -> Vec<Output> {
        self.absorb();
        self.outputs
            .extend(self.archive.messages().map(Output::Message));
        std::mem::take(&mut self.outputs)
    }

    fn absorb(&mut self) {
        for effect in self.round.effects().drain(..) {
            if let Effect::Save(write) = &effect {
                self.save.apply(write);
                self.archive.write_save(write.clone());
            }
            self.outputs.extend(Output::of(effect));
        }
        self.outputs
            .extend(self.stack.take_messages().into_iter().map(Output::Message));
        let full = self.round.journal().answers.borrow().len() >= limits::RULE_ANSWERS;
        if !std::mem::replace(&mut self.answers_full, full) && full {
            let limit = limits::RULE_ANSWERS;
            self.say(Message::Warning(format!(
                "this round has the limit of {limit} answers from Lua; the game's defaults answer from here on"
            )));
        }
    }

    /// Starts a new round, with a seed that follows from the last.
    pub fn restart(&mut self) -> Result<()> {
        self.begin_again(sdk::Rng::new(self.round.journal().seed).bits())
    }

    fn begin_again(&mut self, seed: u64) -> Result<()> {
        self.absorb();
        let ended = self.archive.end_round(&mut self.round);
        if let Some(save) = self.archive.load_save() {
            self.save = save;
        }
        self.round = begin(
            self.round.program.clone(),
            self.stack.config(),
            seed,
            &self.save,
            &self.archive,
        )?;
        ended
    }

    /// Goes back to a tick and cuts the journal there. The config in force stays in force.
    pub fn rewind_to(&mut self, tick: Tick) -> Result<(), Fault> {
        self.round.seek(tick)?;
        self.round.settle()
    }

    /// Changes one setting, until a file changes it. Nothing changes if that is an error.
    pub fn set(&mut self, assignment: Assignment) -> Result<()> {
        self.absorb();
        self.stack.set(assignment)?;
        self.adopt()
    }

    /// Takes the files as they are now. If they have errors, the last good ones stay in force.
    pub fn reload(&mut self, files: Vec<config::File>) -> Result<()> {
        self.absorb();
        if self.stack.reload(files) {
            self.adopt()
        } else {
            Ok(())
        }
    }

    fn tell_of(&mut self, changes: Vec<String>) {
        if !changes.is_empty() {
            self.say(Message::Notice(changes.join(", ")));
        }
    }

    fn adopt(&mut self) -> Result<()> {
        self.round.offer(
            self.stack.config().overrides.clone(),
            self.stack.config().rules.clone(),
        );
        if self.round.fault().is_none() && !self.round.is_at_end() {
            // The rest of the journal is kept until play goes on.
            return Ok(());
        }
        if self.round.fault().is_some()
            && self.round.seek(self.round.tick()).is_err()
            && self.round.journal().ticks() == 0
        {
            // The game could not even start with the old config.
            return self.begin_again(self.round.journal().seed);
        }
        // A fault stays in the round, where the driver finds it.
        _ = self.round.settle();
        Ok(())
    }

    /// Starts to play this round's journal into another build. The config is read again, since the
    /// build may have other settings.
    pub fn rebuild(&mut self, program: Arc<Program>) -> Result<Swap> {
        let stack = self.stack.for_build(program.clone());
        let rules = stack.config().rules.clone();
        let catch_up = CatchUp::new(
            program,
            self.round.journal().clone(),
            rules,
            self.archive.wants_checkpoints(),
        )?;
        Ok(Swap {
            catch_up,
            stack: Some(stack),
            resumes: None,
        })
    }

    /// Starts to play a kept round into this build.
    pub fn resume(&self, journal: Journal, path: PathBuf) -> Result<Swap> {
        let catch_up = CatchUp::new(
            self.round.program.clone(),
            journal,
            self.stack.config().rules.clone(),
            self.archive.wants_checkpoints(),
        )?;
        Ok(Swap {
            catch_up,
            stack: None,
            resumes: Some(path),
        })
    }

    /// Puts the round that has caught up in play.
    pub fn finish_swap(&mut self, swap: Swap, outcome: &Outcome) {
        self.absorb();
        let what = if swap.resumes.is_some() {
            "the round is resumed"
        } else {
            "the new build has taken over"
        };
        self.round = swap.catch_up.into_round();
        if let Some(stack) = swap.stack {
            self.stack = stack;
        }
        self.archive.round_replaced(&self.round, swap.resumes);
        self.stack.config().rules.take_printed();
        let played_with = self
            .round
            .journal()
            .configs
            .last()
            .cloned()
            .unwrap_or_default();
        self.tell_of(config::changes(
            &self.round.program.declaration().settings,
            &played_with,
            &self.stack.config().overrides,
        ));
        self.round.offer(
            self.stack.config().overrides.clone(),
            self.stack.config().rules.clone(),
        );
        let now = self.round.tick();
        match outcome {
            Outcome::Complete => {
                _ = self.round.settle();
                self.say(Message::Notice(format!("{what} at tick {now}")));
            }
            Outcome::EndedSooner(tick) => self.say(Message::Warning(format!(
                "in this build the round is over at tick {tick}, so it stops at tick {now}"
            ))),
            Outcome::Faulted(tick, fault) => self.say(Message::Warning(format!(
                "this build fails at tick {tick}, so the round stops at tick {now}: {fault}"
            ))),
        }
    }

    /// Brings the files up to date with the round.
    pub fn sync(&mut self) -> Result<()> {
        self.archive.sync(&self.round)
    }

    /// Completes the files. What is still to be said stays in `outputs`.
    pub fn close(&mut self) -> Result<()> {
        self.absorb();
        self.archive.close(&mut self.round)
    }
}

fn begin(
    program: Arc<Program>,
    config: &Config,
    seed: u64,
    save: &Save,
    archive: &Archive,
) -> Result<Round> {
    let journal = Journal::new(seed, save.clone(), vec![config.overrides.clone()]);
    let mut round = Round::start(program, journal, Some(config.rules.clone()))?;
    round.checkpoint_interval = if archive.wants_checkpoints() {
        Round::CHECKPOINT_INTERVAL
    } else {
        0
    };
    Ok(round)
}

impl Output {
    /// What a person is to see or hear of an effect.
    pub fn of(effect: Effect) -> Option<Self> {
        Some(match effect {
            Effect::Tone(tone) => Self::Tone(tone),
            Effect::Log(line) => Self::Message(Message::Log(line)),
            Effect::Notice(line) => Self::Message(Message::Notice(line)),
            Effect::Rejection(host_core::declaration::Rejection { setting, reason }) => {
                let reason = if reason.is_empty() {
                    reason
                } else {
                    format!(": {reason}")
                };
                Self::Message(Message::Notice(format!(
                    "`{setting}` applies from the next round{reason}"
                )))
            }
            Effect::Save(_) => return None,
        })
    }

    /// Writes it to standard error, if it is text.
    pub fn print(&self) {
        match self {
            Self::Message(message) => terminal::print_message(message),

            Self::Tone(_) => {}
        }
    }
}
