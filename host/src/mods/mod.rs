//! Where mods come from. Running them is the core's business.

mod catalog;
mod description;
mod in_use;

pub use catalog::{Catalog, is_same_file};
pub use in_use::FilesInUse;
