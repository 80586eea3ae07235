//! What playing a game and watching a replay have in common: the window, the pace, the speaker,
//! and the host's own keys.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::clock::Clock;
use super::display::Display;
use super::keyboard::{Keyboard, Stroke};
use super::rewind::Rewind;
use super::stats::Stats;
use crate::round::Round;
use crate::session::Output;
use crate::speaker::Speaker;
use crate::terminal;
use host_core::config::Assignment;
use host_core::frame::Size;
use host_core::guest::Fault;
use host_core::input::Key;
use host_core::input::{Bindings, Command, Target};
use host_core::shell::menu::{Choice, Menu, Subject};
use host_core::shell::overlay::{Banner, Overlay};
use host_core::text::{self, Message};

/// A paused game looks at its keys less often, since even that costs a share of a core.
const IDLE_POLL: Duration = Duration::from_millis(17);
/// Mouse buttons can only be polled, so for a game with a pointer that is done between ticks too.
const POINTER_POLL: Duration = Duration::from_millis(2);

/// What the keys ask of the driver.
pub enum Request {
    Restart,
    Step,
    Set(Assignment),
    /// Escape, or whatever opens the menu, while the driver is busy.
    Cancel,
}

pub struct Stage {
    pub display: Display,
    pub keyboard: Keyboard,
    pub stats: Stats,
    pub paused: bool,
    /// The driver is catching up, and no tick is played.
    pub busy: bool,
    pub volume: f32,
    /// The game has changed since it last drew.
    pub stale: bool,
    clock: Clock,
    speaker: Option<Speaker>,
    menu: Option<Menu>,
    rewind: Option<Rewind>,
    rewind_tapped: bool,
    muted: bool,
    shows_stats: bool,
    quit: bool,
    toasts: Vec<(String, Instant)>,
    reported: Option<Fault>,
}

impl Stage {
    pub fn open(name: &str, frame: Size, scale: Option<usize>) -> Result<Self> {
        Ok(Self {
            keyboard: Keyboard::default(),
            stats: Stats::new(),
            paused: false,
            busy: false,
            volume: 1.0,
            stale: true,
            display: Display::open(name, frame, scale)?,
            clock: Clock::new(Instant::now()),
            speaker: None,
            menu: None,
            rewind: None,
            rewind_tapped: false,
            muted: false,
            shows_stats: false,
            quit: false,
            toasts: Vec::new(),
            reported: None,
        })
    }

    pub fn is_open(&self) -> bool {
        self.display.surface.is_open() && !self.quit
    }

    /// Whether time passes for the game.
    pub fn is_running(&self) -> bool {
        !(self.paused || self.busy || self.menu.is_some() || self.rewind.is_some())
    }

    pub fn is_rewinding(&self) -> bool {
        self.rewind.is_some()
    }

    /// Sleeps until the next tick, and returns how many are due.
    pub fn wait(&mut self, has_pointer: bool) -> u64 {
        while let Some(left) = self.clock.deadline().checked_duration_since(Instant::now()) {
            let early = has_pointer && self.is_running() && left > POINTER_POLL;
            std::thread::sleep(if early { POINTER_POLL } else { left });
            if early {
                self.display.surface.poll();
            }
        }
        if self.paused && !self.busy && self.rewind.is_none() {
            std::thread::sleep(IDLE_POLL);
        }
        self.display.surface.poll();
        // A pause may end with this very poll, and its time is not owed.
        self.clock
            .due(Instant::now())
            .min(if self.is_running() { u64::MAX } else { 1 })
    }

    pub fn toast(&mut self, text: String) {
        let time = Duration::from_millis(2500 + 30 * text.len().min(150) as u64);
        self.toasts.retain(|toast| toast.0 != text);
        self.toasts.drain(..self.toasts.len().saturating_sub(2));
        self.toasts.push((text, Instant::now() + time));
    }

    /// Prints it, and shows or plays it as well.
    pub fn put_out(&mut self, output: Output) {
        output.print();
        match output {
            Output::Message(Message::Notice(text) | Message::Warning(text)) => self.toast(text),
            Output::Tone(tone) => self
                .speaker
                .iter()
                .for_each(|speaker| speaker.mixer().play(tone)),
            Output::Message(Message::Log(_)) => {}
        }
    }

    /// Clears away what is left of the last round.
    pub fn begin_round(&mut self) {
        self.silence();
        self.keyboard.forget_presses();
        self.toasts.clear();
        self.paused = false;
    }

    pub fn silence(&self) {
        self.speaker
            .iter()
            .for_each(|speaker| speaker.mixer().silence());
    }

    /// Acts on the keys that have been pressed, up to the first that is the driver's business. What
    /// the keys after it mean depends on what the driver then does.
    pub fn next_request(&mut self, subject: &Subject, ended: bool) -> Option<Request> {
        while let Some(signal) = self.display.surface.next_signal() {
            let request = self
                .keyboard
                .take(signal)
                .and_then(|stroke| self.stroke(stroke, subject, ended));
            if !self.is_running() {
                self.silence();
            }
            if request.is_some() {
                return request;
            }
        }
        None
    }

