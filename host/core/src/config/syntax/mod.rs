//! What can be told from a config's text without running it.

mod chunk;
mod foreign;
mod lexer;
mod outline;
mod parser;
pub mod repair;
mod scopes;
pub mod slips;

pub use chunk::{Chunk, Source};
pub use outline::{Access, Binding, Name, Target};
