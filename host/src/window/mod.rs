//! The driver that has a window, for playing and for watching a replay.

mod clips;
mod compiling;
mod driver;
mod required;
mod sources;
mod surface;

pub use compiling::{Compiled, compile_patiently};
pub use driver::{GameFiles, Window};
pub use sources::Sources;
