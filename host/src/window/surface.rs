//! The window itself: pixels out, keys and the pointer in. minifb appears here only.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, Window, WindowOptions};

#[cfg(target_os = "linux")]
use super::x11::Patcher;
use host_core::frame::{Frame, Region, Size};
use host_core::input::Key;

/// minifb does not tell when a window was uncovered and needs its pixels again.
const REPAINT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// Auto-repeat sends this again and again.
    Down(Key),
    Up(Key),
    /// No `Up` will come for the keys that are down.
    FocusLost,
}

/// Polling would miss a tap between two polls. The callback sees them all.
#[derive(Clone, Default)]
struct Queue(Rc<RefCell<VecDeque<Signal>>>);

impl InputCallback for Queue {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let key = Key::parse(&format!("{key:?}"));
        self.0
            .borrow_mut()
            .extend(key.map(if down { Signal::Down } else { Signal::Up }));
    }
}

pub struct Surface {
    window: Window,
    queue: Queue,
    active: bool,
    buttons: [bool; 3],
    presented: Instant,
    #[cfg(target_os = "linux")]
    patcher: Option<Patcher>,
}

impl Surface {
    pub fn open(title: &str, size: Size) -> Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = Window::new(title, size.width, size.height, options).map_err(|why| {
            let why = if let minifb::Error::WindowCreate(why) = why { why } else { why.to_string() };
            anyhow!("cannot open a window: {why}\n  = help: is there a display? `host run` plays without one")
        })?;
        let queue = Queue::default();
        window.set_input_callback(Box::new(queue.clone()));
        // minifb's own pacing drifts.
        window.set_target_fps(0);
        // This is a round trip, after which another connection can find the window.
        window.update();
        Ok(Self {
            #[cfg(target_os = "linux")]
            patcher: Patcher::new(&window).ok(),
            window,
            queue,
            active: false,
            buttons: [false; 3],
            presented: Instant::now(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        Size {
            width: width.max(1),
            height: height.max(1),
        }
    }

    /// In window pixels.
    pub fn pointer(&self) -> Option<(f32, f32)> {
        self.window.get_mouse_pos(MouseMode::Pass)
    }

    pub fn poll(&mut self) {
        self.window.update();
        self.notice_state();
    }

    /// Whether the window may have lost pixels, and needs all of them again.
    pub fn needs_repaint(&self) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(patcher) = &self.patcher {
            return patcher.was_exposed();
        }
        self.presented.elapsed() >= REPAINT
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn present(&mut self, frame: &Frame, changed: Region) -> Result<()> {
        #[cfg(target_os = "linux")]
        {
            self.patcher
                .take_if(|patcher| patcher.put(frame, changed).is_err());
            if self.patcher.is_some() {
                return Ok(());
            }
        }
        self.presented = Instant::now();
        let presented =
            self.window
                .update_with_buffer(&frame.pixels, frame.size.width, frame.size.height);
        self.notice_state();
        presented.map_err(|why| anyhow!("cannot draw in the window: {why:?}"))
    }

    /// Turns what can only be polled into signals.
    fn notice_state(&mut self) {
        let (mut queue, active) = (self.queue.0.borrow_mut(), self.window.is_active());
        if std::mem::replace(&mut self.active, active) && !active {
            queue.push_back(Signal::FocusLost);
        }
        let buttons = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
        for ((button, key), was_down) in buttons.into_iter().zip(Key::MOUSE).zip(&mut self.buttons)
        {
            let down = self.window.get_mouse_down(button);
            if std::mem::replace(was_down, down) != down {
                queue.push_back(if down {
                    Signal::Down(key)
                } else {
                    Signal::Up(key)
                });
            }
        }
    }

    /// For a window that takes another's place, and will not hear of the keys that were down there.
    pub fn lose_focus(&mut self) {
        self.queue.0.borrow_mut().push_front(Signal::FocusLost);
    }

    pub fn next_signal(&mut self) -> Option<Signal> {
        self.queue.0.borrow_mut().pop_front()
    }
}
