//! What the players do in one tick.

use crate::declaration::ActionId;

/// The pointer's place in frame pixels. It may lie outside the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Input {
    /// What went down since the last tick, in order, even if it is up again.
    pub presses: Vec<ActionId>,
    /// What is down now.
    pub held: Vec<ActionId>,
    /// `None` leaves it where it is.
    pub pointer: Option<Pointer>,
}
