//! Connects the player to a window, a speaker and the disk.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use host_core::frame::{Frame, Size};
use host_core::player::{Event, Player, Request};
use host_core::text::{Message, one_line, show_path};

use super::Sources;
use super::clips::Clips;
use super::compiling::Compilation;
use super::surface::{Signal, Surface};
use crate::disk::Archive;
use crate::signals::StopSignal;
use crate::speaker::Speaker;
use crate::{game, pads, terminal};

/// minifb can only poll mouse buttons, so while one is bound that is done between ticks too.
const CLICK_INTERVAL: Duration = Duration::from_millis(2);
const LONGEST_NAME_IN_TITLE: usize = 60;
const NO_FULLSCREEN: &str = "full screen needs X11; maximize the window, and the game fills it";

/// What a game in play has and a replay has not.
pub struct GameFiles {
    pub sources: Sources,
    pub archive: Archive,
}

pub struct Window {
    pub(super) surface: Surface,
    name: String,
}

impl Window {
    /// `size_for` gets the room that the monitor has for a window, if that is known.
    pub fn open(name: &str, size_for: impl FnOnce(Option<Size>) -> Size) -> Result<Self> {
        let title = format!("{} - Pixelhost", one_line(name, LONGEST_NAME_IN_TITLE));
        Ok(Self {
            surface: Surface::open(&title, size_for)?,
            name: name.into(),
        })
    }

    /// Returns when the player has closed, and its files are complete.
    pub fn run(
        self,
        player: &mut Player,
        files: Option<GameFiles>,
        stop: &StopSignal,
    ) -> Result<()> {
        // The window may have been open, and have heard of the layout, before there was a player.
        player.handle(Event::LayoutChanged(self.surface.layout().clone()));
        let mut driver = Driver {
            window: self,
            player,
            files,
            speaker: None,
            volume: 0.0,
            pads: None,
            compilation: None,
            clips: Clips::default(),
            start: Instant::now(),
        };
        let played = driver.play(stop);
        // Whatever went wrong, the round is still worth keeping.
        driver.player.handle(Event::Quit);
        let finished = driver.advance();
        if let Some(message) = driver.clips.finish() {
            terminal::print_message(&message);
        }
        let closed = driver.files.map_or(Ok(()), |files| files.archive.close());
        played.and(finished).and(closed)
    }
}

struct Driver<'a> {
    window: Window,
    player: &'a mut Player,
    files: Option<GameFiles>,
    /// It is opened after the first frame, which should not wait for it.
    speaker: Option<Speaker>,
    volume: f32,
    /// These too are opened after the first frame.
    pads: Option<Box<dyn pads::Source>>,
    /// For a replay's round that has another module.
    compilation: Option<Compilation>,
    clips: Clips,
    start: Instant,
}

