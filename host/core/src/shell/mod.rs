//! All that the host draws around and over a game.

mod caps;
pub mod hints;
mod knob;
mod menu;
mod menu_page;
mod notices;
mod overlay;
mod painter;
mod screen;
mod sidebar;
mod stats;
mod stepping;
mod timeline;

pub use menu::{Choice, Menu, MenuData};
pub use notices::Notices;
pub use overlay::{Banner, Overlay};
pub use screen::{BLANK_FRAME, Screen, window_size};
pub use stats::Stats;
pub use timeline::Timeline;
