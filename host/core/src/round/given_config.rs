//! One of a journal's configs, as the round's build is given it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Journal, StoredConfig};
use crate::declaration::{Overrides, Rejection};
use crate::guest::{ConfigNumber, Program, Settings};

pub struct GivenConfig {
    program: Arc<Program>,
    pub(super) number: ConfigNumber,
    pub(super) stored: StoredConfig,
    passed_over: Vec<String>,
    /// Values are checked when a mod sets them, and again when the journal is played.
    last_accepted: RefCell<Overrides>,
}

impl GivenConfig {
    pub(super) fn new(
        program: &Arc<Program>,
        journal: &mut Journal,
        number: ConfigNumber,
    ) -> Rc<Self> {
        let stored = journal.config(number).clone();
        // The build that was running has checked each config as it came. A later one has not.
        if journal.earlier_builds > 0 {
            let passed_over = journal.passed_over.entry(number);
            passed_over.or_insert_with(|| program.unacceptable(&stored.overrides()));
        }
        Rc::new(Self {
            program: program.clone(),
            number,
            stored,
            passed_over: journal
                .passed_over
                .get(&number)
                .cloned()
                .unwrap_or_default(),
            last_accepted: RefCell::default(),
        })
    }

    /// Its size as text.
    pub fn bytes(&self) -> usize {
        self.stored.json().len()
    }

    pub(super) fn overrides(&self) -> Overrides {
        let mut overrides = self.stored.overrides();
        for name in &self.passed_over {
            overrides.remove(name);
        }
        overrides
    }

    /// `mod_values` are those that mods have set.
    pub(super) fn settings(&self, mod_values: &Overrides) -> Rc<Settings> {
        let answers_of = |rule: &str| self.stored.earlier_answers_of(rule).unwrap_or(self.number);
        let settings = Settings::new(self.program.declaration(), &self.overrides(), answers_of);
        settings.under_mods(mod_values, self.stored.mods.hash)
    }

    /// Says why the game will not have these values laid over the config, if it will not.
    pub fn check_with(&self, mod_values: &Overrides) -> Result<(), String> {
        if mod_values.is_empty() || *self.last_accepted.borrow() == *mod_values {
            return Ok(());
        }
        let mut overrides = self.overrides();
        overrides.extend(mod_values.clone());
        let rejections = self
            .program
            .check(&overrides)
            .map_err(|fault| fault.to_string())?;
        if let Some(Rejection { setting, reason }) = rejections.first() {
            return Err(format!("the game rejects `{setting}`: {reason}"));
        }
        self.last_accepted.replace(mod_values.clone());
        Ok(())
    }
}
