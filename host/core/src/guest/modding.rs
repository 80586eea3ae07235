//! The imports through which a game and its mods talk: events go out, and commands come in.

use super::imports::{Imports, Result, count_towards_quota, stop};
use crate::limits;

/// An event that the game has raised.
#[derive(Clone, Debug, PartialEq)]
pub struct Raised {
    /// Its place in the declaration.
    pub index: usize,
    /// The event's `decode` is known to take them.
    pub bytes: Vec<u8>,
}

impl Imports<'_> {
    pub fn raise(&mut self, index: u32, pointer: u32, len: u32) -> Result<()> {
        self.require_play("raise")?;
        let current = &mut self.host.current;
        count_towards_quota(&mut current.raised_events, limits::RAISED_EVENTS, "events")?;
        current.raised_bytes = current.raised_bytes.saturating_add(len as usize);
        if current.raised_bytes > limits::RAISED_BYTES {
            return stop(format!(
                "the events of one call are larger than the limit of {}",
                limits::size(limits::RAISED_BYTES)
            ));
        }
        let bytes = self.read("raise", pointer, len, limits::RAISED_BYTES)?;
        let index = index as usize;
        let Some(event) = self.host.settings.declaration().events.get(index) else {
            return stop(format!("`raise` was given {index}, which is no event"));
        };
        if !event.can_decode(&bytes) {
            return stop(format!(
                "`raise` was given {len} bytes that are not the fields of the event `{}`",
                event.name
            ));
        }
        self.host.raised.push(Raised { index, bytes });
        Ok(())
    }

    pub fn command(&mut self, pointer: u32, room: u32) -> Result<i32> {
        let Some(bytes) = self.host.command.clone() else {
            return stop("only `ph_event`, when it is given a command, may call `command`");
        };
        self.write("command", pointer, room, &bytes)
    }
}
