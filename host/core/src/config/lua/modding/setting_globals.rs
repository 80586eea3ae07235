//! Makes a mod's globals give the settings that are in force in the round.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Lua, MultiValue};

use super::api::{Api, fail};
use super::commands::read_value;
use crate::config::lua::convert;
use crate::config::lua::interpreter::Interpreter;
use crate::declaration::Value;
use crate::guest::Settings;

/// Another Lua state may have to answer, and the journal keeps what it says.
const STEPS_PER_QUESTION: usize = 2048;

#[derive(Clone, Default)]
pub struct SettingGlobals(RefCell<Option<Rc<Settings>>>);

impl SettingGlobals {
    /// The next `update` shows every setting anew.
    pub fn forget(&self) {
        self.0.take();
    }

    pub fn restore(&self, then: &Self) {
        self.0.replace(then.0.borrow().clone());
    }

    pub fn update(
        &self,
        interpreter: &Interpreter,
        api: &Rc<Api>,
        in_force: &Rc<Settings>,
    ) -> mlua::Result<()> {
        let old = self.0.replace(Some(in_force.clone()));
        if old.as_ref().is_some_and(|old| Rc::ptr_eq(old, in_force)) {
            return Ok(());
        }
        let lua = &interpreter.machine.lua;
        interpreter.without_heap_limit(|| {
            for (index, setting) in api.declaration().settings.iter().enumerate() {
                let value = in_force.value(&setting.name);
                if old
                    .as_ref()
                    .is_some_and(|old| old.value(&setting.name) == value)
                {
                    continue;
                }
                let shown = match value {
                    Some(Value::Function(_)) => mlua::Value::Function(rule(api, lua, index)?),
                    Some(value) => convert::to_lua(lua, &value)?,
                    None => mlua::Value::Nil,
                };
                interpreter.environment.show(&setting.name, shown)?;
            }
            Ok(())
        })
    }
}

/// A handler asks a rule as the game does, so the two get the same answers.
fn rule(api: &Rc<Api>, lua: &Lua, index: usize) -> mlua::Result<Function> {
    let name = &api.declaration().settings[index].name;
    api.function(lua, name, move |api, lua, arguments: MultiValue| {
        let rule = &api.declaration().settings[index];
        let mut values = Vec::new();
        for (argument, value) in rule.arguments().iter().zip(&arguments) {
            values.push(read_value(api, argument, value)?);
        }
        let mut missing = rule.arguments()[values.len()..].iter();
        if let Some(argument) = missing.find(|argument| argument.is_required()) {
            return fail(format!(
                "the rule `{}` needs `{}`",
                rule.name, argument.name
            ));
        }
        api.spend(STEPS_PER_QUESTION)?;
        let guest = api
            .turn
            .borrow()
            .as_ref()
            .map(|turn| turn.borrow().guest.clone());
        let answer = guest.and_then(|guest| guest.borrow().ask_rule(&rule.name, &values));
        answer
            .map(|answer| convert::to_lua(lua, &answer))
            .transpose()
    })
}
