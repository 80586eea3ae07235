//! A game being played: its config, its round, and the files that the round is written to. The
//! window and the script both drive this.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::config::{self, Assignment, Config, Diagnostic, Layers, Loaded, Severity};
use crate::limits;
use crate::message::Message;
use crate::round::{CatchUp, Journal, Outcome, Round, Tick};
use crate::sandbox::{Effect, Fault, Program};
use crate::storage::Archive;
use sdk::abi::save::Save;

/// A config with errors. Its text is the diagnostics, which say "error" themselves.
#[derive(Debug)]
pub struct InvalidConfig(pub Vec<Diagnostic>);

impl std::fmt::Display for InvalidConfig {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&config::render(&self.0))
    }
}

impl std::error::Error for InvalidConfig {}

/// What a session has for its driver.
pub enum Output {
    Message(Message),
    Diagnostic(Diagnostic),
    Tone(sdk::abi::Tone),
}

/// Another build or another round, catching up beside the one that is still in play.
pub struct Swap {
    pub catch_up: CatchUp,
    config: Config,
    /// The kept round that is being resumed.
    resumes: Option<PathBuf>,
}

pub struct Session {
    pub round: Round,
    pub config: Config,
    pub layers: Layers,
    /// All that is wrong with the config as it now stands.
    pub diagnostics: Vec<Diagnostic>,
    pub archive: Archive,
    save: Save,
    outputs: Vec<Output>,
    /// Set once the round has been told that its rules take no more new questions.
    answers_full: bool,
}

impl Session {
    /// `loaded` is what `config::load` made of the layers.
    pub fn new(
        program: Arc<Program>,
        layers: Layers,
        loaded: Loaded,
        seed: u64,
        mut archive: Archive,
    ) -> Result<Self> {
        let Some(config) = loaded.config else {
            loaded.printed.iter().for_each(Message::print);
            return Err(InvalidConfig(loaded.diagnostics).into());
        };
        let save = archive.load_save().unwrap_or_default();
        let round = begin(program, &config, seed, &save, &archive)?;
        let mut session = Self {
            round,
            config,
            layers,
            diagnostics: Vec::new(),
            archive,
            save,
            outputs: Vec::new(),
            answers_full: false,
        };
        session.announce(loaded.diagnostics, loaded.printed);
        Ok(session)
    }

