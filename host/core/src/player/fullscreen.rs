//! Full screen: its keys, its setting, and whether the window is in it.

use std::time::Duration;

use super::{Event, Player, Request};
use crate::input::{Key, Press};

/// A window manager may take this long to give a window its former size back.
const RETURN_TIME: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Fullscreen {
    is_on: bool,
    /// The value of `host.fullscreen` that was followed last. The keys overrule it until it changes.
    setting: bool,
    /// The window is an ordinary one again by then.
    returns_at: Duration,
    /// The Enter of an Alt+Enter is still down.
    holds_enter: bool,
}

impl Fullscreen {
    pub fn note(&mut self, is_on: bool, now: Duration) {
        if self.is_on && !is_on {
            self.returns_at = now + RETURN_TIME;
        }
        self.is_on = is_on;
    }

    pub fn decides_size(&self, now: Duration) -> bool {
        self.is_on || now < self.returns_at
    }
}

fn is_enter(key: Key) -> bool {
    matches!(key.name(), "Enter" | "NumPadEnter")
}

impl Player {
    pub(super) fn toggle_fullscreen(&mut self) {
        self.set_fullscreen(!self.fullscreen.is_on);
    }

    fn set_fullscreen(&mut self, is_on: bool) {
        self.fullscreen.note(is_on, self.now);
        self.request(Request::SetFullscreen(is_on));
    }

    pub(super) fn follow_fullscreen_setting(&mut self) {
        let config = self.content.config();
        let setting = config.is_some_and(|config| config.is_fullscreen());
        if self.fullscreen.setting != setting {
            self.fullscreen.setting = setting;
            self.set_fullscreen(setting);
        }
    }

    /// Whether this event is the Enter of an Alt+Enter, or its repeat. Nothing else hears of those.
    pub(super) fn takes_alt_enter(&mut self, event: &Event) -> bool {
        match *event {
            Event::KeyDown(key) | Event::KeyDownInLayer { key, .. } if is_enter(key) => {
                let is_repeat = self.fullscreen.holds_enter || self.keyboard.is_down(key);
                if !is_repeat && self.holds_free_alt() {
                    self.fullscreen.holds_enter = true;
                    self.toggle_fullscreen();
                }
                self.fullscreen.holds_enter
            }
            Event::KeyUp(key) if is_enter(key) => {
                self.fullscreen.holds_enter = false;
                false
            }
            Event::FocusLost => {
                self.fullscreen.holds_enter = false;
                false
            }
            _ => false,
        }
    }

    /// An Alt that is bound to something is an ordinary key, and may be held along with Enter.
    fn holds_free_alt(&self) -> bool {
        let is_free = |alt| {
            self.target_of(&Press::new(alt, None, &self.layout))
                .is_none()
        };
        let mut alts = Key::ALTS.into_iter();
        alts.any(|alt| self.keyboard.is_down(alt) && is_free(alt))
    }
}
