//! Keys, and what they are bound to.

mod bindings;
mod command;
mod key;

pub use bindings::{Binding, Bindings, Target, keys_of};
pub use command::Command;
pub use key::Key;
