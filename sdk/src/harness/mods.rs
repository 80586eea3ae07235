//! The harness in the place of a mod.

use super::Harness;
use crate::Moddable;
use crate::moddable::{Commands, Messages};

impl<G: Moddable> Harness<G> {
    /// Gives the game a command, as a mod would. No time passes.
    ///
    /// # Panics
    /// If a field is out of its bounds.
    #[track_caller]
    pub fn command(&mut self, command: G::Command) -> &mut Self {
        for (field, in_bounds) in command.inspect() {
            assert!(
                in_bounds,
                "the host would refuse this command: `{field}` is out of bounds"
            );
        }
        self.host.serve(|| self.runner.command(command));
        self
    }

    /// Tells the game that a mod has ended the round.
    pub fn end_by_mod(&mut self) -> &mut Self {
        self.host.serve(|| self.runner.end_by_mod());
        self
    }

    /// Every event raised so far.
    pub fn events(&self) -> Vec<G::Event> {
        let mut events = Vec::new();
        for (index, bytes) in &self.host.events {
            events.push(G::Event::decode(*index, &mut bytes.as_slice()));
        }
        events
    }
}
