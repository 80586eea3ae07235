//! When a setting applies: the strength of the computer means nothing to a person who plays alone.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use super::{Declaration, Kind, Overrides, Setting, Value};
use crate::limits;
use crate::text::{one_line, quote};

/// It holds while each setting that it names has one of the values listed for it.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Condition(BTreeMap<String, Vec<Value>>);

impl Condition {
    /// Each setting that it names, with the values for which it holds.
    pub fn terms(&self) -> impl Iterator<Item = (&String, &Vec<Value>)> {
        self.0.iter()
    }

    /// `value_of` gives the value in force of a setting.
    pub fn holds(&self, value_of: impl Fn(&str) -> Option<Value>) -> bool {
        self.terms()
            .all(|(name, values)| value_of(name).is_some_and(|value| values.contains(&value)))
    }

    /// `owner` is the name of the setting that has this condition.
    pub(super) fn check(&self, owner: &str, declaration: &Declaration) -> Result<()> {
        ensure!(
            self.0.len() <= limits::CONDITION_SETTINGS,
            "`when` names more than the limit of {} settings",
            limits::CONDITION_SETTINGS
        );
        for (name, values) in self.terms() {
            let Some(setting) = declaration.setting(name) else {
                bail!("`when` names {}, which is no setting", quote(name));
            };
            ensure!(name != owner, "`when` names the setting itself");
            let is_plain = !setting.is_rule() && setting.lists == 0;
            ensure!(
                is_plain && matches!(setting.kind, Kind::Boolean | Kind::Choice),
                "`when` names `{name}`, which is no plain boolean or choice"
            );
            ensure!(!values.is_empty(), "`when` lists no value of `{name}`");
            for value in values {
                ensure!(
                    setting.admits(value),
                    "in `when`, `{name}` must be {}, not {}",
                    setting.expectation(0),
                    one_line(&value.to_string(), super::defaults::VALUE_CHARACTERS)
                );
            }
        }
        Ok(())
    }
}

impl Declaration {
    /// False if the game ignores this setting, given the others and no mod.
    pub fn applies(&self, setting: &Setting, overrides: &Overrides) -> bool {
        setting.when.holds(|name| {
            let other = self.setting(name)?;
            let given = overrides.get(name).filter(|value| other.admits(value));
            given.or(other.default.as_ref()).cloned()
        })
    }
}
