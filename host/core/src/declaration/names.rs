//! The checks on the names in a declaration.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use sdk::abi::names;

use crate::limits;
use crate::text::quote;

/// What the names of one kind of thing must satisfy.
pub struct NameRules {
    noun: &'static str,
    most: usize,
    objection: fn(&str) -> Option<&'static str>,
}

pub const SETTING_NAMES: NameRules = NameRules {
    noun: "setting",
    most: limits::SETTINGS,
    objection: names::setting_objection,
};
pub const ACTION_NAMES: NameRules = NameRules {
    noun: "action",
    most: limits::ACTIONS,
    objection: names::action_objection,
};
pub const CHOICE_NAMES: NameRules = NameRules {
    noun: "choice",
    most: limits::SETTINGS,
    objection: names::choice_objection,
};
pub const ARGUMENT_NAMES: NameRules = NameRules {
    noun: "rule argument",
    most: limits::RULE_ARGUMENTS,
    objection: names::argument_objection,
};
pub const FIELD_NAMES: NameRules = NameRules {
    noun: "field",
    most: limits::FIELDS,
    objection: names::field_objection,
};
pub const EVENT_NAMES: NameRules = NameRules {
    noun: "event",
    most: limits::EVENTS,
    objection: names::event_objection,
};
pub const COMMAND_NAMES: NameRules = NameRules {
    noun: "command",
    most: limits::COMMANDS,
    objection: names::command_objection,
};

impl NameRules {
    pub fn check<'a>(&self, names: impl ExactSizeIterator<Item = &'a String>) -> Result<()> {
        let Self {
            noun,
            most,
            objection,
        } = *self;
        let count = names.len();
        ensure!(
            count <= most,
            "{count} {noun}s are more than the limit of {most}"
        );
        let mut seen = BTreeSet::new();
        for name in names {
            let is_new = seen.insert(name);
            let why = match objection(name) {
                Some(why) => why,
                None if is_new => continue,
                None => "it is declared twice",
            };
            bail!("{} cannot be the name of any {noun}: {why}", quote(name));
        }
        Ok(())
    }
}
