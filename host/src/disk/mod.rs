//! The files that the host reads and keeps.

mod draft;
pub mod files;
pub mod folders;

pub use draft::{Draft, remove_leftovers};
