//! Drawing into the game's own framebuffer.

mod color;
mod geometry;
mod screen;
mod shapes;
mod sprite;
mod text;

pub use color::Color;
pub use geometry::{Point, Rect};
pub use screen::Screen;
pub use sprite::{Sprite, Stamp};
pub use text::{Align, TextStyle};
