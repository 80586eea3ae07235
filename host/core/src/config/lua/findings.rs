//! Diagnostics that arise while Lua runs. Their places and hints are looked up afterwards.

use std::cell::RefCell;

use mlua::Lua;

use super::machine::{SourceLine, running_line};
use crate::config::diagnostic::{Diagnostic, MOST_DIAGNOSTICS, Severity};

#[derive(PartialEq)]
pub enum Location {
    /// The line that was running.
    Line,
    /// The place where this path is assigned.
    Path(String),
    UndefinedGlobal(String),
}

#[derive(PartialEq)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub location: Location,
    pub line: Option<SourceLine>,
}

#[derive(Default)]
pub struct Findings(RefCell<Vec<Finding>>);

impl Findings {
    pub fn is_full(&self, severity: Severity) -> bool {
        let findings = self.0.borrow();
        let alike = findings
            .iter()
            .filter(|found| found.diagnostic.severity == severity);
        alike.count() >= MOST_DIAGNOSTICS
    }

    /// What a loop finds again is noted once.
    pub fn add(&self, lua: &Lua, diagnostic: Diagnostic, location: Location) {
        let finding = Finding {
            diagnostic,
            location,
            line: running_line(lua),
        };
        if !self.is_full(finding.diagnostic.severity) && !self.0.borrow().contains(&finding) {
            self.0.borrow_mut().push(finding);
        }
    }

    /// Makes this the only finding. Of a rule's errors only the last can be the one that ended it.
    pub fn replace(&self, lua: &Lua, diagnostic: Diagnostic, location: Location) {
        self.take();
        self.add(lua, diagnostic, location);
    }

    pub fn take(&self) -> Vec<Finding> {
        self.0.take()
    }
}
