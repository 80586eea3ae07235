//! Drives a session from the keyboard and from files that change.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::sources::{News, Sources};
use super::stage::{Request, Stage, hints};
use crate::round::{Journal, Outcome};
use crate::session::{Session, Swap};
use crate::terminal;
use host_core::config::{self, Config, InvalidConfig, Severity};
use host_core::guest::Program;
use host_core::input::{Command, Target};
use host_core::shell::menu::Subject;
use host_core::shell::overlay::Banner;
use host_core::text::{Message, show_path};

/// A crash loses at most this much of the round.
const SYNC: Duration = Duration::from_millis(400);
/// The part of each tick that a catch-up may take, and the fuel between its looks at the clock.
const CATCH_UP: (Duration, u64) = (Duration::from_millis(14), 1_000_000);
/// How long a warning that may have been meant stays in the window.
const CAUTION: Duration = Duration::from_secs(10);

/// What `host dev` tells the window.
pub enum Build {
    Started,
    Succeeded,
    Failed(String),
}

pub struct Play {
    stage: Stage,
    session: Session,
    sources: Sources,
    builds: Option<Receiver<Build>>,
    building: bool,
    swap: Option<Swap>,
    /// Why the newest source or module is not the one in play.
    build_error: Option<String>,
    /// The number of diagnostics, and since when.
    diagnosed: (usize, Instant),
    synced: Instant,
    footer: String,
}

fn subject<'a>(
    program: &'a Program,
    config: &'a Config,
    sources: &'a Sources,
    footer: &'a str,
) -> Subject<'a> {
    let (settings, overrides) = (&program.declaration().settings, &config.overrides);
    Subject {
        title: &sources.game.name,
        settings,
        overrides,
        bindings: &config.bindings,
        footer,
    }
}

impl Play {
    pub fn new(
        mut stage: Stage,
        session: Session,
        sources: Sources,
        builds: Option<Receiver<Build>>,
    ) -> Self {
        let paths: Vec<_> = sources
            .files
            .iter()
            .filter_map(|file| std::path::absolute(file.path.as_ref()?).ok())
            .collect();
        let paths: Vec<_> = paths.iter().map(show_path).collect();
        let footer = if paths.is_empty() {
            "No config file is in use.".into()
        } else {
            format!("Config: {}", paths.join(", "))
        };
        let bindings = &session.stack.config().bindings;
        let first_player = bindings.0.iter().filter(|b| {
            matches!(b.target, Target::Game(id) if id.player == 0) && !b.keys.is_empty()
        });
        let actions: String = first_player
            .take(8)
            .map(|b| {
                format!("{}: {}", b.spell_keys().replace(' ', ""), b.label()).replace(' ', "\u{A0}")
                    + "   "
            })
            .collect();
        stage.toast(
            actions
                + hints(
                    bindings,
                    &[
                        (Command::Rewind, "rewind"),
                        (Command::Menu, "menu, all keys"),
                    ],
                )
                .trim_start(),
        );
        let now = Instant::now();
        Self {
            stage,
            session,
            sources,
            builds,
            building: false,
            swap: None,
            build_error: None,
            diagnosed: (0, now),
            synced: now,
            footer,
        }
    }

    pub fn resume(&mut self, journal: Journal, path: PathBuf) -> Result<()> {
        self.swap = Some(self.session.resume(journal, path)?);
        self.stage.paused = true;
        Ok(())
    }

    /// Returns when the window is closed, and says whether the game was sound then.
    pub fn run(mut self) -> Result<bool> {
        let played = self.play();
        if self.stage.is_rewinding() {
            _ = self.session.round.settle();
        }
        let closed = self.session.close();
        self.session
            .outputs()
            .iter()
            .for_each(|output| output.print());
        played
            .and(closed)
            .map(|()| self.session.round.fault().is_none())
    }

    fn play(&mut self) -> Result<()> {
        while self.stage.is_open() {
            self.catch_up();
            self.show()?;
            let due = self
                .stage
                .wait(self.session.round.program.declaration().pointer);
            self.read_news();
            self.read_keys();
            if self.stage.rewind(
                &mut self.session.round,
                &self.session.stack.config().bindings,
            ) {
                _ = self.session.round.settle();
            }
            let deadline = Instant::now() + CATCH_UP.0;
            // A game that is too slow for real time must not make the window slower still.
            for _ in (0..due).take_while(|&tick| tick == 0 || Instant::now() < deadline) {
                if self.stage.is_running() {
                    self.tick();
                }
            }
            if self.synced.elapsed() >= SYNC && self.swap.is_none() {
                self.synced = Instant::now();
                self.attempt(Session::sync);
            }
        }
        Ok(())
    }

    /// Whatever goes wrong around a round, the round goes on.
    fn attempt(&mut self, action: impl FnOnce(&mut Session) -> Result<()>) {
        let Err(why) = action(&mut self.session) else {
            return;
        };
        let text = why
            .downcast_ref()
            .and_then(|InvalidConfig(faults)| faults.first())
            .map(|fault| fault.message.clone());
        self.session
            .say(Message::Warning(text.unwrap_or_else(|| format!("{why:#}"))));
    }

