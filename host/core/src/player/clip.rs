//! The last seconds of play, for the driver to make a GIF of.

use std::sync::Arc;

use anyhow::Result;
use sdk::abi::TICKS_PER_SECOND;

use crate::format::replay::Writer;
use crate::guest::Program;
use crate::round::{Round, Tick};

const CLIP_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// The end of a round is shown for this long, however long it has been looked at.
const TICKS_AFTER_OVER: u32 = TICKS_PER_SECOND;

/// Another thread can take this.
pub struct Clip {
    /// A replay file of the round.
    pub replay: Vec<u8>,
    pub program: Arc<Program>,
    pub from: Tick,
    pub to: Tick,
}

impl Clip {
    /// Fails if the round is past a replay's limits.
    pub(super) fn of(round: &Round) -> Result<Self> {
        let mut writer = Writer::default();
        writer.sync(round.journal(), round.program().bytes())?;
        writer.close();
        let shortly_after_over = round.over().map(|over| over + TICKS_AFTER_OVER);
        let to = round.tick().min(shortly_after_over.unwrap_or(Tick::END));
        Ok(Self {
            replay: writer.take_bytes()?,
            program: round.program().clone(),
            from: to.back(CLIP_TICKS),
            to,
        })
    }
}
