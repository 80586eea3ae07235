//! The functions of a loaded config, as the game calls them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, MultiValue};

use super::convert::{describe, number_to_lua, scalar};
use super::environment::Environment;
use super::machine::{Failure, Machine};
use crate::config::diagnostic::{Diagnostic, Place, Severity};
use crate::config::syntax::Chunk;
use crate::declaration::{Kind, Setting};
use crate::limits;
use crate::text::Message;

struct Rule {
    function: Function,
    place: Place,
    failed: Cell<bool>,
    clamped: Cell<bool>,
}

pub struct Rules {
    rules: BTreeMap<String, Rule>,
    chunks: Vec<Chunk>,
    faults: RefCell<Vec<Diagnostic>>,
    environment: Rc<Environment>,
    machine: Machine,
}

impl Rules {
    pub(super) fn new(
        machine: Machine,
        environment: Rc<Environment>,
        chunks: Vec<Chunk>,
        functions: impl Iterator<Item = (Function, Place, String)>,
    ) -> Self {
        let rule = |(function, place, name)| {
            (
                name,
                Rule {
                    function,
                    place,
                    failed: false.into(),
                    clamped: false.into(),
                },
            )
        };
        Self {
            rules: functions.map(rule).collect(),
            chunks,
            faults: RefCell::default(),
            environment,
            machine,
        }
    }

    /// Whether this rule has failed, so that the game's default answers for it.
    pub fn has_failed(&self, name: &str) -> bool {
        self.rules.get(name).is_some_and(|rule| rule.failed.get())
    }

    /// What the config has printed since this was last called.
    pub fn take_printed(&self) -> Vec<Message> {
        self.machine.take_printed()
    }

    /// What has gone wrong since this was last called. Each rule is reported once.
    pub fn take_faults(&self) -> Vec<Diagnostic> {
        self.faults.take()
    }

    fn call(
        &self,
        rule: &Rule,
        setting: &Setting,
        arguments: &[f64],
    ) -> Result<Option<f64>, Failure> {
        let arguments: MultiValue = arguments
            .iter()
            .map(|&argument| number_to_lua(argument))
            .collect();
        let results: MultiValue = self.machine.run(|| rule.function.call(arguments))?;
        let wanted = if setting.kind == Kind::Boolean {
            "true or false"
        } else {
            "a number"
        };
        match results.front().filter(|result| !result.is_nil()) {
            Some(_)
                if results.len() > 1
                    && setting.kind != Kind::Boolean
                    && (results[1].is_integer() || results[1].is_number()) =>
            {
                Err(Failure::runtime(
                    "it returned two numbers. Write decimals with a point, as in 2.5",
                ))
            }
            Some(result) => match scalar(setting, result) {
                Some(value) => Ok(value.number()),
                None => Err(Failure::runtime(format!(
                    "it returned {}, not {wanted}",
                    describe(result)
                ))),
            },
            None => Ok(None),
        }
    }

    /// `first` marks the first question of a call into the game, where the time limit starts anew.
    pub fn ask(&self, name: &str, arguments: &[f64], first: bool) -> Option<f64> {
        if first {
            self.machine.allow(limits::LUA_RULE_TIME);
        }
        let (rule, setting) = (
            self.rules.get(name).filter(|rule| !rule.failed.get())?,
            self.environment.schema.setting(name)?,
        );
        let question = || {
            format!(
                "{name}({})",
                arguments
                    .iter()
                    .map(f64::to_string)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        let answer = self
            .call(rule, setting, arguments)
            .unwrap_or_else(|failure| {
                rule.failed.set(true);
                // The next rule of this tick is not to blame for the time that this one took.
                self.machine.allow(limits::LUA_RULE_TIME);
                let place = failure
                    .line
                    .and_then(|at| Some(self.chunks.get(at.chunk)?.source.place(at.line)))
                    .unwrap_or_else(|| rule.place.clone());
                let fault = Diagnostic::new(
                    Severity::Mistake,
                    format!("the rule `{}` failed: {}", question(), failure.message),
                );
                self.faults.borrow_mut().push(
                    fault
                        .at(place)
                        .help("the game's default stands in until the next save"),
                );
                None
            })?;
        let (min, max) = setting.bounds();
        let whole = if setting.kind == Kind::Integer {
            answer.floor()
        } else {
            answer
        };
        if !(min..=max).contains(&whole) && !rule.clamped.replace(true) {
            let message = format!(
                "the rule `{}` returned {answer}, and is clamped to the range from {min} to {max}",
                question()
            );
            self.faults
                .borrow_mut()
                .push(Diagnostic::new(Severity::Caution, message).at(rule.place.clone()));
        }
        Some(setting.clamp(answer))
    }
}
