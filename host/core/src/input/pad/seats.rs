//! Which pad has which seat, and which of its buttons are down.

use super::{Axis, Button, PadChange, PadEvent, PadId};
use crate::limits;

/// A stick or a trigger counts as pressed from this part of its travel on.
const PRESS_TRAVEL: f32 = 0.5;
/// It stays pressed down to this part, so that a trembling thumb makes one press.
const RELEASE_TRAVEL: f32 = 0.35;

/// A button of the pad in a seat. Seats count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub seat: usize,
    pub button: Button,
}

/// What the player has to act on.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    Seated { seat: usize, name: String },
    NoSeatLeft,
    Left { seat: usize },
    Pressed(Press),
}

#[derive(Default)]
struct Seat {
    /// `None` since its pad was unplugged.
    pad: Option<PadId>,
    /// Of the pad that had it last.
    identity: String,
    down: Vec<Button>,
}

#[derive(Default)]
pub struct Pads {
    seats: Vec<Seat>,
}

impl Pads {
    pub fn handle(&mut self, PadEvent { pad, change }: PadEvent) -> Option<Outcome> {
        let seat = self.seats.iter().position(|seat| seat.pad == Some(pad));
        let Some(seat) = seat else {
            let PadChange::Plugged { name, identity } = change else {
                return None;
            };
            return Some(match self.give_seat(pad, identity) {
                Some(seat) => Outcome::Seated { seat, name },
                None => Outcome::NoSeatLeft,
            });
        };
        let state = &mut self.seats[seat];
        let pressed = match change {
            PadChange::Plugged { .. } => None,
            PadChange::Unplugged => {
                state.pad = None;
                state.down.clear();
                return Some(Outcome::Left { seat });
            }
            PadChange::Down(button) => state.press(button),
            PadChange::Up(button) => {
                state.release(button);
                None
            }
            PadChange::Moved(axis, position) => state.move_axis(axis, position),
        };
        pressed.map(|button| Outcome::Pressed(Press { seat, button }))
    }

    /// The seat that this pad had before if that is free, or else the first free one.
    fn give_seat(&mut self, pad: PadId, identity: String) -> Option<usize> {
        let is_free = |seat: &Seat| seat.pad.is_none();
        let was_its_own = |seat: &Seat| is_free(seat) && seat.identity == identity;
        let own = self.seats.iter().position(was_its_own);
        let seat = match own.or(self.seats.iter().position(is_free)) {
            Some(seat) => seat,
            None if self.seats.len() == limits::PADS => return None,
            None => {
                self.seats.push(Seat::default());
                self.seats.len() - 1
            }
        };
        self.seats[seat].pad = Some(pad);
        self.seats[seat].identity = identity;
        Some(seat)
    }

    pub fn is_down(&self, press: Press) -> bool {
        let seat = self.seats.get(press.seat);
        seat.is_some_and(|seat| seat.down.contains(&press.button))
    }

    pub fn is_any_plugged(&self) -> bool {
        self.seats.iter().any(|seat| seat.pad.is_some())
    }
}

impl Seat {
    /// Returns the button unless it was down already.
    fn press(&mut self, button: Button) -> Option<Button> {
        if self.down.contains(&button) {
            return None;
        }
        self.down.push(button);
        Some(button)
    }

    fn release(&mut self, button: Button) {
        self.down.retain(|&down| down != button);
    }

    /// Returns the button that this presses, if any.
    fn move_axis(&mut self, axis: Axis, position: f32) -> Option<Button> {
        let mut pressed = None;
        for (button, sign) in axis.ends() {
            let travel = position * sign;
            if travel >= PRESS_TRAVEL {
                pressed = self.press(button);
            } else if travel < RELEASE_TRAVEL {
                self.release(button);
            }
        }
        pressed
    }
}
