//! How far an instance has come through its journal.

use super::{ActionNumber, Cursor, Tick};
use crate::guest::ConfigNumber;
use crate::input::Pointer;

#[derive(Clone, Default)]
pub(super) struct Position {
    pub tick: Tick,
    pub cursor: Cursor,
    pub config: ConfigNumber,
    pub held: Vec<ActionNumber>,
    pub pointer: Pointer,
    /// When the game ended the round.
    pub over: Option<Tick>,
    /// The fuel that it took to get here, with the host's own work counted as fuel.
    pub work: u64,
    /// The work at which the next snapshot is taken.
    pub snapshot_due: u64,
}
