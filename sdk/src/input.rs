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
    since: Vec<u32>,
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
        let due = |late: u32| late.is_multiple_of(interval.max(1));
        let age = || self.now - self.since[action.index()];
        self.pressed(action) || self.held(action) && age().checked_sub(delay).is_some_and(due)
    }

    /// Every press since the last tick, in order. An action tapped twice is here twice.
    pub fn presses(&self) -> &[A] {
        &self.presses
    }

    pub(crate) fn new() -> Self {
        let since = vec![0; A::ALL.len()];
        Self {
            held: 0,
            pressed: 0,
            released: 0,
            presses: Vec::new(),
            now: 0,
            since,
        }
    }

    pub(crate) fn press(&mut self, action: A) {
        self.held |= bit(action);
        self.pressed |= bit(action);
        self.presses.push(action);
        self.since[action.index()] = self.now;
    }

    pub(crate) fn release(&mut self, action: A) {
        self.released |= self.held & bit(action);
        self.held &= !bit(action);
    }

    pub(crate) fn end_tick(&mut self) {
        (self.pressed, self.released) = (0, 0);
        self.presses.clear();
        self.now += 1;
    }
}
