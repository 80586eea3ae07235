//! The functions of a loaded config, as the game calls them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, MultiValue};

use super::convert::{describe, number_to_lua, scalar};
use super::interpreter::{Code, Interpreter, find_line};
use super::machine::Failure;
use crate::config::diagnostic::{Diagnostic, Place, Severity};
use crate::config::syntax::hints;
use crate::declaration::{Kind, Setting};
use crate::limits;
use crate::text::Message;

const STAND_IN_HELP: &str = "the game's default stands in until the next save";

pub struct Rule {
    pub function: Function,
    /// The chunk that assigned it.
    code: Rc<Code>,
    place: Place,
    failure: OnceCell<Diagnostic>,
    first_clamping: OnceCell<Diagnostic>,
    second_number_hint: OnceCell<Option<&'static str>>,
}

impl Rule {
    pub fn new(function: Function, code: Rc<Code>, place: Place) -> Self {
        Self {
            function,
            code,
            place,
            failure: OnceCell::new(),
            first_clamping: OnceCell::new(),
            second_number_hint: OnceCell::new(),
        }
    }

    /// Advice, if a second number among its results is a slip.
    fn second_number_hint(&self) -> Option<&'static str> {
        *self.second_number_hint.get_or_init(|| {
            let info = self.function.info();
            let lines = info.line_defined?..=info.last_line_defined?;
            hints::for_two_results(&self.code.chunk, lines)
        })
    }
}

pub struct Rules {
    by_name: BTreeMap<String, Rc<Rule>>,
    codes: Vec<Rc<Code>>,
    interpreter: Rc<Interpreter>,
}

/// A call as messages spell it, such as `wall(3, 4)`.
fn spell_call(name: &str, arguments: &[f64]) -> String {
    let arguments: Vec<String> = arguments.iter().map(f64::to_string).collect();
    format!("{name}({})", arguments.join(", "))
}

impl Rules {
    pub(super) fn new(interpreter: Rc<Interpreter>, codes: Vec<Rc<Code>>) -> Self {
        Self {
            by_name: BTreeMap::new(),
            codes,
            interpreter,
        }
    }

    pub(super) fn add(&mut self, name: &str, rule: Rc<Rule>) {
        self.by_name.insert(name.into(), rule);
    }

    /// Whether this rule has failed, so that the game's default answers for it.
    pub fn has_failed(&self, name: &str) -> bool {
        let rule = self.by_name.get(name);
        rule.is_some_and(|rule| rule.failure.get().is_some())
    }

    /// What the rules have printed since this was last called.
    pub fn take_printed(&self) -> Vec<Message> {
        self.interpreter.machine.take_printed()
    }

    /// All that has gone wrong so far: for each rule, one clamping and one failure at most.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let rules = self.by_name.values();
        rules
            .flat_map(|rule| [rule.first_clamping.get(), rule.failure.get()])
            .flatten()
    }

    /// `first` marks the first question of a call into the game, where the time limit starts anew.
    pub fn ask(&self, name: &str, arguments: &[f64], first: bool) -> Option<f64> {
        let machine = &self.interpreter.machine;
        if first {
            machine.allow(limits::LUA_RULE_TIME);
        }
        let rule = self.by_name.get(name)?;
        let setting = self.interpreter.schema().setting(name)?;
        if rule.failure.get().is_some() {
            return None;
        }
        match self.call(rule, setting, arguments) {
            Ok(answer) => Some(clamp(rule, setting, arguments, answer?)),
            Err(failure) => {
                let call = spell_call(name, arguments);
                rule.failure
                    .get_or_init(|| self.explain(rule, setting, &call, &failure));
                // The next rule of this tick is not to blame for the time that this one took.
                machine.allow(limits::LUA_RULE_TIME);
                None
            }
        }
    }

    fn call(
        &self,
        rule: &Rule,
        setting: &Setting,
        arguments: &[f64],
    ) -> Result<Option<f64>, Failure> {
        let arguments: MultiValue = arguments.iter().copied().map(number_to_lua).collect();
        let machine = &self.interpreter.machine;
        let results: MultiValue = machine.run(|| rule.function.call(arguments))?;
        let Some(result) = results.front().filter(|result| !result.is_nil()) else {
            return Ok(None);
        };
        let wants_number = setting.kind != Kind::Boolean;
        let is_number = |value: &mlua::Value| value.is_integer() || value.is_number();
        if wants_number
            && results.get(1).is_some_and(is_number)
            && let Some(hint) = rule.second_number_hint()
        {
            return Err(Failure::runtime(format!("it returned two numbers. {hint}")));
        }
        let Some(value) = scalar(setting, result) else {
            let wanted = if wants_number {
                "a number"
            } else {
                "true or false"
            };
            let found = describe(result);
            return Err(Failure::runtime(format!(
                "it returned {found}, not {wanted}"
            )));
        };
        Ok(value.number())
    }

    fn explain(&self, rule: &Rule, setting: &Setting, call: &str, failure: &Failure) -> Diagnostic {
        let place = match find_line(&self.codes, failure.line) {
            Some((chunk, line)) => chunk.source.place(line),
            None => rule.place.clone(),
        };
        let findings = self.interpreter.environment.findings.take();
        let mut findings = findings.into_iter();
        let cause = findings.find(|found| failure.message.contains(&found.diagnostic.message));
        let explain = |cause| {
            self.interpreter
                .explain(cause, &rule.code.chunk, Some(setting), &self.codes)
        };
        let help = match cause.and_then(|cause| explain(cause).help) {
            Some(hint) => format!("{hint} ({STAND_IN_HELP})"),
            None => STAND_IN_HELP.into(),
        };
        let message = format!("the rule `{call}` failed: {}", failure.message);
        Diagnostic::new(Severity::Warning, message)
            .at(place)
            .help(help)
    }
}

fn clamp(rule: &Rule, setting: &Setting, arguments: &[f64], answer: f64) -> f64 {
    let (min, max) = setting.bounds();
    let rounded = match setting.kind {
        Kind::Integer => answer.floor(),
        _ => answer,
    };
    if !(min..=max).contains(&rounded) {
        rule.first_clamping.get_or_init(|| {
            let call = spell_call(&setting.name, arguments);
            let message = format!(
                "the rule `{call}` returned {answer}, and is clamped to the range from {min} to {max}"
            );
            Diagnostic::new(Severity::MildWarning, message).at(rule.place.clone())
        });
    }
    setting.clamp(answer)
}
