//! Answers a game's rules. Lua is not repeatable, so each question is put to it only once.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Answers;
use crate::config::Rules;
use crate::guest::{Oracle, Question};
use crate::limits;

/// Answers from the journal, and asks Lua only what is new.
pub(super) struct Answerer {
    answers: Rc<RefCell<Answers>>,
    /// A replay has none.
    rules: RefCell<Option<Rc<Rules>>>,
    /// Lua's time limit starts anew with its first question in each call.
    has_asked_lua: Cell<bool>,
}

impl Answerer {
    pub fn new(answers: Rc<RefCell<Answers>>, rules: Option<Rc<Rules>>) -> Rc<Self> {
        Rc::new(Self {
            answers,
            rules: rules.into(),
            has_asked_lua: false.into(),
        })
    }

    /// Returns the rules that were in force until now.
    pub fn replace_rules(&self, rules: Rc<Rules>) -> Option<Rc<Rules>> {
        self.rules.replace(Some(rules))
    }
}

impl Oracle for Answerer {
    fn begin_call(&self) {
        self.has_asked_lua.set(false);
    }

    fn answer(&self, question: Question) -> Option<f64> {
        let mut answers = self.answers.borrow_mut();
        if let Some(&answer) = answers.get(&question) {
            return answer;
        }
        if answers.len() >= limits::RULE_ANSWERS {
            return None;
        }
        let rules = self.rules.borrow().clone()?;
        let arguments: Vec<f64> = question
            .arguments
            .iter()
            .copied()
            .map(f64::from_bits)
            .collect();
        let is_first = !self.has_asked_lua.replace(true);
        let answer = rules.ask(&question.rule, &arguments, is_first);
        answers.insert(question, answer);
        answer
    }
}
