//! The imports through which a game asks its rules, and the oracle that answers them.

use std::rc::Rc;

use sdk::abi;

use super::imports::{Imports, Result, count_towards_quota, stop};
use super::settings::Slot;
use super::{ConfigNumber, Host, Settings};
use crate::declaration::{Setting, Value};
use crate::limits;

/// A call of a rule that the config gives a function for.
pub struct Query<'a> {
    pub rule: &'a Setting,
    /// What the rule's `signature` returns.
    pub signature: Option<u64>,
    /// The config under which the rule's answers are filed.
    pub config: ConfigNumber,
    /// As the game gave them. The rule can decode them.
    pub arguments: &'a [u8],
    /// The same for what the game would answer. It is empty if the game has not said.
    pub own_answer: &'a [u8],
    /// Whether an earlier answer for the same arguments is of no account.
    pub is_fresh: bool,
}

impl Query<'_> {
    /// What `default()` gives, if anything.
    pub fn own_value(&self) -> Option<Value> {
        if self.own_answer.is_empty() {
            self.rule.fixed_default().cloned()
        } else {
            self.rule.decode(self.own_answer)
        }
    }
}

/// Answers the rules that a config gives functions for.
pub trait Oracle {
    /// Comes before the first question of each call into the game.
    fn begin_call(&self);

    /// A value that the rule admits. `None` leaves the question to the game.
    fn answer(&self, query: &Query) -> Option<Value>;
}

impl Imports<'_> {
    pub fn rule(&mut self, index: u32, pointer: u32) -> Result<f64> {
        // The quota bounds this work, so it costs no fuel.
        let settings = self.host.settings.clone();
        let rule = self.begin_question("rule", &settings, index)?;
        if !rule.is_numeric_rule() {
            return stop(format!(
                "`rule` takes only numbers, so `{}` needs `ask`",
                rule.name
            ));
        }
        // The first release looked at the arguments only if a function was to get them.
        let mut bytes = Vec::new();
        if matches!(settings.slot(index), Some(Slot::Function { .. })) {
            let range = self.range("rule", pointer, rule.arguments().len() * size_of::<f64>())?;
            bytes = self.memory.read(range).into_owned();
        }
        let answer = self.host.answer(index, &bytes, &[]);
        let number = answer
            .as_ref()
            .or(rule.fixed_default())
            .and_then(Value::number);
        Ok(number.unwrap_or(f64::NAN))
    }

    pub fn ask(
        &mut self,
        index: u32,
        arguments: u32,
        len: u32,
        own: u32,
        own_len: u32,
    ) -> Result<i32> {
        let settings = self.host.settings.clone();
        let rule = self.begin_question("ask", &settings, index)?;
        let arguments = self.read_for_rule(arguments, len)?;
        if !rule.can_decode_arguments(&arguments) {
            return stop(format!(
                "`ask` was given {len} bytes that are not the arguments of `{}`",
                rule.name
            ));
        }
        let own = self.read_for_rule(own, own_len)?;
        if !own.is_empty() && !rule.can_decode(&own) {
            return stop(format!(
                "`ask` was given {own_len} bytes that are not an answer of `{}`",
                rule.name
            ));
        }
        let mut answer = self.host.answer(index, &arguments, &own);
        if answer.is_none() && own.is_empty() {
            answer = rule.fixed_default().cloned();
        }
        let answer = answer.and_then(|answer| rule.encode(&answer));
        self.burn(answer.as_ref().map_or(0, Vec::len))?;
        let result = answer
            .as_ref()
            .map_or(abi::OWN_ANSWER, |bytes| bytes.len() as i32);
        self.host.current.answer = answer.map(Rc::from);
        Ok(result)
    }

    pub fn answer(&mut self, pointer: u32, room: u32) -> Result<i32> {
        self.require_play("answer")?;
        match self.host.current.answer.clone() {
            Some(bytes) => self.write("answer", pointer, room, &bytes),
            None => Ok(abi::OWN_ANSWER),
        }
    }

    /// Checks the caller, the quota and the index.
    fn begin_question<'a>(
        &mut self,
        import: &str,
        settings: &'a Settings,
        index: u32,
    ) -> Result<&'a Setting> {
        self.require_play(import)?;
        let calls = &mut self.host.current.rule_calls;
        count_towards_quota(calls, limits::RULE_CALLS, "rule calls")?;
        match settings.declared(index) {
            Some(rule) if rule.is_rule() => Ok(rule),
            _ => stop(format!("`{import}` was given {index}, which is no rule")),
        }
    }

    fn read_for_rule(&mut self, pointer: u32, len: u32) -> Result<Vec<u8>> {
        if len as usize > limits::SETTING_BYTES {
            return stop(format!(
                "`ask` was given more than the limit of {}",
                limits::size(limits::SETTING_BYTES)
            ));
        }
        self.burn(len as usize)?;
        let range = self.range("ask", pointer, len as usize)?;
        Ok(self.memory.read(range).into_owned())
    }
}

impl Host {
    /// What the config answers to the game's question.
    fn answer(&mut self, index: u32, arguments: &[u8], own_answer: &[u8]) -> Option<Value> {
        let rule = self.settings.declared(index)?;
        let (config, signature) = match self.settings.slot(index)? {
            Slot::Constant(bytes) => return rule.decode(bytes),
            &Slot::Function { config, signature } => (config, signature),
            Slot::Unset | Slot::Bytes(_) => return None,
        };
        let oracle = self.oracle.as_ref()?;
        if !self.current.has_asked_oracle {
            self.current.has_asked_oracle = true;
            oracle.begin_call();
        }
        oracle.answer(&Query {
            rule,
            signature,
            config,
            arguments,
            own_answer,
            is_fresh: rule.fresh,
        })
    }

    /// See [`super::Guest::ask_rule`].
    pub(super) fn answer_mod(&self, name: &str, given: &[Value]) -> Option<Value> {
        let settings = &self.settings.declaration().settings;
        let index = settings.iter().position(|setting| setting.name == name)?;
        let rule = &settings[index];
        let &Slot::Function { config, signature } = self.settings.slot(index as u32)? else {
            return self.settings.value(name);
        };
        let mut bytes = Vec::new();
        for (position, argument) in rule.arguments().iter().enumerate() {
            argument.append_field(given.get(position), &mut bytes)?;
        }
        let oracle = self.oracle.as_ref()?;
        oracle.begin_call();
        let answer = oracle.answer(&Query {
            rule,
            signature,
            config,
            arguments: &bytes,
            own_answer: &[],
            // A replay runs no mod, so a mod's question must not take a place in the order.
            is_fresh: false,
        });
        answer.or_else(|| rule.fixed_default().cloned())
    }
}
