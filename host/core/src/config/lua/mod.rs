//! Runs configs in a Lua that can reach nothing and cannot run long. mlua appears in this folder only.

mod compile;
mod convert;
mod environment;
mod evaluate;
mod machine;
mod rules;

pub use evaluate::{Evaluated, Given, evaluate};
pub use rules::Rules;
