//! Compiles a source. If Lua rejects it, finds the repairs that make Lua accept it.

use mlua::{Function, Table};

use super::machine::{Failure, FailureKind, Machine};
use crate::config::diagnostic::{Diagnostic, MOST_DIAGNOSTICS};
use crate::config::syntax::repair::{self, Repair};
use crate::config::syntax::{Chunk, Source};
use crate::limits;

/// Each repair reads the whole code again, so a very long file gets fewer of them.
const MOST_BYTES_TO_REPAIR: usize = 3 * limits::CONFIG_BYTES;

pub struct Compiled {
    /// `None` if even the repairs did not help. The chunk is empty then.
    pub function: Option<Function>,
    pub chunk: Chunk,
    pub diagnostics: Vec<Diagnostic>,
}

pub struct Compiler<'a> {
    pub machine: &'a Machine,
    pub globals: &'a Table,
    /// By which Lua's errors name the chunk.
    pub number: usize,
}

type Outcome = Result<Function, Failure>;

fn line_of(failure: &Failure) -> usize {
    failure.line.map_or(1, |at| at.line)
}

impl Compiler<'_> {
    pub fn compile(&self, source: Source) -> Compiled {
        let mut code = repair::normalize(&source.text);
        let most_repairs = (MOST_BYTES_TO_REPAIR / code.len().max(1)).clamp(1, MOST_DIAGNOSTICS);
        let mut diagnostics = Vec::new();
        let mut outcome = self.attempt(&code);
        while let Err(failure) = &outcome
            && diagnostics.len() < most_repairs
            && let Some((repair, next_outcome)) = self.find_repair(&code, failure)
        {
            for diagnostic in repair.diagnostics {
                diagnostics.push(diagnostic.at(source.place(repair.line)));
            }
            code = repair.code;
            outcome = next_outcome;
        }
        if let Err(failure) = &outcome {
            let message = match failure.kind {
                FailureKind::Syntax => format!("this is not Lua: {}", failure.message),
                FailureKind::Limit | FailureKind::Runtime => failure.message.clone(),
            };
            // It is no news that the search for repairs ran out, of time or of patience.
            let search_ran_out = diagnostics.len() >= most_repairs
                || (failure.kind != FailureKind::Syntax && !diagnostics.is_empty());
            if !search_ran_out {
                diagnostics.push(Diagnostic::error(message).at(source.place(line_of(failure))));
            }
            code.clear();
        }
        Compiled {
            function: outcome.ok(),
            chunk: Chunk::new(source, code),
            diagnostics,
        }
    }

    fn attempt(&self, code: &str) -> Outcome {
        self.machine.compile(self.number, code, self.globals)
    }

    /// A repair that takes Lua past this failure, and what Lua makes of the code then.
    fn find_repair(&self, code: &str, failure: &Failure) -> Option<(Repair, Outcome)> {
        if failure.kind != FailureKind::Syntax {
            return None;
        }
        let line = line_of(failure);
        let repairs = repair::repairs_for(code, line);
        let is_line_doubtful = repairs.iter().any(|repair| repair.line == line);
        for repair in repairs {
            let outcome = self.attempt(&repair.code);
            let helps = match &outcome {
                Ok(_) => true,
                Err(next) if next.kind != FailureKind::Syntax => repair.line == line,
                Err(next) if line_of(next) == line => {
                    is_line_doubtful && next.message != failure.message
                }
                Err(next) => line_of(next) > line,
            };
            if helps {
                return Some((repair, outcome));
            }
        }
        None
    }
}
