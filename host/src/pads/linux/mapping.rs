//! From the kernel's codes to the core's buttons and axes.

use std::ops::RangeInclusive;

use evdevil::event::{Abs, EventKind, InputEvent, Key, KeyState};
use host_core::input::pad::{Axis, Button, PadChange};

/// Sony and Nintendo. Their drivers name the upper and the left button by place. The others name
/// them by an Xbox pad's letters, and the code for X is also that for north.
const VENDORS_THAT_GO_BY_PLACE: [u16; 2] = [0x054C, 0x057E];

const GAMEPAD_BUTTONS: [(Key, Button); 14] = [
    (Key::BTN_SOUTH, Button::SOUTH),
    (Key::BTN_EAST, Button::EAST),
    (Key::BTN_TL, Button::L1),
    (Key::BTN_TR, Button::R1),
    (Key::BTN_TL2, Button::L2),
    (Key::BTN_TR2, Button::R2),
    (Key::BTN_THUMBL, Button::L3),
    (Key::BTN_THUMBR, Button::R3),
    (Key::BTN_SELECT, Button::SELECT),
    (Key::BTN_START, Button::START),
    (Key::BTN_DPAD_LEFT, Button::LEFT),
    (Key::BTN_DPAD_RIGHT, Button::RIGHT),
    (Key::BTN_DPAD_UP, Button::UP),
    (Key::BTN_DPAD_DOWN, Button::DOWN),
];
/// A pad without a driver of its own only numbers its buttons. This order is a guess.
const JOYSTICK_BUTTONS: [(Key, Button); 12] = [
    (Key::BTN_TRIGGER, Button::NORTH),
    (Key::BTN_THUMB, Button::EAST),
    (Key::BTN_THUMB2, Button::SOUTH),
    (Key::BTN_TOP, Button::WEST),
    (Key::BTN_TOP2, Button::L1),
    (Key::BTN_PINKIE, Button::R1),
    (Key::BTN_BASE, Button::L2),
    (Key::BTN_BASE2, Button::R2),
    (Key::BTN_BASE3, Button::SELECT),
    (Key::BTN_BASE4, Button::START),
    (Key::BTN_BASE5, Button::L3),
    (Key::BTN_BASE6, Button::R3),
];
const COMMON_AXES: [(Abs, Axis); 4] = [
    (Abs::X, Axis::StickX),
    (Abs::Y, Axis::StickY),
    (Abs::HAT0X, Axis::DpadX),
    (Abs::HAT0Y, Axis::DpadY),
];
const AXES_WITH_RX: [(Abs, Axis); 4] = [
    (Abs::RX, Axis::RightStickX),
    (Abs::RY, Axis::RightStickY),
    (Abs::Z, Axis::L2),
    (Abs::RZ, Axis::R2),
];
/// As many pads have them over Bluetooth.
const AXES_WITHOUT_RX: [(Abs, Axis); 4] = [
    (Abs::Z, Axis::RightStickX),
    (Abs::RZ, Axis::RightStickY),
    (Abs::BRAKE, Axis::L2),
    (Abs::GAS, Axis::R2),
];

/// What a device says of itself.
#[derive(Default)]
pub struct Description {
    pub vendor: u16,
    pub keys: Vec<Key>,
    pub axes: Vec<(Abs, RangeInclusive<i32>)>,
}

impl Description {
    fn range_of(&self, code: Abs) -> Option<RangeInclusive<i32>> {
        let (_, range) = self.axes.iter().find(|(known, _)| *known == code)?;
        Some(range.clone()).filter(|range| range.start() < range.end())
    }
}

pub struct Mapping {
    buttons: Vec<(Key, Button)>,
    axes: Vec<(Abs, Axis, RangeInclusive<i32>)>,
}

fn is_trigger(axis: Axis) -> bool {
    matches!(axis, Axis::L2 | Axis::R2)
}

impl Mapping {
    /// `None` for a device that is no pad.
    pub fn of(device: &Description) -> Option<Self> {
        let mut buttons = Vec::from(GAMEPAD_BUTTONS);
        let mut wanted_axes = Vec::from(COMMON_AXES);
        if device.keys.contains(&Key::BTN_SOUTH) {
            if VENDORS_THAT_GO_BY_PLACE.contains(&device.vendor) {
                buttons.push((Key::BTN_NORTH, Button::NORTH));
                buttons.push((Key::BTN_WEST, Button::WEST));
            } else {
                buttons.push((Key::BTN_X, Button::WEST));
                buttons.push((Key::BTN_Y, Button::NORTH));
            }
            match device.range_of(Abs::RX) {
                Some(_) => wanted_axes.extend(AXES_WITH_RX),
                None => wanted_axes.extend(AXES_WITHOUT_RX),
            }
        } else if device.keys.contains(&Key::BTN_TRIGGER) && device.range_of(Abs::X).is_some() {
            // Its further axes could be anything, such as a throttle that rests at one end.
            buttons.extend(JOYSTICK_BUTTONS);
        } else {
            return None;
        }
        // A trigger that is both a button and an axis would be pressed twice. Some pads list such a
        // button and never use it, but those have their triggers on the brake and the gas.
        if device.keys.contains(&Key::BTN_TL2) {
            if device.range_of(Abs::BRAKE).is_some() && device.range_of(Abs::RX).is_none() {
                buttons.retain(|(_, button)| ![Button::L2, Button::R2].contains(button));
            } else {
                wanted_axes.retain(|&(_, axis)| !is_trigger(axis));
            }
        }
        let mut axes = Vec::new();
        for (code, axis) in wanted_axes {
            if let Some(range) = device.range_of(code) {
                axes.push((code, axis, range));
            }
        }
        Some(Self { buttons, axes })
    }

