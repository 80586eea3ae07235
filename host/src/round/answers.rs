//! What Lua rules have answered. Lua is not repeatable, so each question is put to it only once.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use indexmap::IndexMap;

use host_core::guest::Oracle;
use host_core::limits;

pub use host_core::guest::Question;

/// In the order they were given. `None` leaves a question to the game's default.
pub type Answers = RefCell<IndexMap<Question, Option<f64>>>;

/// The rules of the config now in force.
pub trait LiveRules {
    /// `first` marks the first question of a call into the game, where a time limit starts anew.
    fn ask(&self, rule: &str, arguments: &[f64], first: bool) -> Option<f64>;
}

/// Answers from the journal, and asks the live config only what is new.
pub(super) struct Memo {
    pub answers: Rc<Answers>,
    pub live: RefCell<Option<Rc<dyn LiveRules>>>,
    /// Whether the live config has been asked in this call.
    pub asked: Cell<bool>,
}

impl Oracle for Memo {
    fn begin_call(&self) {
        self.asked.set(false);
    }

    fn answer(&self, question: Question) -> Option<f64> {
        let mut answers = self.answers.borrow_mut();
        if let Some(&answer) = answers.get(&question) {
            return answer;
        }
        let live = self
            .live
            .borrow()
            .clone()
            .filter(|_| answers.len() < limits::RULE_ANSWERS)?;
        let arguments: Vec<f64> = question
            .arguments
            .iter()
            .copied()
            .map(f64::from_bits)
            .collect();
        let answer = live.ask(&question.rule, &arguments, !self.asked.replace(true));
        answers.insert(question, answer);
        answer
    }
}

impl LiveRules for host_core::config::Rules {
    fn ask(&self, rule: &str, arguments: &[f64], first: bool) -> Option<f64> {
        self.ask(rule, arguments, first)
    }
}
