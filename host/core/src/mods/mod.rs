//! Mods: config files that also watch a round and act on it.
//!
//! A mod is one more player. It sees what happened in an update, and what it does goes into the
//! journal before the next one. So a replay runs no Lua.
//!
//! After an update, the mods that are running take a turn: their handlers are told of each
//! happening, and leave a list of acts. Their Lua is in `config/lua/modding/`.

mod act;
mod agenda;
mod definition;
mod display;
mod happening;
mod running;
mod turn;

pub use act::Act;
pub use agenda::{Agenda, Callback};
pub use definition::{LuaFile, Mod, ModList};
pub use display::{Display, Ending, Shown, Verdict};
pub use happening::{Happening, Topic};
pub use running::{ModFailure, RunningMods, RunningSnapshot};
pub use turn::{Liveness, Turn};

/// The fields of `round` in Lua.
pub const ROUND_MEMBERS: [&str; 12] = [
    "tick", "seconds", "held", "report", "set", "show", "say", "win", "lose", "restart", "state",
    "saved",
];