    pub fn change_of(&self, event: InputEvent) -> Option<PadChange> {
        match event.kind() {
            EventKind::Key(event) => {
                let &(_, button) = self.buttons.iter().find(|(key, _)| *key == event.key())?;
                if event.state() == KeyState::RELEASED {
                    Some(PadChange::Up(button))
                } else {
                    Some(PadChange::Down(button))
                }
            }
            EventKind::Abs(event) => {
                let (_, axis, range) = self.axes.iter().find(|(code, ..)| *code == event.abs())?;
                let position = position_of(*axis, range, event.value());
                Some(PadChange::Moved(*axis, position))
            }
            _ => None,
        }
    }
}

fn position_of(axis: Axis, range: &RangeInclusive<i32>, value: i32) -> f32 {
    let (least, most) = (f64::from(*range.start()), f64::from(*range.end()));
    let part = (f64::from(value) - least) / (most - least);
    let part = part.clamp(0.0, 1.0) as f32;
    if is_trigger(axis) {
        part
    } else {
        part * 2.0 - 1.0
    }
}

#[cfg(test)]
mod tests {
    use evdevil::event::{AbsEvent, KeyEvent};

    use super::*;

    fn mapping(vendor: u16, keys: &[Key], axes: &[Abs]) -> Option<Mapping> {
        let range_of = |axis| if axis == Abs::HAT0Y { -1..=1 } else { 0..=200 };
        Mapping::of(&Description {
            vendor,
            keys: keys.into(),
            axes: axes.iter().map(|&axis| (axis, range_of(axis))).collect(),
        })
    }

    fn pressed(pad: &Mapping, key: Key) -> Option<Button> {
        let change = |state| pad.change_of(KeyEvent::new(key, state).into());
        let PadChange::Down(button) = change(KeyState::PRESSED)? else {
            panic!("a press must be one");
        };
        assert_eq!(change(KeyState::RELEASED), Some(PadChange::Up(button)));
        Some(button)
    }

    fn moved(pad: &Mapping, code: Abs, value: i32) -> Option<(Axis, f32)> {
        match pad.change_of(AbsEvent::new(code, value).into())? {
            PadChange::Moved(axis, position) => Some((axis, position)),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn keyboards_touchpads_and_motion_sensors_are_no_pads() {
        assert!(mapping(0, &[Key::KEY_A, Key::BTN_TRIGGER], &[]).is_none());
        assert!(mapping(0, &[Key::BTN_TOUCH], &[Abs::X, Abs::Y]).is_none());
        assert!(mapping(0x054C, &[], &[Abs::X, Abs::RX]).is_none());
    }

    #[test]
    fn an_xbox_pad_has_x_at_the_left_a_hat_and_axes_for_triggers() {
        let axes = [Abs::X, Abs::Z, Abs::RX, Abs::HAT0Y];
        let pad = mapping(0x045E, &[Key::BTN_SOUTH], &axes).unwrap();
        assert_eq!(pressed(&pad, Key::BTN_X), Some(Button::WEST));
        assert_eq!(pressed(&pad, Key::BTN_MODE), None);
        assert_eq!(moved(&pad, Abs::X, 50), Some((Axis::StickX, -0.5)));
        assert_eq!(moved(&pad, Abs::RX, 999), Some((Axis::RightStickX, 1.0)));
        assert_eq!(moved(&pad, Abs::HAT0Y, -1), Some((Axis::DpadY, -1.0)));
        assert_eq!(moved(&pad, Abs::HAT0Y, 0), Some((Axis::DpadY, 0.0)));
        assert_eq!(moved(&pad, Abs::Z, 0), Some((Axis::L2, 0.0)));
    }

    #[test]
    fn a_sony_pad_goes_by_place_and_its_triggers_count_once() {
        let keys = [Key::BTN_SOUTH, Key::BTN_TL2];
        let pad = mapping(0x054C, &keys, &[Abs::Z, Abs::RX]).unwrap();
        assert_eq!(pressed(&pad, Key::BTN_NORTH), Some(Button::NORTH));
        assert_eq!(pressed(&pad, Key::BTN_TL2), Some(Button::L2));
        assert_eq!(moved(&pad, Abs::Z, 200), None);
    }

    #[test]
    fn without_rx_z_is_the_right_stick_and_the_brake_a_trigger() {
        let keys = [Key::BTN_SOUTH, Key::BTN_TL2];
        let pad = mapping(0x045E, &keys, &[Abs::Z, Abs::BRAKE]).unwrap();
        assert_eq!(moved(&pad, Abs::Z, 100), Some((Axis::RightStickX, 0.0)));
        assert_eq!(moved(&pad, Abs::BRAKE, 200), Some((Axis::L2, 1.0)));
        assert_eq!(pressed(&pad, Key::BTN_TL2), None);
    }

    #[test]
    fn a_joystick_has_numbered_buttons_and_its_throttle_does_nothing() {
        let pad = mapping(0, &[Key::BTN_TRIGGER], &[Abs::X, Abs::Z]).unwrap();
        assert_eq!(pressed(&pad, Key::BTN_BASE4), Some(Button::START));
        assert_eq!(moved(&pad, Abs::Z, 0), None);
    }

    #[test]
    fn the_widest_range_works_and_one_without_width_is_left_out() {
        let device = Description {
            vendor: 0,
            keys: vec![Key::BTN_SOUTH],
            axes: vec![(Abs::X, i32::MIN..=i32::MAX), (Abs::Y, 0..=0)],
        };
        let pad = Mapping::of(&device).unwrap();
        assert_eq!(moved(&pad, Abs::X, i32::MAX), Some((Axis::StickX, 1.0)));
        assert_eq!(moved(&pad, Abs::Y, 0), None);
    }
}
