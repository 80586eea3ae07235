//! What a driver reports of its pads.

use super::Button;

/// The driver's number for a pad, from when it is plugged in until it is unplugged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PadId(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub struct PadEvent {
    pub pad: PadId,
    pub change: PadChange,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PadChange {
    Plugged {
        /// For people to read.
        name: String,
        /// The same each time that this pad is plugged in, as far as the driver can tell.
        identity: String,
    },
    Unplugged,
    Down(Button),
    Up(Button),
    /// From -1 at the left or the top to 1. A trigger goes from 0 to 1.
    Moved(Axis, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    StickX,
    StickY,
    RightStickX,
    RightStickY,
    DpadX,
    DpadY,
    L2,
    R2,
}

impl Axis {
    /// The buttons at its ends, each with the sign of that end.
    pub(super) fn ends(self) -> Vec<(Button, f32)> {
        let across = |[left, right, _, _]: [Button; 4]| vec![(left, -1.0), (right, 1.0)];
        let along = |[_, _, up, down]: [Button; 4]| vec![(up, -1.0), (down, 1.0)];
        match self {
            Self::StickX => across(Button::STICK),
            Self::StickY => along(Button::STICK),
            Self::RightStickX => across(Button::RIGHT_STICK),
            Self::RightStickY => along(Button::RIGHT_STICK),
            Self::DpadX => across(Button::DPAD),
            Self::DpadY => along(Button::DPAD),
            Self::L2 => vec![(Button::L2, 1.0)],
            Self::R2 => vec![(Button::R2, 1.0)],
        }
    }
}
