//! Runs configs in a Lua that can reach nothing and cannot run long. mlua appears in this folder only.

mod budget;
mod compile;
mod convert;
mod environment;
mod evaluate;
mod failure;
mod library;
mod machine;
mod metatables;
mod pattern;
mod rules;
mod source_line;
#[cfg(test)]
mod testing;

pub use evaluate::{Evaluated, Given, evaluate};
pub use rules::Rules;
