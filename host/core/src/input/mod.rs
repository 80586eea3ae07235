//! Keys, and what they are bound to.

mod bindings;
mod command;
mod key;
mod tick_input;

pub use bindings::{Binding, Bindings, Target, keys_of};
pub use command::Command;
pub use key::Key;
pub use tick_input::{Input, Pointer};
