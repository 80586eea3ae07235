//! Turns an X server's button events into signals.

use std::collections::VecDeque;

use host_core::input::Key;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::Button;

use crate::window::surface::Signal;

/// X tells of each notch of the wheel as a press of one of these buttons.
const WHEEL_AWAY: Button = 4;
const WHEEL_TOWARDS: Button = 5;

/// Ignores the events that are not the mouse's.
pub fn handle(event: &Event, signals: &mut VecDeque<Signal>) {
    let (button, signal): (_, fn(Key) -> Signal) = match event {
        Event::ButtonPress(button) if button.detail == WHEEL_AWAY => {
            return signals.push_back(Signal::Wheel(-1));
        }
        Event::ButtonPress(button) if button.detail == WHEEL_TOWARDS => {
            return signals.push_back(Signal::Wheel(1));
        }
        Event::ButtonPress(button) => (button, Signal::Down),
        Event::ButtonRelease(button) => (button, Signal::Up),
        _ => return,
    };
    let Some(key) = key_of(button.detail) else {
        return;
    };
    // The pointer may be somewhere else by now.
    signals.push_back(Signal::PointerAt {
        x: button.event_x.into(),
        y: button.event_y.into(),
    });
    signals.push_back(signal(key));
}

/// X numbers the left, middle and right buttons from 1.
fn key_of(button: Button) -> Option<Key> {
    let index = usize::from(button).checked_sub(1)?;
    Key::MOUSE.get(index).copied()
}
