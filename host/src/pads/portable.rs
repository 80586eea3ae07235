//! Pads on macOS and Windows. gilrs appears here only.

use gilrs::{EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};
use host_core::input::pad::{Axis, Button, PadChange, PadEvent, PadId};

use super::Source;

pub struct Gamepads {
    gilrs: Gilrs,
    /// The news of the pads that were there from the start.
    waiting: Vec<PadEvent>,
}

impl Gamepads {
    pub fn open() -> Option<Self> {
        let builder = GilrsBuilder::new().with_force_feedback(false);
        let gilrs = builder.build().ok()?;
        let pads = gilrs.gamepads();
        let waiting = pads.map(|(id, pad)| event(id, plugged(&pad))).collect();
        Some(Self { gilrs, waiting })
    }

    fn change_of(&self, event: &gilrs::Event) -> Option<PadChange> {
        match event.event {
            EventType::Connected => Some(plugged(&self.gilrs.gamepad(event.id))),
            EventType::Disconnected => Some(PadChange::Unplugged),
            EventType::ButtonPressed(button, _) => button_of(button).map(PadChange::Down),
            EventType::ButtonReleased(button, _) => button_of(button).map(PadChange::Up),
            EventType::AxisChanged(axis, position, _) => movement(axis, position),
            _ => None,
        }
    }
}

impl Source for Gamepads {
    fn take_events(&mut self) -> Vec<PadEvent> {
        let mut events = std::mem::take(&mut self.waiting);
        while let Some(next) = self.gilrs.next_event() {
            if let Some(change) = self.change_of(&next) {
                events.push(event(next.id, change));
            }
        }
        events
    }
}

fn event(id: GamepadId, change: PadChange) -> PadEvent {
    let pad = PadId(id.into());
    PadEvent { pad, change }
}

fn plugged(pad: &Gamepad) -> PadChange {
    PadChange::Plugged {
        name: pad.name().into(),
        // gilrs gives a pad its number again, where it can tell that it is the same.
        identity: pad.id().to_string(),
    }
}

fn button_of(button: gilrs::Button) -> Option<Button> {
    Some(match button {
        gilrs::Button::South => Button::SOUTH,
        gilrs::Button::East => Button::EAST,
        gilrs::Button::West => Button::WEST,
        gilrs::Button::North => Button::NORTH,
        gilrs::Button::LeftTrigger => Button::L1,
        gilrs::Button::RightTrigger => Button::R1,
        gilrs::Button::LeftTrigger2 => Button::L2,
        gilrs::Button::RightTrigger2 => Button::R2,
        gilrs::Button::LeftThumb => Button::L3,
        gilrs::Button::RightThumb => Button::R3,
        gilrs::Button::Select => Button::SELECT,
        gilrs::Button::Start => Button::START,
        gilrs::Button::DPadLeft => Button::LEFT,
        gilrs::Button::DPadRight => Button::RIGHT,
        gilrs::Button::DPadUp => Button::UP,
        gilrs::Button::DPadDown => Button::DOWN,
        _ => return None,
    })
}

/// For gilrs, up is positive. It reports the d-pad and the triggers as buttons.
fn movement(axis: gilrs::Axis, position: f32) -> Option<PadChange> {
    Some(match axis {
        gilrs::Axis::LeftStickX => PadChange::Moved(Axis::StickX, position),
        gilrs::Axis::LeftStickY => PadChange::Moved(Axis::StickY, -position),
        gilrs::Axis::RightStickX => PadChange::Moved(Axis::RightStickX, position),
        gilrs::Axis::RightStickY => PadChange::Moved(Axis::RightStickY, -position),
        _ => return None,
    })
}
