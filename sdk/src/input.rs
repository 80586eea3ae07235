//! One player's actions in the present tick.

use crate::Actions;

/// One player's input. A tap shorter than a tick is `pressed` and `released`, but not `held`.
#[derive(Debug)]
pub struct Input<A> {
    /// One bit for each action.
    held: u64,
    pressed: u64,
    released: u64,
    presses: Vec<A>,
    now: u32,
    /// The tick of each action's latest press.
    pressed_at: Vec<u32>,
}

fn bit(action: impl Actions) -> u64 {
    1 << action.index()
}

impl<A: Actions> Input<A> {
    /// Whether the action is down.
    pub fn held(&self, action: A) -> bool {
        self.held & bit(action) != 0
    }

    /// Whether the action went down since the last tick.
    pub fn pressed(&self, action: A) -> bool {
        self.pressed & bit(action) != 0
    }

    /// Whether the action went up since the last tick.
    pub fn released(&self, action: A) -> bool {
        self.released & bit(action) != 0
    }

    /// Auto-repeat: true on the press, again `delay` ticks later, then every `interval` ticks for
    /// as long as the action is held.
    pub fn repeated(&self, action: A, delay: u32, interval: u32) -> bool {
        if self.pressed(action) {
            return true;
        }
        if !self.held(action) {
            return false;
        }
        let ticks_held = self.now - self.pressed_at[action.index()];
        ticks_held >= delay && (ticks_held - delay).is_multiple_of(interval.max(1))
    }

    /// Every press since the last tick, in order. An action tapped twice is here twice.
    pub fn presses(&self) -> &[A] {
        &self.presses
    }

    pub(crate) fn new() -> Self {
        Self {
            held: 0,
            pressed: 0,
            released: 0,
            presses: Vec::new(),
            now: 0,
            pressed_at: vec![0; A::ALL.len()],
        }
    }

    pub(crate) fn press(&mut self, action: A) {
        self.held |= bit(action);
        self.pressed |= bit(action);
        self.presses.push(action);
        self.pressed_at[action.index()] = self.now;
    }

    pub(crate) fn release(&mut self, action: A) {
        self.released |= self.held & bit(action);
        self.held &= !bit(action);
    }

    pub(crate) fn end_tick(&mut self) {
        self.pressed = 0;
        self.released = 0;
        self.presses.clear();
        self.now += 1;
    }
}
