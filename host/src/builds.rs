//! Starts the rounds of a replay for a command that may wait for the compiler.

use std::sync::Arc;

use anyhow::Result;
use host_core::format::replay::Recorded;
use host_core::guest::Program;
use host_core::round::Round;

use crate::game;

pub struct Builds {
    /// Plays in place of the recorded builds.
    other: Option<Arc<Program>>,
    /// Most rounds have the same build as the one before.
    latest_recorded: Option<Arc<Program>>,
}

impl Builds {
    pub fn new(other: Option<Arc<Program>>) -> Self {
        Self {
            other,
            latest_recorded: None,
        }
    }

    pub fn has_other(&self) -> bool {
        self.other.is_some()
    }

    pub fn start(&mut self, recorded: &Recorded) -> Result<Round> {
        match &self.other {
            Some(other) => Ok(recorded.start(other.clone())?),
            None => self.start_as_recorded(recorded),
        }
    }

    pub fn start_as_recorded(&mut self, recorded: &Recorded) -> Result<Round> {
        let program = match &self.latest_recorded {
            Some(latest) if recorded.was_played_by(latest) => latest.clone(),
            _ => game::compile_recorded(recorded.source.clone())?,
        };
        self.latest_recorded = Some(program.clone());
        Ok(recorded.start(program)?)
    }
}
