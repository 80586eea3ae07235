//! Pixelhost's player, with no platform: no files, threads, sockets, clock, wasm engine or window.
//!
//! It is no API. Anything here may change in any release.

pub mod config;
pub mod declaration;
pub mod format;
pub mod frame;
pub mod input;
pub mod limits;
pub mod shell;
pub mod sound;
pub mod stopwatch;
pub mod text;
