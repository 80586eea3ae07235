//! The rules that a round is played under, and whether it has kept to them.

use std::rc::Rc;

use super::Round;
use crate::guest::{ConfigNumber, Settings};

/// Once the round is over, these stay as they were then.
#[derive(Clone, Default)]
pub struct PlayedRules {
    /// As the game has them.
    pub settings: Rc<Settings>,
    pub config: ConfigNumber,
    /// The fingerprint has changed since the round began, even if it changed back.
    pub have_changed: bool,
    /// The game looked up the record for its rules as it started.
    game_keeps_records: bool,
}

impl Round {
    pub fn rules(&self) -> &PlayedRules {
        &self.position.rules
    }

    /// Right after the game has started.
    pub(super) fn note_first_rules(&mut self) {
        let guest = self.guest.borrow();
        self.position.rules = PlayedRules {
            settings: guest.settings().clone(),
            config: self.position.config,
            have_changed: false,
            game_keeps_records: guest.has_read_record(),
        };
    }

    /// Right after the game has heard of new settings.
    ///
    /// Only the game knows whether its round has begun. One that keeps a record for each set of
    /// rules looks up that of the new rules if it has not. For any other, the round begins with the first press.
    pub(super) fn note_new_rules(&mut self) {
        if self.position.over.is_some() {
            return;
        }
        let guest = self.guest.borrow();
        let rules = &mut self.position.rules;
        let has_begun = if rules.game_keeps_records {
            !guest.has_read_record()
        } else {
            self.position.has_pressed
        };
        let old = std::mem::replace(&mut rules.settings, guest.settings().clone());
        let differ = old.essential_fingerprint() != rules.settings.essential_fingerprint();
        rules.have_changed = has_begun && (rules.have_changed || differ);
        rules.config = self.position.config;
    }
}
