//! Keys, and what they are bound to.

mod bindings;
mod command;
mod key;
mod keyboard;
pub mod pad;
mod tick_input;

pub use bindings::{Binding, Bindings, Target, keys_of};
pub use command::Command;
pub use key::Key;
pub use keyboard::{Keyboard, Stroke};
pub use tick_input::{Input, Pointer};
