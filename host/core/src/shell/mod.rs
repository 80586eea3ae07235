//! All that the host draws around and over a game.

mod caps;
mod font;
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
mod window_size;

pub use menu::{Choice, Menu, MenuData};
pub use notices::Notices;
pub use overlay::{Banner, Overlay};
pub use screen::{BLANK_FRAME, Screen};
pub use stats::Stats;
pub use timeline::Timeline;
pub use window_size::window_size;
