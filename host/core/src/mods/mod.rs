//! Mods: config files that also watch a round and act on it.
//!
//! A mod is one more player. It sees what happened in an update, and what it does goes into the
//! journal before the next one. So a replay runs no Lua.

mod display;

pub use display::{Display, Ending, Shown, Verdict};
