//! Text for people and from them. What comes from games, configs and file names passes through
//! here, and stays text.

mod escape;
mod lines;
mod message;
mod suggestion;

pub use escape::{is_control, one_line, quote, show_path};
pub use lines::Lines;
pub use message::Message;
pub use suggestion::{nearest, suggest};
