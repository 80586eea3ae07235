//! Gamepads: what a driver reports of them, whose each is, and what their buttons are bound to.

mod bindings;
mod button;
mod defaults;
mod event;
mod seats;

pub use bindings::{PAD_GROUP, PadBinding, PadBindings, buttons_of, share_a_pad};
pub use button::Button;
pub use event::{Axis, PadChange, PadEvent, PadId};
pub use seats::{Outcome, Pads, Press};
