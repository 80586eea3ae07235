//! What playing a game and watching a replay have in common: the window, the pace, the speaker,
//! and the host's own keys.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::clock::Clock;
use super::keyboard::{Keyboard, Stroke};
use super::menu::{Choice, Menu, Subject};
use super::overlay::{Banner, Overlay};
use super::rewind::Rewind;
use super::stats::Stats;
use super::surface::Surface;
use crate::config::{Assignment, Bindings, Command, Target};
use crate::frame::{Frame, Region, Size};
use crate::key::Key;
use crate::message::{self, Message, one_line};
use crate::round::Round;
use crate::sandbox::Fault;
use crate::session::Output;
use crate::sound::Speaker;

/// A first window is no larger than this if the frame allows, and no smaller than the host's text needs.
const USUAL: Size = Size { width: 1000, height: 740 };
const SMALLEST: Size = Size { width: 480, height: 360 };
const LARGEST: Size = Size { width: 4096, height: 4096 };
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
    pub keyboard: Keyboard,
    pub stats: Stats,
    pub paused: bool,
    /// The driver is catching up, and no tick is played.
    pub busy: bool,
    pub volume: f32,
    /// The game has changed since it last drew.
    pub stale: bool,
    name: String,
    surface: Surface,
    scale: Option<usize>,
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
    /// The game's latest frame, the window's pixels, and what lies over them.
    frame: Frame,
    canvas: Frame,
    overlay: Overlay,
}

fn open_surface(name: &str, frame: Size, scale: Option<usize>) -> Result<Surface> {
    let size = match scale {
        Some(scale) => {
            frame
                .fit(Size {
                    width: (frame.width * scale).min(LARGEST.width),
                    height: (frame.height * scale).min(LARGEST.height),
                })
                .size
        }
        None => {
            let roomy = if frame.width <= USUAL.width && frame.height <= USUAL.height {
                USUAL
            } else {
                Size { width: 1600, height: 1000 }
            };
            let size = frame.fit(roomy).size;
            Size { width: size.width.max(SMALLEST.width), height: size.height.max(SMALLEST.height) }
        }
    };
    Surface::open(&format!("{} - Pixelhost", one_line(name, 60)), size)
}

/// What stands in for a game that has not drawn yet.
pub const BLANK: Size = Size { width: 320, height: 240 };

impl Stage {
    pub fn open(name: &str, frame: Size, scale: Option<usize>) -> Result<Self> {
        Ok(Self {
            keyboard: Keyboard::default(),
            stats: Stats::new(),
            paused: false,
            busy: false,
            volume: 1.0,
            stale: true,
            name: name.into(),
            surface: open_surface(name, frame, scale)?,
            scale,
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
            frame: Frame::black(frame),
            canvas: Frame::default(),
            overlay: Overlay::default(),
        })
    }

