//! What can be told from a config's text without running it.

pub mod chunk;
pub mod lexer;
pub mod outline;
pub mod repair;
