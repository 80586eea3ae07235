//! Full screen: its keys, its setting, and whether the window is in it.

use std::time::Duration;

use super::{Event, Player, Request};
use crate::config::{Edit, schema};
use crate::declaration::Value;
use crate::input::{Key, Press};

/// A window manager may take this long to give a window its former size back.
const RETURN_TIME: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Fullscreen {
    is_on: bool,
    /// The value of `host.fullscreen` that was followed last. The keys overrule it until it changes.
    setting: bool,
    /// What a key has asked for, until the window has done it.
    wish: Option<bool>,
    /// The same from then on, until the setting has followed.
    granted: Option<bool>,
    /// The window is an ordinary one again by then.
    returns_at: Duration,
    /// The Enter of an Alt+Enter is still down.
    holds_enter: bool,
}

impl Fullscreen {
    /// Takes the window's word.
    pub fn note(&mut self, is_on: bool, now: Duration) {
        if self.wish == Some(is_on) {
            self.granted = self.wish.take();
        }
        self.assume(is_on, now);
    }

    fn assume(&mut self, is_on: bool, now: Duration) {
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
        let is_on = !self.fullscreen.is_on;
        self.fullscreen.wish = Some(is_on);
        self.set_fullscreen(is_on);
    }

    fn set_fullscreen(&mut self, is_on: bool) {
        self.fullscreen.assume(is_on, self.now);
        self.request(Request::SetFullscreen(is_on));
    }

    pub(super) fn follow_fullscreen_setting(&mut self) {
        self.remember_granted_wish();
        let setting = self.content.config().is_fullscreen();
        if self.fullscreen.setting != setting {
            self.fullscreen.setting = setting;
            self.set_fullscreen(setting);
        }
    }

    /// The keys change the setting as the menu does, but only where full screen works.
    fn remember_granted_wish(&mut self) {
        if self.mode.is_round_at_rest()
            && let Some(is_on) = self.fullscreen.granted.take()
            && is_on != self.content.config().is_fullscreen()
        {
            self.change(&[Edit::to_value(schema::FULLSCREEN, Value::Boolean(is_on))]);
            self.fullscreen.setting = self.content.config().is_fullscreen();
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