    /// minifb cannot resize a window, so another scale takes a new one.
    pub fn rescale(&mut self, scale: Option<usize>) -> Result<()> {
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.surface = open_surface(&self.name, self.frame.size, scale)?;
            (self.keyboard, self.canvas) = Default::default();
        }
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.surface.is_open() && !self.quit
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
                self.surface.poll();
            }
        }
        if self.paused && !self.busy && self.rewind.is_none() {
            std::thread::sleep(IDLE_POLL);
        }
        self.surface.poll();
        // A pause may end with this very poll, and its time is not owed.
        self.clock.due(Instant::now()).min(if self.is_running() { u64::MAX } else { 1 })
    }

    /// In frame pixels.
    pub fn pointer(&self) -> Option<(i32, i32)> {
        let ((x, y), fit) = (self.surface.pointer()?, self.frame.size.fit(self.surface.size()));
        let scale = self.frame.size.width as f32 / fit.size.width as f32;
        Some((((x - fit.left as f32) * scale).floor() as i32, ((y - fit.top as f32) * scale).floor() as i32))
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
            Output::Tone(tone) => self.speaker.iter().for_each(|speaker| speaker.mixer().play(tone)),
            Output::Message(Message::Log(_)) | Output::Diagnostic(_) => {}
        }
    }

    pub fn silence(&self) {
        self.speaker.iter().for_each(|speaker| speaker.mixer().silence());
    }

    /// Acts on the keys that have been pressed, and returns those that are the driver's business.
    pub fn read_keys(&mut self, subject: &Subject, ended: bool) -> Vec<Request> {
        let (mut requests, was_running) = (Vec::new(), self.is_running());
        for signal in self.surface.signals() {
            let Some(stroke) = self.keyboard.take(signal) else { continue };
            requests.extend(self.stroke(stroke, subject, ended));
        }
        if was_running && !self.is_running() {
            self.silence();
        }
        requests
    }

    fn stroke(&mut self, Stroke { key, is_repeat }: Stroke, subject: &Subject, ended: bool) -> Option<Request> {
        let restarts = (ended && key == Key::ENTER).then_some(Target::Host(Command::Restart));
        match (subject.bindings.target(key).or(restarts), &mut self.menu) {
            (Some(Target::Host(Command::Step)), None) if self.paused && !self.busy => return Some(Request::Step),
            (_, menu) if is_repeat && (menu.is_none() || key == Key::ENTER || key == Key::ESCAPE) => {}
            (Some(Target::Host(Command::Menu)), None) if self.busy => return Some(Request::Cancel),
            (Some(Target::Host(Command::Menu)), menu) if !is_repeat => {
                *menu = if menu.is_none() { Some(Menu::default()) } else { None }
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
                if self.paused {
                    self.keyboard.forget_presses();
                }
                self.paused = !self.paused;
            }
            Command::Rewind => self.rewind_tapped = true,
            Command::Stats => self.shows_stats = !self.shows_stats,
            Command::Mute => {
                self.muted = !self.muted;
                self.toast(if self.muted { "sound off" } else { "sound on" }.into());
            }
            Command::Screenshot => {
                let message =
                    self.screenshot().map_or_else(|why| Message::Warning(format!("{why:#}")), Message::Notice);
                self.put_out(Output::Message(message));
            }
            Command::Menu | Command::Step => {}
        }
        None
    }

    fn screenshot(&self) -> Result<String> {
        let name = (1..)
            .map(|n| format!("{}-{n}.png", self.name))
            .find(|name| std::fs::symlink_metadata(name).is_err())
            .unwrap_or_default();
        let png = self.frame.png()?;
        std::fs::File::create_new(&name)
            .and_then(|mut file| file.write_all(&png))
            .with_context(|| format!("cannot write {name}"))?;
        Ok(format!("saved {name}"))
    }

    /// Runs the round backwards while the key is held. Says whether it has just been let go.
    pub fn rewind(&mut self, round: &mut Round, bindings: &Bindings) -> bool {
        let held = std::mem::take(&mut self.rewind_tapped) || self.keyboard.holds(Command::Rewind, bindings);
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
        let time = message::clock(round.tick());
        if self.is_rewinding() {
            return Some(format!("<< {time}"));
        }
        self.paused.then(|| {
            format!(
                "Paused at {time}.{}",
                hints(bindings, &[(Command::Pause, "go on"), (Command::Step, "step"), (Command::Rewind, "rewind")])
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
            let frame = &mut self.frame;
            changed =
                self.stats.draw.measure(|| round.draw_with(|size, bytes| frame.take(size, bytes))).unwrap_or(None);
        }
        if self.reported.as_ref() != round.fault() {
            self.reported = round.fault().cloned();
            self.reported
                .iter()
                .for_each(|fault| message::print(&format!("error: after tick {}, {fault}", round.tick())));
            self.silence();
        }
        banners.splice(..0, round.fault().map(|fault| Banner { text: format!("error: {fault}"), is_error: true }));
        self.stats.refresh(round);
        self.toasts.retain(|toast| toast.1 > Instant::now());
        let overlay = Overlay {
            banners,
            toasts: self.toasts.iter().map(|toast| toast.0.clone()).collect(),
            status: status.filter(|_| !self.is_rewinding()).or_else(|| self.status(round, subject.bindings)),
            stats: if self.shows_stats { self.stats.lines.clone() } else { Vec::new() },
            menu: self.menu.as_ref().map(|menu| menu.page(subject)),
        };
        self.present(overlay, changed)?;
        // After the first frame, which should not wait for it.
        let speaker = self.speaker.get_or_insert_with(Speaker::open);
        speaker.mixer().volume = if self.muted { 0.0 } else { self.volume };
        if speaker.has_just_failed() {
            message::print("no sound device was found, so the game is silent");
        }
        Ok(())
    }

    /// Shows only a line of text, for when there is no round yet.
    pub fn show_waiting(&mut self, status: &str) -> Result<()> {
        self.wait(false);
        for signal in self.surface.signals() {
            self.quit |= self.keyboard.take(signal).is_some_and(|stroke| stroke.key == Key::ESCAPE);
        }
        self.present(Overlay { status: Some(status.into()), ..Overlay::default() }, None)
    }

    /// Presenting costs many times what a game does, so it is done only for what has changed.
    fn present(&mut self, overlay: Overlay, changed: Option<Region>) -> Result<()> {
        let size = self.surface.size();
        let all = self.surface.needs_repaint() || overlay != self.overlay || size != self.canvas.size;
        if size != self.canvas.size {
            self.canvas = Frame::black(size);
        }
        let Some(changed) = all.then(|| self.frame.whole()).or(changed) else { return Ok(()) };
        self.overlay = overlay;
        self.stats.present.measure(|| {
            self.frame.scale_into(&mut self.canvas);
            self.overlay.paint(&mut self.canvas);
            self.surface.present(&self.canvas, self.frame.scaled_region(changed, &self.canvas))
        })
    }
}

/// `   P: go on   Period: step`, for those of the commands that have a key.
pub fn hints(bindings: &Bindings, commands: &[(Command, &str)]) -> String {
    commands
        .iter()
        .filter_map(|&(command, what)| {
            Some(format!("   {}", format!("{}: {what}", bindings.key(command)?).replace(' ', "\u{A0}")))
        })
        .collect()
}