    fn stroke(
        &mut self,
        Stroke { key, is_repeat }: Stroke,
        subject: &Subject,
        ended: bool,
    ) -> Option<Request> {
        let restarts = (ended && key == Key::ENTER).then_some(Target::Host(Command::Restart));
        match (subject.bindings.target(key).or(restarts), &mut self.menu) {
            (Some(Target::Host(Command::Step)), None) if self.paused && !self.busy => {
                return Some(Request::Step);
            }
            (_, menu)
                if is_repeat && (menu.is_none() || key == Key::ENTER || key == Key::ESCAPE) => {}
            (Some(Target::Host(Command::Menu)), None) if self.busy => return Some(Request::Cancel),
            (Some(Target::Host(Command::Menu)), menu) if !is_repeat => {
                *menu = if menu.is_none() {
                    Some(Menu::default())
                } else {
                    None
                }
            }
            (_, Some(menu)) => match menu.press(key, subject)? {
                Choice::Set(assignment) => return Some(Request::Set(assignment)),
                Choice::Quit => self.quit = true,
                Choice::Close => self.menu = None,
                Choice::Restart => {
                    self.menu = None;
                    return Some(Request::Restart);
                }
            },
            (Some(Target::Game(action)), _) => self.keyboard.press(action),
            (Some(Target::Host(command)), _) => return self.obey(command),
            (None, _) => {}
        }
        None
    }

    fn obey(&mut self, command: Command) -> Option<Request> {
        match command {
            Command::Restart => return Some(Request::Restart),
            Command::Pause => {
                self.paused = !self.paused;
                self.keyboard.set_paused(self.paused);
            }
            Command::Rewind => self.rewind_tapped = true,
            Command::Stats => self.shows_stats = !self.shows_stats,
            Command::Mute => {
                self.muted = !self.muted;
                self.toast(if self.muted { "sound off" } else { "sound on" }.into());
            }
            Command::Screenshot => {
                let message = self
                    .display
                    .screenshot()
                    .map_or_else(|why| Message::Warning(format!("{why:#}")), Message::Notice);
                self.put_out(Output::Message(message));
            }
            Command::Menu | Command::Step => {}
        }
        None
    }

    /// Runs the round backwards while the key is held. Says whether it has just been let go.
    pub fn rewind(&mut self, round: &mut Round, bindings: &Bindings) -> bool {
        let held = std::mem::take(&mut self.rewind_tapped)
            || self.keyboard.holds(Command::Rewind, bindings);
        if !held || self.busy || self.menu.is_some() {
            return self.rewind.take().is_some();
        }
        self.silence();
        self.keyboard.forget_presses();
        let rewind = self.rewind.get_or_insert_with(|| Rewind::new(round));
        self.stats.update.measure(|| rewind.step(round));
        self.stale = true;
        false
    }

    /// For a driver that has changed rounds while the key is held.
    pub fn rewind_anew(&mut self) {
        self.rewind = None;
    }

    /// What the host is doing, unless the driver has something to say.
    fn status(&self, round: &Round, bindings: &Bindings) -> Option<String> {
        let time = text::clock(round.tick());
        if self.is_rewinding() {
            return Some(format!("<< {time}"));
        }
        self.paused.then(|| {
            format!(
                "Paused at {time}.{}",
                hints(
                    bindings,
                    &[
                        (Command::Pause, "go on"),
                        (Command::Step, "step"),
                        (Command::Rewind, "rewind")
                    ]
                )
            )
        })
    }

    pub fn show(
        &mut self,
        round: &mut Round,
        subject: &Subject,
        mut banners: Vec<Banner>,
        status: Option<String>,
    ) -> Result<()> {
        let mut changed = None;
        if std::mem::take(&mut self.stale) {
            let frame = &mut self.display.frame;
            changed = self
                .stats
                .draw
                .measure(|| round.draw_with(|size, bytes| frame.take(size, bytes)))
                .unwrap_or(None);
        }
        if self.reported.as_ref() != round.fault() {
            self.reported = round.fault().cloned();
            self.reported.iter().for_each(|fault| {
                terminal::print(&format!("error: after tick {}, {fault}", round.tick()))
            });
            self.silence();
        }
        banners.splice(
            ..0,
            round.fault().map(|fault| Banner {
                text: format!("error: {fault}"),
                is_error: true,
            }),
        );
        self.stats.refresh(round);
        self.toasts.retain(|toast| toast.1 > Instant::now());
        let overlay = Overlay {
            banners,
            toasts: self.toasts.iter().map(|toast| toast.0.clone()).collect(),
            status: status
                .filter(|_| !self.is_rewinding())
                .or_else(|| self.status(round, subject.bindings)),
            stats: if self.shows_stats {
                self.stats.lines.clone()
            } else {
                Vec::new()
            },
            menu: self.menu.as_ref().map(|menu| menu.page(subject)),
        };
        self.display
            .present(overlay, changed, &mut self.stats.present)?;
        // After the first frame, which should not wait for it.
        let speaker = self.speaker.get_or_insert_with(Speaker::open);
        speaker.mixer().volume = if self.muted { 0.0 } else { self.volume };
        if speaker.has_just_failed() {
            terminal::print("no sound device was found, so the game is silent");
        }
        Ok(())
    }

    /// Shows only a line of text, for when there is no round yet.
    pub fn show_waiting(&mut self, status: &str) -> Result<()> {
        self.wait(false);
        while let Some(signal) = self.display.surface.next_signal() {
            self.quit |= self
                .keyboard
                .take(signal)
                .is_some_and(|stroke| stroke.key == Key::ESCAPE);
        }
        self.display.present(
            Overlay {
                status: Some(status.into()),
                ..Overlay::default()
            },
            None,
            &mut self.stats.present,
        )
    }
}

/// `   P: go on   Period: step`, for those of the commands that have a key.
pub fn hints(bindings: &Bindings, commands: &[(Command, &str)]) -> String {
    commands
        .iter()
        .filter_map(|&(command, what)| {
            Some(format!(
                "   {}",
                format!("{}: {what}", bindings.key(command)?).replace(' ', "\u{A0}")
            ))
        })
        .collect()
}
