//! The game's styles of text.

use sdk::prelude::*;

use super::INK;

pub const GOLD: Color = Color::hex(0xFF_D75E);

#[derive(Clone, Copy)]
pub enum TextSize {
    Small,
    Large,
}

impl TextSize {
    pub fn scale(self) -> i32 {
        match self {
            Self::Small => 1,
            Self::Large => 2,
        }
    }

    /// Writes text with a dark rim, which can be read over anything. `at` is its top middle.
    pub fn draw_outlined(self, text: &str, at: Point, color: Color, screen: &mut Screen) {
        let rim = centered(INK).scale(self.scale());
        for shift in Rect::new(-1, -1, 3, 3).points() {
            screen.text(text, at.x + shift.x, at.y + shift.y, rim);
        }
        screen.text(text, at.x, at.y, centered(color).scale(self.scale()));
    }
}

pub fn centered(color: Color) -> TextStyle {
    TextStyle::new(color).align(Align::Center)
}
