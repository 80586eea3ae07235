//! All that the host draws around and over a game.

pub mod menu;
pub mod overlay;
mod painter;
