//! Keys, and what they are bound to.

mod bindings;
mod key;

pub use bindings::{Binding, Bindings, Command, Target, keys_of};
pub use key::Key;
