//! What can be told from a config's text without running it.

mod api_slips;
mod chunk;
mod foreign;
mod globals;
pub mod hints;
mod lexer;
mod outline;
mod parser;
pub mod parts;
pub mod repair;
mod scopes;
pub mod slips;
mod undefined_reads;

pub use api_slips::api_slips;
pub use chunk::{Chunk, Source};
pub use lexer::is_name;
pub use outline::{Access, Binding, Name, Target};
pub use undefined_reads::UndefinedReads;

pub const STANDARD_TABLES: [&str; 4] = ["math", "string", "table", "utf8"];