impl Driver<'_> {
    fn play(&mut self, stop: &StopSignal) -> Result<()> {
        loop {
            // These come first, while the player has no write to the save that the disk has not.
            self.pass_file_events_on();
            self.pass_window_events_on();
            self.pass_pad_events_on();
            if stop.has_come() || !self.window.surface.is_open() {
                return Ok(());
            }
            self.advance()?;
            if self.player.is_closed() {
                return Ok(());
            }
            self.tend_speaker();
            self.pads.get_or_insert_with(pads::open);
            self.sleep();
        }
    }

    fn pass_file_events_on(&mut self) {
        let mut events = Vec::new();
        if let Some(files) = &mut self.files {
            events.extend(files.archive.take_events());
            events.extend(files.sources.take_events());
        }
        if let Some(compilation) = &self.compilation
            && let Some(program) = compilation.wait(Duration::ZERO)
        {
            self.compilation = None;
            events.push(Event::Compiled(program));
        }
        events.extend(self.clips.take_news().map(Event::Message));
        for event in events {
            self.player.handle(event);
        }
    }

    fn pass_window_events_on(&mut self) {
        let surface = &mut self.window.surface;
        surface.poll();
        self.player.handle(Event::Placed(surface.placement()));
        if surface.size() != self.player.canvas().size {
            self.player.handle(Event::Resized(surface.size()));
        }
        if surface.needs_repaint() {
            self.player.handle(Event::Exposed);
        }
        while let Some(signal) = surface.next_signal() {
            self.player.handle(match signal {
                Signal::Down(key) => Event::KeyDown(key),
                Signal::DownInLayer { key, name } => Event::KeyDownInLayer { key, name },
                Signal::Layout(layout) => Event::LayoutChanged(layout),
                Signal::PointerAt { x, y } => Event::PointerMoved { x, y },
                Signal::Wheel(notches) => Event::Wheel(notches),
                Signal::Up(key) => Event::KeyUp(key),
                Signal::FocusLost => Event::FocusLost,
                Signal::FocusGained => Event::FocusGained,
            });
        }
        // Asking may take a round trip to the display.
        if self.player.wants_pointer()
            && let Some((x, y)) = surface.pointer()
        {
            self.player.handle(Event::PointerMoved { x, y });
        }
    }

    fn pass_pad_events_on(&mut self) {
        let Some(pads) = &mut self.pads else {
            return;
        };
        for event in pads.take_events() {
            self.player.handle(Event::Pad(event));
        }
    }

    /// Every request is carried out, even after one has failed.
    fn advance(&mut self) -> Result<()> {
        let mut result = Ok(());
        for request in self.player.advance(self.start.elapsed()) {
            let done = self.carry_out(request);
            result = result.and(done);
        }
        if let Some(files) = &mut self.files {
            files.archive.flush_if_due();
        }
        result
    }

    fn carry_out(&mut self, request: Request) -> Result<()> {
        let archive = self.files.as_mut().map(|files| &mut files.archive);
        match (request, &self.speaker, archive) {
            (Request::Present(changed), ..) => {
                let start = Instant::now();
                self.window.surface.present(self.player.canvas(), changed)?;
                self.player.handle(Event::Presented(start.elapsed()));
            }
            (Request::SetFullscreen(is_on), ..) => {
                if !self.window.surface.ask_for_fullscreen(is_on) && is_on {
                    let notice = Message::Notice(NO_FULLSCREEN.into());
                    self.player.handle(Event::Message(notice));
                }
            }
            (Request::ResizeWindow(size), ..) => {
                if !self.window.surface.ask_for_size(size) {
                    self.replace_window(size)?;
                }
            }
            (Request::PlayTone(tone), Some(speaker), _) => speaker.mixer().play(tone),
            (Request::Silence, Some(speaker), _) => speaker.mixer().silence(),
            (Request::PlayTone(_) | Request::Silence, None, _) => {}
            (Request::SetVolume(volume), ..) => self.volume = volume,
            (Request::Print(message), ..) => terminal::print_message(&message),
            (Request::SaveScreenshot(frame), ..) => {
                let message = match save_screenshot(&self.window.name, &frame) {
                    Ok(file) => Message::Notice(format!("saved {}", show_path(file))),
                    Err(why) => Message::Warning(format!("{why:#}")),
                };
                self.player.handle(Event::Message(message));
            }
            (Request::SaveClip(clip), ..) => {
                let message = self.clips.begin(clip, free_name(&self.window.name, "gif"));
                self.player.handle(Event::Message(message));
            }
            (Request::MergeSave(write), _, Some(archive)) => archive.merge_save(write),
            (Request::AppendToReplay(bytes), _, Some(archive)) => archive.append_to_replay(&bytes),
            (Request::StopReplay(why), _, Some(archive)) => archive.stop_replay(&why),
            (Request::KeepRound(step), _, Some(archive)) => archive.keep_round(step),
            // A replay asks for none of these.
            (
                Request::MergeSave(_)
                | Request::AppendToReplay(_)
                | Request::StopReplay(_)
                | Request::KeepRound(_),
                _,
                None,
            ) => {}
            (Request::Compile(source), ..) => {
                self.compilation = Some(Compilation::start(|| game::compile_recorded(source)));
            }
            (Request::Fail(why), ..) => return Err(why),
        }
        Ok(())
    }

    /// minifb cannot resize a window, so another size takes a new one.
    fn replace_window(&mut self, size: Size) -> Result<()> {
        self.window = Window::open(&self.window.name, |_| size)?;
        self.window.surface.lose_focus();
        let size = self.window.surface.size();
        self.player.handle(Event::Resized(size));
        Ok(())
    }

    fn tend_speaker(&mut self) {
        let speaker = self.speaker.get_or_insert_with(Speaker::open);
        speaker.mixer().volume = self.volume;
        if speaker.has_just_failed() {
            terminal::print("no sound device was found, so the game is silent");
        }
    }

    fn sleep(&mut self) {
        let wake_time = self.player.wake_time();
        while let Some(left) = wake_time.checked_sub(self.start.elapsed()) {
            if !self.player.wants_clicks() || left <= CLICK_INTERVAL {
                return std::thread::sleep(left);
            }
            std::thread::sleep(CLICK_INTERVAL);
            self.window.surface.poll();
        }
    }
}

/// `NAME-1.png`, or the next that is free.
fn free_name(name: &str, extension: &str) -> String {
    let mut files = (1..).map(|number| format!("{name}-{number}.{extension}"));
    let free = files.find(|file| std::fs::symlink_metadata(file).is_err());
    free.unwrap_or_default()
}

/// Returns the file's name.
fn save_screenshot(name: &str, frame: &Frame) -> Result<String> {
    let file = free_name(name, "png");
    let png = frame.png()?;
    let write = || File::create_new(&file)?.write_all(&png);
    write().with_context(|| format!("cannot write {}", show_path(&file)))?;
    Ok(file)
}
