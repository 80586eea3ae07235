//! Works out what the window shows, and tells the driver what has changed.

use std::time::Duration;

use super::content::Content;
use super::mode::Mode;
use super::{Player, Request};
use crate::config::Severity;
use crate::frame::Frame;
use crate::guest::Fault;
use crate::input::{Command, Key};
use crate::mods::{Display, Ending};
use crate::shell::{Banner, Overlay, hints};
use crate::text::Message;

/// How long a warning that may have been meant stays in the window.
const MILD_WARNING_TIME: Duration = Duration::from_secs(10);

/// What the driver and the person have been told, so that they hear only of changes.
#[derive(Default)]
pub(super) struct Told {
    volume: Option<f32>,
    fault: Option<Fault>,
    diagnostics: usize,
    diagnostics_since: Duration,
}

impl Told {
    /// Whatever diagnostics there are now count as new.
    pub fn forget_diagnostics(&mut self) {
        self.diagnostics = 0;
    }
}

fn spell_lines(display: &Display) -> Vec<(String, String)> {
    let lines = display.lines.iter();
    lines
        .map(|(label, value)| (label.clone(), value.to_string()))
        .collect()
}

impl Player {
    /// The window's pixels.
    pub fn canvas(&self) -> &Frame {
        self.screen.canvas()
    }

    pub(super) fn update_window(&mut self) {
        self.draw_game();
        self.tell_of_fault();
        self.tell_of_volume();
        self.screen.set_scaling(self.content.config().scaling());
        let overlay = self.overlay();
        let timer = self.start_timer();
        if let Some(changed) = self.screen.compose(overlay) {
            self.stats.present.add(timer.elapsed());
            self.request(Request::Present(changed));
        }
        self.follow_fullscreen_setting();
        self.fit_window();
    }

    pub(super) fn draw_game(&mut self) {
        // On the way to its goal, a rewind passes ticks that nobody asked to see.
        let is_seeking = matches!(
            self.mode,
            Mode::Rewinding {
                has_arrived: false,
                ..
            }
        );
        if is_seeking {
            return;
        }
        let lines = self.round().display().map(spell_lines);
        self.screen.show_lines(lines.unwrap_or_default());
        if self.screen.is_stale() {
            let timer = self.start_timer();
            self.screen.draw(self.content.round_mut());
            self.stats.draw.add(timer.elapsed());
        }
    }

    fn tell_of_fault(&mut self) {
        if self.told.fault.as_ref() == self.round().fault() {
            return;
        }
        self.told.fault = self.round().fault().cloned();
        if let Some(fault) = &self.told.fault {
            let error = format!("error: after tick {}, {fault}", self.round().tick());
            self.say(Message::Log(error));
            self.silence();
        }
    }

    fn tell_of_volume(&mut self) {
        let volume = if self.is_muted {
            0.0
        } else {
            self.content.config().volume()
        };
        if self.told.volume != Some(volume) {
            self.told.volume = Some(volume);
            self.request(Request::SetVolume(volume));
        }
    }

    fn overlay(&mut self) -> Overlay {
        Overlay {
            banners: self.banners(),
            notices: self.notices.shown_at(self.now),
            status: self.status(),
            ending: self.ending().cloned(),
            countdown: self.countdown(),
            timeline: self.timeline(),
            stats: self.stats.lines(self.content.round_mut(), self.now),
            menu: self.menu_page(),
        }
    }

    fn ending(&self) -> Option<&Ending> {
        self.round().display()?.ending.as_ref()
    }

    /// All that is wrong at present.
    pub(super) fn problems(&self) -> Vec<Banner> {
        self.problems_down_to(Severity::MildWarning)
    }

    fn problems_down_to(&self, mildest: Severity) -> Vec<Banner> {
        let mut banners = Vec::new();
        if let Some(fault) = self.round().fault() {
            banners.push(Banner::Error(format!("error: {fault}")));
        }
        if let Some(error) = &self.sources.error {
            banners.push(Banner::Error(error.clone()));
        }
        for diagnostic in self.content.diagnostics() {
            match diagnostic.severity {
                Severity::Error => banners.push(Banner::Error(diagnostic.to_string())),
                Severity::MildWarning if mildest != Severity::MildWarning => {}
                _ => banners.push(Banner::Warning(diagnostic.to_string())),
            }
        }
        banners
    }

    fn banners(&mut self) -> Vec<Banner> {
        let count = self.content.diagnostics().len();
        if self.told.diagnostics != count {
            self.told.diagnostics = count;
            self.told.diagnostics_since = self.now;
        }
        if self.now < self.told.diagnostics_since + MILD_WARNING_TIME {
            self.problems()
        } else {
            self.problems_down_to(Severity::Warning)
        }
    }

    fn hints(&self, commands: &[(Command, &str)]) -> String {
        hints::of_commands(self.content.bindings(), &self.layout, commands)
    }

    /// The line at the bottom, which says what the host is doing.
    fn status(&self) -> Option<String> {
        let now = self.round().tick();
        let cancel = || self.hints(&[(Command::Menu, "cancel")]);
        Some(match &self.mode {
            Mode::Rewinding {
                rewind,
                has_arrived,
                ..
            } => {
                let goal = rewind.goal().min(self.round().journal().last_tick());
                if *has_arrived {
                    format!("<< {}", goal.clock())
                } else {
                    format!(
                        "<< {}   Catching up: {}%{}",
                        goal.clock(),
                        now.percent_of(goal),
                        cancel()
                    )
                }
            }
            Mode::CatchingUp { swap, .. } => {
                format!("Catching up: {}%{}", swap.percent(), cancel())
            }
            Mode::Loading { .. } => {
                format!(
                    "Compiling the game...{}",
                    self.hints(&[(Command::Menu, "quit")])
                )
            }
            _ if self.sources.is_building || self.sources.is_compiling => "Building...".into(),
            _ if self.content.has_ended() => self.status_at_end(),
            _ if self.countdown().is_some() => return None,
            _ if self.timeline().is_some() => return self.replay_status(),
            Mode::Paused => {
                let commands = [
                    (Command::Pause, "go on"),
                    (Command::Step, "step"),
                    (Command::Rewind, "rewind"),
                ];
                format!("Paused at {}.{}", now.clock(), self.hints(&commands))
            }
            _ => return None,
        })
    }

    fn status_at_end(&self) -> String {
        let rewind = self.hints(&[(Command::Rewind, "rewind")]);
        if let Content::Replay(viewer) = &self.content {
            let end = if viewer.is_complete() {
                "The end"
            } else {
                "The file is truncated here"
            };
            let again = self.hints(&[(Command::Restart, "watch again")]);
            return format!("{end}, at {}.{again}{rewind}", self.round().tick().clock());
        }
        // A mod's result speaks for itself, and its next round may be the next level.
        let (state, again) = match (self.round().fault(), self.ending()) {
            (Some(_), _) => ("Stopped.", "play again"),
            (None, Some(_)) => ("", "new round"),
            (None, None) => ("The round is over.", "play again"),
        };
        let again = match self.content.bindings().target(Key::ENTER) {
            None => hints::of_key(Key::ENTER.name(), again),
            Some(_) => self.hints(&[(Command::Restart, again)]),
        };
        format!("{state}{again}{rewind}")
    }
}