    fn tick(&mut self) {
        let (round, stage) = (&mut self.session.round, &mut self.stage);
        let pointer = stage
            .display
            .pointer()
            .filter(|_| round.program.declaration().pointer);
        let input = stage
            .keyboard
            .input(&self.session.stack.config().bindings, pointer);
        // A fault stays in the round, and the stage shows it.
        stage.stale |= stage.stats.update.measure(|| round.step(&input)).is_ok();
    }

    fn next_request(&mut self) -> Option<Request> {
        let round = &self.session.round;
        let config = self.session.stack.config();
        let ended = round.over().is_some() || round.fault().is_some();
        self.stage.next_request(
            &subject(&round.program, config, &self.sources, &self.footer),
            ended,
        )
    }

    fn read_keys(&mut self) {
        while let Some(request) = self.next_request() {
            self.stage.stale = true;
            match request {
                Request::Step => self.tick(),
                Request::Cancel => {
                    (self.swap, self.stage.busy, self.stage.paused) = (None, false, true);
                    self.session
                        .say(Message::Notice("catching up was cancelled".into()));
                }
                _ if self.swap.is_some() => {}
                Request::Set(assignment) => self.attempt(|session| session.set(assignment)),
                Request::Restart => {
                    self.stage.begin_round();
                    self.attempt(Session::restart);
                }
            }
        }
    }

    fn read_news(&mut self) {
        for build in self.builds.iter().flat_map(Receiver::try_iter) {
            self.building = matches!(build, Build::Started);
            match build {
                Build::Started => {}
                Build::Succeeded => self.build_error = None,
                Build::Failed(errors) => self.build_error = Some(errors),
            }
        }
        while let Some(news) = self.swap.is_none().then(|| self.sources.news()).flatten() {
            self.stage.stale = true;
            match news {
                News::Config => {
                    self.diagnosed.1 = Instant::now();
                    let files = self.sources.files.clone();
                    self.attempt(|session| session.reload(files));
                }
                News::Module(program) => {
                    self.attempt(Session::sync);
                    let swap = program.and_then(|program| self.session.rebuild(program));
                    self.build_error = swap
                        .as_ref()
                        .err()
                        .map(|why| format!("error: {why:#}\n  = note: the old build plays on"));
                    self.build_error
                        .iter()
                        .for_each(|error| terminal::print(error));
                    (self.stage.busy, self.swap) = (swap.is_ok(), swap.ok());
                }
            }
        }
    }

    fn catch_up(&mut self) {
        let Some(mut swap) = self.swap.take() else {
            return;
        };
        let (start, mut outcome) = (Instant::now(), None);
        while outcome.is_none() && start.elapsed() < CATCH_UP.0 {
            outcome = swap.catch_up.run(CATCH_UP.1);
        }
        self.stage.busy = outcome.is_none();
        self.stage.silence();
        let Some(outcome) = outcome else {
            self.swap = Some(swap);
            return;
        };
        let old = self.session.round.program.declaration().clone();
        self.session.finish_swap(swap, &outcome);
        // A press that waited is kept, unless its number may mean another action now.
        if !old
            .action_ids()
            .eq(self.session.round.program.declaration().action_ids())
        {
            self.stage.keyboard.forget_presses();
        }
        self.stage.paused |= outcome != Outcome::Complete;
        self.stage.stale = true;
    }

    fn status(&self) -> Option<String> {
        let (bindings, round) = (&self.session.stack.config().bindings, &self.session.round);
        if let Some(swap) = &self.swap {
            return Some(format!(
                "Catching up: {}%{}",
                swap.catch_up.percent(),
                hints(bindings, &[(Command::Menu, "cancel")])
            ));
        } else if self.building || self.sources.is_compiling() {
            return Some("Building...".into());
        }
        let state = round
            .fault()
            .map(|_| "Stopped.")
            .or(round.over().map(|_| "The round is over."))?;
        let enter = bindings
            .target(host_core::input::Key::ENTER)
            .is_none()
            .then(|| "   Enter:\u{A0}play again".into());
        let again = enter.unwrap_or_else(|| hints(bindings, &[(Command::Restart, "play again")]));
        Some(format!(
            "{state}{again}{}",
            hints(bindings, &[(Command::Rewind, "rewind")])
        ))
    }

    fn show(&mut self) -> Result<()> {
        self.session
            .outputs()
            .into_iter()
            .for_each(|output| self.stage.put_out(output));
        self.stage.volume = self.session.stack.config().volume();
        self.stage
            .display
            .rescale(self.session.stack.config().scale())?;
        if self.diagnosed.0 != self.session.stack.diagnostics().len() {
            self.diagnosed = (self.session.stack.diagnostics().len(), Instant::now());
        }
        let current = |diagnostic: &&config::Diagnostic| {
            diagnostic.severity > Severity::Caution || self.diagnosed.1.elapsed() < CAUTION
        };
        let diagnostics = self.session.stack.diagnostics().iter().filter(current);
        let diagnostics = diagnostics.map(|diagnostic| Banner {
            text: diagnostic.to_string(),
            is_error: diagnostic.severity == Severity::Error,
        });
        let banners = self
            .build_error
            .iter()
            .map(|text| Banner {
                text: text.clone(),
                is_error: true,
            })
            .chain(diagnostics)
            .collect();
        let (status, program) = (self.status(), self.session.round.program.clone());
        let subject = subject(
            &program,
            self.session.stack.config(),
            &self.sources,
            &self.footer,
        );
        self.stage
            .show(&mut self.session.round, &subject, banners, status)
    }
}
