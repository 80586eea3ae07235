//! Runs a module within limits. wasmtime appears in this folder only.

mod fault;
mod imports;
mod instance;
mod prepare;
mod program;
mod settings;
mod snapshot;

pub use fault::Fault;
pub use imports::{Effect, Oracle};
pub use instance::{Event, Instance};
pub use program::Program;
pub use settings::Settings;
pub use snapshot::Snapshot;
