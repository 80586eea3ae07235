//! All that the host draws around and over a game.

pub mod action_hints;
mod areas;
mod bar;
pub mod brush;
pub mod caps;
pub mod colors;
mod cover;
mod font;
pub mod hints;
pub mod menu;
mod notices;
mod overlay;
pub mod page;
mod problem;
mod results;
mod screen;
mod sidebar;
mod stats;
mod symbols;
mod timeline;
mod window_size;
mod wrapping;

pub use bar::Bar;
pub use cover::Cover;
pub use font::Font;
pub use hints::Line;
pub use notices::Notices;
pub use overlay::Overlay;
pub use problem::{Problem, ProblemSummary, is_error_headline};
pub use results::{Card, CardRow, Mood, Prompt};
pub use screen::{BLANK_FRAME, Screen};
pub use stats::Stats;
pub use timeline::Timeline;
pub use window_size::window_size;
pub use wrapping::wrap;
