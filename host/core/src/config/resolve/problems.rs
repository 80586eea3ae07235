//! Errors among values that are each valid alone, and the entries that may be to blame.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Configurable;
use super::merge::{Winner, Winners};
use crate::config::diagnostic::{Diagnostic, MOST_DIAGNOSTICS};
use crate::config::layer::EntryId;
use crate::declaration::{Overrides, Rejection};
use crate::input::keys_of;

/// To find what a game objects to, it is asked again without each of this many settings.
const MOST_SUSPECTS: usize = 16;

pub struct Problem {
    pub error: Diagnostic,
    /// Passing over any one of these would help. The likeliest comes first.
    pub suspects: Vec<EntryId>,
}

pub fn keys_bound_twice(winners: &Winners) -> Vec<Problem> {
    let is_action = |winner: &&Winner| winner.id.path.contains("keys.");
    let mut actions: Vec<&Winner> = winners.values().filter(is_action).collect();
    actions.sort_by_key(|action| action.rank());
    let mut owners = BTreeMap::new();
    let mut problems = Vec::new();
    for action in actions {
        for key in action.value.iter().flat_map(keys_of) {
            let earlier = owners.insert(key.on_us_layout(), &action.id);
            // One action may have both a name and its place.
            let Some(earlier) = earlier.filter(|&earlier| *earlier != action.id) else {
                continue;
            };
            let message = format!(
                "the key `{key}` is bound twice: to `{}` and to `{}`",
                earlier.path, action.id.path
            );
            let error = Diagnostic::error(message).help("give one of them another key");
            problems.push(Problem {
                error: error.at(action.place.clone()),
                suspects: vec![action.id.clone(), earlier.clone()],
            });
        }
    }
    problems
}

/// Asks the game about its settings.
pub struct GameCheck<'a> {
    pub game: &'a dyn Configurable,
    pub overrides: &'a Overrides,
    pub winners: &'a Winners,
    /// Only these entries are worth suspecting.
    pub may_pass_over: &'a dyn Fn(&EntryId) -> bool,
}

impl GameCheck<'_> {
    pub fn problems(&self) -> Vec<Problem> {
        match self.game.rejections(self.overrides) {
            Ok(rejections) => self.rejected(&rejections),
            // With nothing set, the game alone is to blame, and the round will show that.
            Err(_) if self.overrides.is_empty() => Vec::new(),
            Err(fault) => vec![self.faulted(&fault)],
        }
    }

    /// The settings that the user gave, the latest first.
    fn given(&self) -> Vec<&Winner> {
        let names = self.overrides.keys();
        let mut given: Vec<&Winner> = names.map(|name| &self.winners[name]).collect();
        given.sort_by_key(|winner| Reverse(winner.rank()));
        given
    }

    /// What the game says when one of the suspects is left out, for each of them.
    fn second_opinions(&self) -> Vec<(&EntryId, Vec<Rejection>)> {
        let ids = self.given().into_iter().map(|winner| &winner.id);
        let mut opinions = Vec::new();
        for id in ids
            .filter(|id| (self.may_pass_over)(id))
            .take(MOST_SUSPECTS)
        {
            let mut others = self.overrides.clone();
            others.remove(&id.path);
            if let Ok(rejections) = self.game.rejections(&others) {
                opinions.push((id, rejections));
            }
        }
        opinions
    }

    fn rejected(&self, rejections: &[Rejection]) -> Vec<Problem> {
        if rejections.is_empty() {
            return Vec::new();
        }
        let given = self.given();
        let opinions = self.second_opinions();
        let mut problems = Vec::new();
        for Rejection { setting, reason } in rejections.iter().take(MOST_DIAGNOSTICS) {
            let own = given.iter().find(|winner| winner.id.path == *setting);
            let mut suspects = Vec::from_iter(own.map(|winner| winner.id.clone()));
            for (id, remaining) in &opinions {
                if remaining.iter().all(|other| other.setting != *setting) {
                    suspects.push(EntryId::clone(id));
                }
            }
            // A setting that was left alone can be rejected because of one that was not.
            let blamed = own.or(given.first());
            if suspects.is_empty() {
                suspects.extend(given.iter().map(|winner| winner.id.clone()));
            }
            let error = Diagnostic::error(format!("the game rejects `{setting}`: {reason}"));
            problems.push(Problem {
                error: error.at(blamed.map(|winner| winner.place.clone())),
                suspects,
            });
        }
        problems
    }

    fn faulted(&self, fault: &str) -> Problem {
        let given = self.given();
        let words: Vec<&str> = fault.split_whitespace().collect();
        let place = given.first().map(|winner| winner.place.clone());
        let opinions = self.second_opinions();
        let cures = opinions.iter().map(|(id, _)| *id);
        let others = given.iter().map(|winner| &winner.id);
        Problem {
            error: Diagnostic::error(words.join(" ")).at(place),
            suspects: cures.chain(others).cloned().collect(),
        }
    }
}
