//! Which keys are down, and what the game is to hear of them.

use super::surface::Signal;
use crate::round::Input;
use host_core::declaration::ActionId;
use host_core::input::Key;
use host_core::input::{Bindings, Command, Target};

/// Presses pile up only while no tick runs.
const MOST_PRESSES: usize = 1024;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub key: Key,
    pub is_repeat: bool,
}

#[derive(Default)]
pub struct Keyboard {
    down: Vec<Key>,
    presses: Vec<ActionId>,
    /// How many of the presses came before the pause.
    before_pause: usize,
}

impl Keyboard {
    pub fn take(&mut self, signal: Signal) -> Option<Stroke> {
        match signal {
            Signal::Down(key) => {
                let is_repeat = self.down.contains(&key);
                self.down.extend((!is_repeat).then_some(key));
                return Some(Stroke { key, is_repeat });
            }
            Signal::Up(key) => self.down.retain(|&down| down != key),
            Signal::FocusLost => self.down.clear(),
        }
        None
    }

    pub fn press(&mut self, action: ActionId) {
        self.presses
            .extend((self.presses.len() < MOST_PRESSES).then_some(action));
    }

    /// A press during a pause counts for a single step, but not when play goes on.
    pub fn set_paused(&mut self, paused: bool) {
        if !paused {
            self.presses.truncate(self.before_pause);
        }
        self.before_pause = if paused { self.presses.len() } else { 0 };
    }

    pub fn forget_presses(&mut self) {
        self.presses.clear();
    }

    pub fn holds(&self, command: Command, bindings: &Bindings) -> bool {
        self.down
            .iter()
            .any(|&key| bindings.target(key) == Some(Target::Host(command)))
    }

    /// What is held follows from the bindings of this moment, so rebinding a key that is down
    /// leaves nothing stuck.
    pub fn input(&mut self, bindings: &Bindings, pointer: Option<(i32, i32)>) -> Input {
        self.before_pause = 0;
        let action = |&key: &Key| {
            if let Target::Game(action) = bindings.target(key)? {
                Some(action)
            } else {
                None
            }
        };
        Input {
            presses: std::mem::take(&mut self.presses),
            held: self.down.iter().filter_map(action).collect(),
            pointer,
        }
    }
}
