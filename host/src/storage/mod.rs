//! The files that outlive a run. `docs/formats.md` describes each, and their bytes are a promise.

mod archive;
mod chunks;
pub mod kept_rounds;
mod record;
pub mod recorder;
pub mod replay;
pub mod save_file;

pub use archive::Archive;
