//! `default()`, through which a rule builds on the game's own answer.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Error, Function, Lua};

use super::convert::to_lua;
use super::rules::Rule;
use crate::config::schema::{OWN_ANSWER, Schema};
use crate::declaration::Value;

/// `default()` looks through so many of its callers for the rule that it belongs to.
const MOST_CALLERS: usize = 32;

/// The question that a rule is being asked.
pub struct Asked {
    pub rule: Function,
    pub own_answer: Option<Value>,
    /// All the rules in force, since one may call another.
    pub rules: Rc<BTreeMap<String, Rc<Rule>>>,
}

pub struct OwnAnswer {
    asked: Rc<RefCell<Option<Asked>>>,
    function: Function,
}

impl OwnAnswer {
    pub fn new(lua: &Lua, schema: Rc<Schema>) -> mlua::Result<Self> {
        let asked = Rc::new(RefCell::new(None::<Asked>));
        let shared = Rc::downgrade(&asked);
        let function = lua.create_function(move |lua, ()| {
            let asked = shared.upgrade().ok_or(Error::CallbackDestructed)?;
            match &*asked.borrow() {
                Some(asked) => to_lua(lua, asked.own_answer(lua, &schema)?),
                None => Err(Error::runtime("only a rule can call `default`")),
            }
        })?;
        Ok(Self { asked, function })
    }

    pub fn while_asked<T>(&self, asked: Asked, call: impl FnOnce() -> T) -> T {
        self.asked.replace(Some(asked));
        let result = call();
        self.asked.take();
        result
    }

    /// The function, if this is its name and a rule is being asked.
    pub fn global(&self, name: &str) -> Option<Function> {
        let is_defined = name == OWN_ANSWER && self.asked.borrow().is_some();
        is_defined.then(|| self.function.clone())
    }
}

impl Asked {
    fn own_answer<'a>(&'a self, lua: &Lua, schema: &'a Schema) -> mlua::Result<&'a Value> {
        let own_answer = match self.called_rule(lua) {
            Some(name) => schema.setting(name).and_then(|rule| rule.fixed_default()),
            None => self.own_answer.as_ref(),
        };
        own_answer.ok_or_else(|| {
            Error::runtime(
                "`default()` has no value here. The game computes this rule's answer, and tells it \
                 only when it asks the rule itself, and only if it was built to",
            )
        })
    }

    /// The rule that is running, if it is not the one that was asked but one that was called.
    fn called_rule(&self, lua: &Lua) -> Option<&str> {
        for level in 1..=MOST_CALLERS {
            let caller = lua.inspect_stack(level, |frame| frame.function())?;
            if caller == self.rule {
                return None;
            }
            if let Some((name, _)) = self.rules.iter().find(|(_, rule)| rule.function == caller) {
                return Some(name);
            }
        }
        None
    }
}
