//! Compiles modules on another thread, so that a window never freezes.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use host_core::guest::{Fault, Program};
use host_core::input::Key;
use host_core::shell::{BLANK_FRAME, Overlay, Screen, window_size};

use super::Window;
use super::surface::Signal;
use crate::engine::THREAD_STACK_BYTES;
use crate::signals::StopSignal;

/// A window's size should suit the game's first frame, so it waits this long for one.
const PATIENCE: Duration = Duration::from_millis(800);
const LOOK_INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct Compilation(Receiver<Result<Arc<Program>>>);

impl Compilation {
    pub fn start(compile: impl FnOnce() -> Result<Arc<Program>> + Send + 'static) -> Self {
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
    pub fn wait(&self, time: Duration) -> Option<Result<Arc<Program>>> {
        match self.0.recv_timeout(time) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(anyhow!("the compiler has failed"))),
        }
    }
}

pub struct Compiled {
    pub program: Arc<Program>,
    /// The window that was opened meanwhile, if compiling was slow.
    pub window: Option<Window>,
}

/// `None` means that the player gave up waiting.
pub fn compile_patiently(
    name: &str,
    stop: &StopSignal,
    compile: impl FnOnce() -> Result<Arc<Program>> + Send + 'static,
) -> Result<Option<Compiled>> {
    let compilation = Compilation::start(compile);
    if let Some(program) = compilation.wait(PATIENCE) {
        return Ok(Some(Compiled {
            program: program?,
            window: None,
        }));
    }
    let mut window = Window::open(name, |desktop| window_size(BLANK_FRAME, None, desktop))?;
    let mut screen = Screen::default();
    while !stop.has_come() && show_waiting(&mut window, &mut screen)? {
        if let Some(program) = compilation.wait(LOOK_INTERVAL) {
            return Ok(Some(Compiled {
                program: program?,
                window: Some(window),
            }));
        }
    }
    Ok(None)
}

/// Says whether the player still wants to wait.
fn show_waiting(window: &mut Window, screen: &mut Screen) -> Result<bool> {
    let surface = &mut window.surface;
    surface.poll();
    while let Some(signal) = surface.next_signal() {
        if signal == Signal::Down(Key::ESCAPE) {
            return Ok(false);
        }
    }
    if surface.size() != screen.canvas().size {
        screen.resize(surface.size());
    }
    if surface.needs_repaint() {
        screen.expose();
    }
    let status = Some("Compiling the game...   Escape: quit".into());
    if let Some(changed) = screen.compose(Overlay {
        status,
        ..Overlay::default()
    }) {
        surface.present(screen.canvas(), changed)?;
    }
    Ok(surface.is_open())
}