    fn announce(&mut self, diagnostics: Vec<Diagnostic>, printed: Vec<Message>) {
        self.outputs
            .extend(printed.into_iter().map(Output::Message));
        self.outputs
            .extend(diagnostics.iter().cloned().map(Output::Diagnostic));
        self.diagnostics = diagnostics;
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
        self.outputs.extend(
            self.config
                .rules
                .take_printed()
                .into_iter()
                .map(Output::Message),
        );
        for fault in self.config.rules.take_faults() {
            self.diagnostics.push(fault.clone());
            self.outputs.push(Output::Diagnostic(fault));
        }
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
            &self.config,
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

    fn try_change(
        &self,
        assignment: &Assignment,
    ) -> Result<(Config, Vec<Diagnostic>), InvalidConfig> {
        let mut layers = self.layers.clone();
        layers.changes.push(assignment.clone());
        match config::load(&self.round.program, &layers) {
            Loaded {
                config: Some(config),
                diagnostics,
                ..
            } => Ok((config, diagnostics)),
            Loaded { diagnostics, .. } => Err(InvalidConfig(diagnostics)),
        }
    }

    /// Changes one setting, until a file changes it. Nothing changes if that is an error.
    pub fn set(&mut self, mut assignment: Assignment) -> Result<()> {
        let (mut config, mut diagnostics) = self.try_change(&assignment)?;
        // The change is kept as its result, so `speed=speed+1` is not added again at the next load.
        let result = config
            .given(&assignment.name)
            .filter(|value| !value.is_function())
            .map(ToString::to_string);
        if let Some(value) = result.clone().filter(|value| *value != assignment.value) {
            assignment.value = value;
            (config, diagnostics) = self.try_change(&assignment)?;
        }
        // A table that is merged into `keys` or `host` does not undo an earlier one.
        if result.is_some()
            || !["keys", "host"]
                .iter()
                .any(|group| assignment.name.starts_with(group))
        {
            self.layers
                .changes
                .retain(|old| old.name != assignment.name);
        }
        self.layers.changes.push(assignment);
        // The files are as they were, and so is what they have to say.
        let (old, new) = diagnostics
            .into_iter()
            .partition(|diagnostic| self.diagnostics.contains(diagnostic));
        let broken_files = self
            .diagnostics
            .iter()
            .filter(|old| old.severity == Severity::Error)
            .cloned()
            .collect::<Vec<_>>();
        self.announce(new, Vec::new());
        self.diagnostics
            .extend::<Vec<_>>(if broken_files.is_empty() {
                old
            } else {
                broken_files
            });
        self.adopt(config)
    }

    /// Takes the files as they are now. If they have errors, the last good ones stay in force.
    pub fn reload(&mut self, files: Vec<config::File>) -> Result<()> {
        let program = self.round.program.clone();
        let mut layers = Layers {
            files,
            ..self.layers.clone()
        };
        if !layers.changes.is_empty() {
            let plain = |layers: &Layers| {
                config::load(
                    &program,
                    &Layers {
                        changes: Vec::new(),
                        ..layers.clone()
                    },
                )
                .config
            };
            if let Some((old, new)) = plain(&self.layers).zip(plain(&layers)) {
                layers
                    .changes
                    .retain(|change| new.files_agree(&old, &change.name));
            }
        }
        let Loaded {
            config,
            diagnostics,
            printed,
        } = config::load(&program, &layers);
        self.announce(diagnostics, printed);
        let Some(config) = config else { return Ok(()) };
        self.layers = layers;
        self.adopt(config)
    }

    fn tell_of(&mut self, changes: Vec<String>) {
        if !changes.is_empty() {
            self.say(Message::Notice(changes.join(", ")));
        }
    }

    fn adopt(&mut self, config: Config) -> Result<()> {
        self.absorb();
        self.tell_of(config.changes_since(&self.config, &self.round.program.declaration));
        self.config = config;
        self.round
            .offer(self.config.overrides.clone(), self.config.rules.clone());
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
    /// build may have other settings; `files` are the ones on disk, good or not.
    pub fn rebuild(&mut self, program: Arc<Program>, files: Vec<config::File>) -> Result<Swap> {
        let layers = Layers {
            files,
            ..self.layers.clone()
        };
        let Loaded {
            config,
            diagnostics,
            ..
        } = config::load(&program, &layers);
        if config.is_some() {
            self.layers = layers;
        }
        let config = config.unwrap_or_else(|| self.config.adapted_to(&program.declaration));
        let catch_up = CatchUp::new(
            program,
            self.round.journal().clone(),
            config.rules.clone(),
            self.archive.wants_checkpoints(),
        )?;
        self.announce(diagnostics, Vec::new());
        Ok(Swap {
            catch_up,
            config,
            resumes: None,
        })
    }

    /// Starts to play a kept round into this build.
    pub fn resume(&self, journal: Journal, path: PathBuf) -> Result<Swap> {
        let catch_up = CatchUp::new(
            self.round.program.clone(),
            journal,
            self.config.rules.clone(),
            self.archive.wants_checkpoints(),
        )?;
        Ok(Swap {
            catch_up,
            config: self.config.clone(),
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
        (self.round, self.config) = (swap.catch_up.into_round(), swap.config);
        self.archive.round_replaced(&self.round, swap.resumes);
        self.config.rules.take_printed();
        let played_with = self
            .round
            .journal()
            .configs
            .last()
            .cloned()
            .unwrap_or_default();
        self.tell_of(config::changes(
            &self.round.program.declaration.settings,
            &played_with,
            &self.config.overrides,
        ));
        self.round
            .offer(self.config.overrides.clone(), self.config.rules.clone());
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
            Effect::Refusal { setting, reason } => {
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
            Self::Message(message) => message.print(),
            Self::Diagnostic(diagnostic) => crate::message::print(&diagnostic.to_string()),
            Self::Tone(_) => {}
        }
    }
}
