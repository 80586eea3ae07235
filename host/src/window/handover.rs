//! What one scene leaves to the next of the keys, the pads and the focus.

use std::collections::BTreeMap;

use host_core::input::pad::{Outcome, PadEvent, Pads};
use host_core::input::{Key, Layout};
use host_core::player::Event;

#[derive(Default)]
pub(super) struct Handover {
    layout: Layout,
    is_unfocused: bool,
    pads: Pads,
    /// How each pad that is still there was announced, by its seat.
    plugged: BTreeMap<usize, PadEvent>,
    down: Vec<Key>,
    /// These went down in an earlier scene. This one hears nothing of them until they are up.
    left_over: Vec<Key>,
}

impl Handover {
    /// Returns what a scene that begins now has missed.
    pub fn begin_scene(&mut self) -> Vec<Event> {
        self.left_over = self.down.clone();
        let mut events = vec![Event::LayoutChanged(self.layout.clone())];
        events.extend(self.plugged.values().cloned().map(Event::Pad));
        if self.is_unfocused {
            events.push(Event::FocusLost);
        }
        events
    }

    /// Notes an event, and says whether the scene is to hear of it.
    pub fn admits(&mut self, event: &Event) -> bool {
        match event {
            Event::KeyDown(key) | Event::KeyDownInLayer { key, .. } => {
                if !self.down.contains(key) {
                    self.down.push(*key);
                }
                return !self.left_over.contains(key);
            }
            Event::KeyUp(key) => {
                self.down.retain(|down| down != key);
                self.left_over.retain(|down| down != key);
            }
            Event::FocusLost => {
                self.is_unfocused = true;
                self.down.clear();
                self.left_over.clear();
            }
            Event::FocusGained => self.is_unfocused = false,
            Event::LayoutChanged(layout) => self.layout = layout.clone(),
            // A pad's button does not repeat, so one that is down needs no holding back.
            Event::Pad(event) => match self.pads.handle(event.clone()) {
                Some(Outcome::Seated { seat, .. }) => _ = self.plugged.insert(seat, event.clone()),
                Some(Outcome::Left { seat }) => _ = self.plugged.remove(&seat),
                _ => {}
            },
            _ => {}
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use host_core::input::pad::{PadChange, PadId};

    use super::*;

    #[test]
    fn a_key_that_ended_a_scene_repeats_in_vain_until_it_is_pressed_anew() {
        let mut handover = Handover::default();
        assert!(handover.admits(&Event::KeyDown(Key::ENTER)));
        handover.begin_scene();
        assert!(!handover.admits(&Event::KeyDown(Key::ENTER)));
        assert!(handover.admits(&Event::KeyDown(Key::LEFT)));
        handover.begin_scene();
        assert!(!handover.admits(&Event::KeyDown(Key::ENTER)));
        handover.admits(&Event::KeyUp(Key::ENTER));
        assert!(handover.admits(&Event::KeyDown(Key::ENTER)));
    }

    #[test]
    fn a_new_scene_hears_of_the_pads_in_the_order_of_their_seats_and_of_a_lost_focus() {
        let of_pad = |number, change| {
            let pad = PadId(number);
            Event::Pad(PadEvent { pad, change })
        };
        let plugged = || PadChange::Plugged {
            name: "pad".into(),
            identity: String::new(),
        };
        let mut handover = Handover::default();
        handover.admits(&of_pad(1, plugged()));
        handover.admits(&of_pad(2, plugged()));
        handover.admits(&of_pad(1, PadChange::Unplugged));
        handover.admits(&of_pad(3, plugged()));
        handover.admits(&Event::FocusLost);
        assert!(matches!(
            handover.begin_scene()[..],
            [
                Event::LayoutChanged(_),
                Event::Pad(PadEvent { pad: PadId(3), .. }),
                Event::Pad(PadEvent { pad: PadId(2), .. }),
                Event::FocusLost
            ]
        ));
    }
}
