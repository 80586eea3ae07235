//! What has gone wrong with the mods. Each thing is told once, though rewinds and new rounds meet it
//! again, and it stands until its mod is saved.

use crate::config::Diagnostic;
use crate::limits;
use crate::mods::{ModFailure, ModList};
use crate::text::Message;

#[derive(Default)]
pub(super) struct ModFailures(Vec<ModFailure>);

impl ModFailures {
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter().map(|failure| &failure.diagnostic)
    }

    /// Returns a line for the terminal for each failure that is news.
    pub fn update(&mut self, found: Vec<ModFailure>, in_force: &ModList) -> Vec<Message> {
        let is_current = |failure: &ModFailure| in_force.find(&failure.source).is_some();
        self.0.retain(is_current);
        let mut news = Vec::new();
        for failure in found.into_iter().filter(is_current) {
            let is_known = self.0.iter().any(|known| is_same(known, &failure));
            if !is_known && self.0.len() < limits::MOD_FAILURES {
                news.push(Message::Log(failure.diagnostic.to_string()));
                self.0.push(failure);
            }
        }
        news
    }
}

fn is_same(one: &ModFailure, other: &ModFailure) -> bool {
    one.subject == other.subject && one.diagnostic.place == other.diagnostic.place
}
