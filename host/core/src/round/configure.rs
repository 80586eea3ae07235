//! Tells a round's game of new settings: a config's, and those that mods lay over it.

use std::rc::Rc;

use super::{GivenConfig, Round};
use crate::declaration::{Overrides, Rejection};
use crate::guest::{ConfigNumber, Effect, Event, Fault, Settings};

/// What the host spends on each byte of a config, as text and as the game reads it, counted as fuel.
const CONFIG_BYTE_WORK: u64 = 50;
/// The same for having the game check a mod's values.
const CHECK_WORK: u64 = 1_000_000;

impl Round {
    /// The config at the round's position.
    pub(super) fn given_config(&mut self) -> Rc<GivenConfig> {
        if self.given.number != self.position.config {
            self.given = GivenConfig::new(&self.program, &mut self.journal, self.position.config);
        }
        self.given.clone()
    }

    pub(super) fn settings_in_force(&mut self) -> Rc<Settings> {
        let config = self.given_config();
        let settings = config.settings(&self.position.mod_values);
        self.position.work += CONFIG_BYTE_WORK * (config.bytes() + settings.bytes()) as u64;
        settings
    }

    pub(super) fn configure(&mut self, number: ConfigNumber) -> Result<(), Fault> {
        let old = self.given_config();
        self.position.config = number;
        if !self.position.mod_values.is_empty() {
            self.let_player_win(&old);
        }
        let mod_values = self.position.mod_values.clone();
        self.send_settings(|rejection| {
            let is_players = !mod_values.contains_key(&rejection.setting);
            is_players.then_some(Effect::Rejection(rejection))
        })?;
        self.update_mods()
    }

    /// Drops what mods have set where the config has changed, or no longer goes with it.
    fn let_player_win(&mut self, old: &GivenConfig) {
        let new = self.given_config();
        let before = old.overrides();
        let after = new.overrides();
        let values = Rc::make_mut(&mut self.position.mod_values);
        values.retain(|name, _| match (before.get(name), after.get(name)) {
            (Some(before), Some(after)) => before.means_the_same_as(after),
            (before, after) => before == after,
        });
        self.position.work += CHECK_WORK;
        if new.check_with(values).is_err() {
            values.clear();
        }
    }

    /// Values that this build rejects are passed over.
    pub(super) fn set_mod_values(&mut self, values: &Overrides) -> Result<(), Fault> {
        let mut all = Overrides::clone(&self.position.mod_values);
        all.extend(values.clone());
        self.position.work += CHECK_WORK;
        if self.given_config().check_with(&all).is_err() {
            return Ok(());
        }
        self.position.mod_values = Rc::new(all);
        // A mod's value ends with the round, so one that is put off never applies.
        self.send_settings(|Rejection { setting, reason }| {
            let mut notice = format!("a mod cannot change `{setting}` now");
            if !reason.is_empty() {
                notice += &format!(": {reason}");
            }
            values
                .contains_key(&setting)
                .then_some(Effect::Notice(notice))
        })
    }

    pub(super) fn unset_mod_value(&mut self, name: &str) -> Result<(), Fault> {
        Rc::make_mut(&mut self.position.mod_values).remove(name);
        let config = self.given_config();
        self.let_player_win(&config);
        self.send_settings(|rejection| {
            (rejection.setting == name).then_some(Effect::Rejection(rejection))
        })
    }

    /// `tell` says what the player is to hear of a change that the game puts off.
    fn send_settings(&mut self, tell: impl Fn(Rejection) -> Option<Effect>) -> Result<(), Fault> {
        let settings = self.settings_in_force();
        let earlier_effects = self.effects_waiting();
        let sent = self.send(Event::Settings(settings));
        self.note_new_rules();
        let mut guest = self.guest.borrow_mut();
        for effect in guest.effects().split_off(earlier_effects) {
            match effect {
                Effect::Rejection(rejection) => guest.effects().extend(tell(rejection)),
                other => guest.effects().push(other),
            }
        }
        sent
    }
}
