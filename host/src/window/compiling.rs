//! Compiles modules on another thread, so that a window never freezes.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use host_core::frame::{Frame, Size};
use host_core::guest::{Fault, Program};
use host_core::input::Key;
use host_core::input::pad::{Button, Outcome, Pads};
use host_core::player::{Event, Request};
use host_core::shell::{BLANK_FRAME, Line, Overlay, Screen, hints, window_size};

use super::Window;
use super::scene::{Scene, title_of};
use crate::engine::THREAD_STACK_BYTES;
use crate::terminal;

/// A window's size should suit the game's first frame, so it waits this long for one.
const PATIENCE: Duration = Duration::from_millis(800);
/// A window that is open stands still for this long, which spares a flash between two scenes.
const PATIENCE_IN_WINDOW: Duration = Duration::from_millis(300);
const LOOK_INTERVAL: Duration = Duration::from_millis(20);

/// It yields a program, or whatever else is made with one.
pub struct Compilation<T = Arc<Program>>(Receiver<Result<T>>);

impl<T: Send + 'static> Compilation<T> {
    pub fn start(compile: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let failure_sender = sender.clone();
        let thread = thread::Builder::new().stack_size(THREAD_STACK_BYTES);
        if let Err(why) = thread.spawn(move || _ = sender.send(compile())) {
            let fault = Fault::of_machine(&format!("no thread can be started: {why}"));
            _ = failure_sender.send(Err(fault.into()));
        }
        Self(receiver)
    }

    /// The result, if it comes within this time.
    pub fn wait(&self, time: Duration) -> Option<Result<T>> {
        match self.0.recv_timeout(time) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(anyhow!("the compiler has failed"))),
        }
    }
}

/// `None` means that the player gave up waiting.
pub fn compile_patiently(
    window: &mut Window,
    name: &str,
    compile: impl FnOnce() -> Result<Arc<Program>> + Send + 'static,
) -> Result<Option<Arc<Program>>> {
    let compilation = Compilation::start(compile);
    let patience = if window.has_appeared() {
        PATIENCE_IN_WINDOW
    } else {
        PATIENCE
    };
    if let Some(program) = compilation.wait(patience) {
        return program.map(Some);
    }
    let mut waiting = Waiting {
        name,
        compilation,
        program: None,
        has_given_up: false,
        pads: Pads::default(),
        screen: Screen::default(),
        now: Duration::ZERO,
    };
    window.show(&mut waiting)?;
    if window.is_dismissed() {
        return Ok(None);
    }
    waiting.program.transpose()
}

struct Waiting<'a> {
    name: &'a str,
    compilation: Compilation,
    program: Option<Result<Arc<Program>>>,
    has_given_up: bool,
    pads: Pads,
    screen: Screen,
    now: Duration,
}

impl Scene for Waiting<'_> {
    fn title(&self) -> String {
        title_of(None, self.name)
    }

    fn name(&self) -> &str {
        self.name
    }

    fn window_size(&mut self, desktop: Option<Size>) -> Size {
        window_size(BLANK_FRAME, None, desktop)
    }

    fn canvas(&self) -> &Frame {
        self.screen.canvas()
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::KeyDown(Key::ESCAPE) => self.has_given_up = true,
            Event::Pad(event) => {
                if let Some(Outcome::Pressed(press)) = self.pads.handle(event) {
                    self.has_given_up |= press.button == Button::EAST;
                }
            }
            Event::Resized(size) => self.screen.resize(size),
            Event::Exposed => self.screen.expose(),
            Event::Message(message) => terminal::print_message(&message),
            _ => {}
        }
    }

    fn advance(&mut self, now: Duration) -> Vec<Request> {
        self.now = now;
        if !self.screen.has_window() {
            return Vec::new();
        }
        let cancel = hints::of_key(Key::ESCAPE.name(), "Cancel");
        let mut overlay = Overlay::default();
        overlay.bar.status = Some(Line::status("Compiling the game…").with([cancel]));
        let changed = self.screen.compose(overlay);
        changed.into_iter().map(Request::Present).collect()
    }

    fn wake_time(&self) -> Duration {
        self.now + LOOK_INTERVAL
    }

    fn wants_pointer(&self) -> bool {
        false
    }

    fn wants_clicks(&self) -> bool {
        false
    }

    fn is_closed(&self) -> bool {
        self.has_given_up || self.program.is_some()
    }

    fn take_in_news(&mut self) {
        self.program = self.compilation.wait(Duration::ZERO);
    }
}
