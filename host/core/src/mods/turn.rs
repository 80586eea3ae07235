//! The mods' turn between two updates: the round as they see it, and what they do.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Act, Display, Ending, Shown};
use crate::declaration::{ActionId, Overrides};
use crate::guest::{Effect, Fault, Guest};
use crate::limits;
use crate::round::{GivenConfig, Tick};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Liveness {
    /// The turn is new, and its acts go into the journal.
    Live,
    /// The journal has its acts already. The mods take it again only for their variables.
    Muted,
    /// The same, but all that they would do is worked out, to be compared.
    Audited,
}

pub struct Turn {
    pub liveness: Liveness,
    pub tick: Tick,
    pub held: Vec<ActionId>,
    pub guest: Rc<RefCell<Guest>>,
    pub config: Rc<GivenConfig>,
    /// These two are as they will be after the acts so far. An act that changes neither is left out.
    pub mod_values: Rc<Overrides>,
    pub display: Option<Rc<Display>>,
    pub acts: Vec<Act>,
    /// What is no part of the round: printed lines, and writes to the save.
    pub effects: Vec<Effect>,
    pub wants_restart: bool,
    /// The game has failed when a mod asked for its report. No more handlers run.
    pub fault: Option<Fault>,
    /// What the mods have spent, counted as fuel.
    pub work: u64,
}

impl Turn {
    pub fn ending(&self) -> Option<&Ending> {
        self.display.as_ref()?.ending.as_ref()
    }

    fn display_mut(&mut self) -> &mut Display {
        Rc::make_mut(self.display.get_or_insert_default())
    }

    pub fn show(&mut self, label: String, value: Option<Shown>) -> Result<(), String> {
        if let Some(display) = &self.display {
            let old = display.value(&label);
            if old == value.as_ref() {
                return Ok(());
            }
            if old.is_none() && display.lines.len() >= limits::SHOWN_LINES {
                return Err(format!(
                    "the limit of {} lines is reached: remove one with `round.show(label, nil)`",
                    limits::SHOWN_LINES
                ));
            }
        }
        self.display_mut().show(&label, value.clone());
        self.acts.push(Act::Show(label, value));
        Ok(())
    }

    /// The first ending counts.
    pub fn end(&mut self, ending: Ending) {
        if self.ending().is_none() {
            self.display_mut().ending = Some(ending.clone());
            self.acts.push(Act::End(ending));
        }
    }

    /// Those of the values that mods have not set already.
    pub fn changes_among(&self, mut values: Overrides) -> Overrides {
        values.retain(|name, value| self.mod_values.get(name) != Some(value));
        values
    }

    /// The error says why the game will not have these values.
    pub fn set(&mut self, values: Overrides) -> Result<(), String> {
        let mut all = Overrides::clone(&self.mod_values);
        all.extend(values.clone());
        self.config.check_with(&all)?;
        self.mod_values = Rc::new(all);
        self.acts.push(Act::Set(values));
        Ok(())
    }

    pub fn print(&mut self, line: String) {
        // One more line says that the limit is reached, if one handler has printed them all.
        if self.effects.len() <= limits::LUA_PRINTS {
            self.effects.push(Effect::Log(line));
        }
    }
}
