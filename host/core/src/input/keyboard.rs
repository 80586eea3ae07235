//! Which keys are down, and what the game is to hear of them.

use super::{Bindings, Command, Input, Key, Pointer, Target};
use crate::declaration::ActionId;

/// Presses pile up only while no tick runs.
const MOST_PRESSES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    First,
    /// From auto-repeat.
    Repeat,
}

#[derive(Default)]
pub struct Keyboard {
    down: Vec<Key>,
    /// These wait for the next tick.
    presses: Vec<ActionId>,
    /// While the game is paused: how many of the presses came before that.
    presses_before_pause: Option<usize>,
}

impl Keyboard {
    pub fn press(&mut self, key: Key) -> Stroke {
        if self.down.contains(&key) {
            return Stroke::Repeat;
        }
        self.down.push(key);
        Stroke::First
    }

    pub fn release(&mut self, key: Key) {
        self.down.retain(|&down| down != key);
    }

    pub fn release_all(&mut self) {
        self.down.clear();
    }

    /// The game hears of this press at its next tick, even if the key is up again by then.
    pub fn queue(&mut self, action: ActionId) {
        if self.presses.len() < MOST_PRESSES {
            self.presses.push(action);
        }
    }

    /// A press during a pause counts for a single step, but not when play goes on.
    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused {
            self.presses_before_pause.get_or_insert(self.presses.len());
        } else if let Some(count) = self.presses_before_pause.take() {
            self.presses.truncate(count);
        }
    }

    pub fn forget_presses(&mut self) {
        self.take_presses();
    }

    fn take_presses(&mut self) -> Vec<ActionId> {
        if let Some(count) = &mut self.presses_before_pause {
            *count = 0;
        }
        std::mem::take(&mut self.presses)
    }

    pub fn holds(&self, command: Command, bindings: &Bindings) -> bool {
        self.down
            .iter()
            .any(|&key| bindings.target(key) == Some(Target::Host(command)))
    }

    /// What is held follows from the bindings of this moment, so rebinding a key that is down
    /// leaves nothing stuck.
    pub fn take_input(&mut self, bindings: &Bindings, pointer: Option<Pointer>) -> Input {
        let mut held = Vec::new();
        for &key in &self.down {
            if let Some(Target::Game(action)) = bindings.target(key) {
                held.push(action);
            }
        }
        Input {
            presses: self.take_presses(),
            held,
            pointer,
        }
    }
}
