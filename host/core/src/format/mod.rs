//! File formats, as codecs over bytes. `docs/formats.md` describes ours, and their bytes are a
//! promise.

pub mod choices;
mod chunks;
pub mod gif;
pub mod replay;
pub mod save;

pub use chunks::Flaw;
