//! Which keys are down, and what the game is to hear of them.

use super::waiting::{Change, Edge, Waiting};
use super::{Bindings, Command, Input, Key, Pointer, Press, Target};
use crate::declaration::ActionId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    First,
    /// From auto-repeat.
    Repeat,
}

#[derive(Default)]
pub struct Keyboard {
    down: Vec<Press>,
    /// Those of `down` that the host has used up. They hold nothing.
    spent: Vec<Key>,
    /// The buttons that the game has been told are down. The place of their release matters too.
    clicks: Vec<(Key, ActionId)>,
    waiting: Waiting,
}

impl Keyboard {
    pub fn press(&mut self, press: &Press) -> Stroke {
        if self.down.iter().any(|down| down.key == press.key) {
            return Stroke::Repeat;
        }
        self.down.push(press.clone());
        Stroke::First
    }

    /// The key stands for nothing more until it is pressed anew.
    pub fn spend(&mut self, key: Key) {
        self.spent.push(key);
    }

    fn held(&self) -> impl Iterator<Item = &Press> {
        let down = self.down.iter();
        down.filter(|press| !self.spent.contains(&press.key))
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.down.iter().any(|down| down.key == key)
    }

    pub fn release(&mut self, key: Key, pointer: Option<Pointer>) {
        self.down.retain(|down| down.key != key);
        self.spent.retain(|&spent| spent != key);
        for (_, action) in self.clicks.extract_if(.., |(button, _)| *button == key) {
            self.waiting.push(Change {
                action,
                edge: Edge::Release,
                place: pointer,
            });
        }
    }

    pub fn release_all(&mut self) {
        self.down.clear();
        self.spent.clear();
        self.clicks.clear();
    }

    /// The game hears of this press at its next tick, even if the key is up again by then.
    pub fn queue(&mut self, action: ActionId) {
        self.waiting.push(Change {
            action,
            edge: Edge::Press,
            place: None,
        });
    }

    /// The same for a mouse button, whose press and release keep their places.
    pub fn queue_click(&mut self, button: Key, action: ActionId, place: Option<Pointer>) {
        self.clicks.push((button, action));
        self.waiting.push(Change {
            action,
            edge: Edge::Press,
            place,
        });
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.waiting.set_paused(is_paused);
    }

    pub fn forget_presses(&mut self) {
        self.waiting.clear();
    }

    pub fn holds(&self, command: Command, bindings: &Bindings) -> bool {
        self.held()
            .any(|press| press.target(bindings) == Some(Target::Host(command)))
    }

    /// What is held follows from the bindings of this moment, so rebinding a key that is down
    /// leaves nothing stuck.
    pub fn take_input(&mut self, bindings: &Bindings, pointer: Option<Pointer>) -> Input {
        let mut held = Vec::new();
        for press in self.held() {
            if let Some(Target::Game(action)) = press.target(bindings) {
                held.push(action);
            }
        }
        self.waiting.take_input(held, pointer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Layout;
    use crate::input::samples::{bindings, french, key};

    const BUTTON: Key = Key::MOUSE[0];
    const ACTION: ActionId = ActionId {
        player: 0,
        index: 0,
    };

    fn at(x: i32) -> Option<Pointer> {
        Some(Pointer { x, y: 0 })
    }

    fn push_button(keyboard: &mut Keyboard, x: i32) {
        keyboard.press(&Press::new(BUTTON, None, &Layout::default()));
        keyboard.queue_click(BUTTON, ACTION, at(x));
    }

    /// The number of presses, whether the button is held, and the place. The pointer is at 99.
    fn tick(keyboard: &mut Keyboard) -> (usize, bool, i32) {
        let input = keyboard.take_input(&bindings("dig=MouseLeft", ""), at(99));
        let place = input.pointer.unwrap();
        (input.presses.len(), !input.held.is_empty(), place.x)
    }

    #[test]
    fn clicks_between_two_ticks_all_count_each_at_its_place() {
        let mut keyboard = Keyboard::default();
        for x in [1, 1, 2] {
            push_button(&mut keyboard, x);
            keyboard.release(BUTTON, at(x));
        }
        push_button(&mut keyboard, 3);
        assert_eq!(tick(&mut keyboard), (2, false, 1));
        assert_eq!(tick(&mut keyboard), (1, false, 2));
        assert_eq!(tick(&mut keyboard), (1, true, 3));
        assert_eq!(tick(&mut keyboard), (0, true, 99));
    }

    #[test]
    fn a_quick_drag_begins_and_ends_where_it_did() {
        let mut keyboard = Keyboard::default();
        push_button(&mut keyboard, 1);
        keyboard.release(BUTTON, at(2));
        assert_eq!(tick(&mut keyboard), (1, true, 1));
        assert_eq!(tick(&mut keyboard), (0, false, 2));
        assert_eq!(tick(&mut keyboard), (0, false, 99));
    }

    #[test]
    fn a_held_key_keeps_the_name_that_it_was_pressed_with() {
        let bound = bindings("left=A", "");
        let mut keyboard = Keyboard::default();
        keyboard.press(&Press::new(key("@Q"), None, &french()));
        let repeat = Press::new(key("@Q"), None, &Layout::default());
        assert_eq!(keyboard.press(&repeat), Stroke::Repeat);
        assert_eq!(keyboard.take_input(&bound, None).held, [ACTION]);
        keyboard.release(key("@Q"), None);
        assert!(keyboard.take_input(&bound, None).held.is_empty());
    }
}
