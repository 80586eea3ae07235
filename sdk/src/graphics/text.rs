//! Text in the built-in font.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};
use wide::u32x4;

use super::screen::Area;
use crate::{Color, Screen};

const GLYPH: i64 = 8;
const LINE: i64 = 10;

/// Which part of a line of text lies at its `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// How [`Screen::text`] writes. A plain [`Color`] will do for small text aligned left.
///
/// ```
/// use sdk::{Align, Color, Screen, TextStyle};
///
/// let mut screen = Screen::new(320, 240);
/// screen.text("Score 10", 4, 4, Color::WHITE);
/// screen.text("GAME OVER", 160, 100, TextStyle::new(Color::WHITE).align(Align::Center).scale(2));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TextStyle {
    color: Color,
    align: Align,
    scale: i32,
}

impl TextStyle {
    /// Small text, aligned left.
    pub const fn new(color: Color) -> Self {
        Self {
            color,
            align: Align::Left,
            scale: 1,
        }
    }

    /// Sets the alignment.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Makes each character `8 * scale` pixels wide and high.
    pub const fn scale(self, scale: i32) -> Self {
        Self { scale, ..self }
    }
}

impl From<Color> for TextStyle {
    fn from(color: Color) -> Self {
        Self::new(color)
    }
}

/// Eight rows, each with its leftmost pixel in the lowest bit.
fn glyph(symbol: char) -> [u8; 8] {
    match symbol as usize {
        code @ ..0x80 => BASIC_LEGACY[code],
        code @ 0xA0..0x100 => LATIN_LEGACY[code - 0xA0],
        _ => BASIC_LEGACY[b'?' as usize],
    }
}

/// The masks of four pixels, for each four bits of a glyph.
static MASKS: [[u32; 4]; 16] = {
    let (mut masks, mut at) = ([[0; 4]; 16], 0);
    while at < 64 {
        masks[at / 4][at % 4] = ((at / 4) >> (at % 4) & 1) as u32 * u32::MAX;
        at += 1;
    }
    masks
};

impl Screen {
    /// Writes text with its top at `y`. The font covers Latin-1 in cells of 8 by 8 pixels, and a
    /// new line starts 10 pixels lower.
    pub fn text(&mut self, text: &str, x: i32, y: i32, style: impl Into<TextStyle>) {
        self.write(text, x, y, style.into());
    }

    fn write(&mut self, text: &str, x: i32, y: i32, style: TextStyle) {
        // Past this scale one dot of a glyph covers any frame many times over.
        let scale = i64::from(style.scale.clamp(0, 1 << 20));
        let (x, mut top) = self.locate(x, y);
        for line in text.lines() {
            let width = line.chars().count() as i64 * GLYPH * scale;
            let mut left = match style.align {
                Align::Left => x,
                Align::Center => x - width / 2,
                Align::Right => x - width,
            };
            for symbol in line.chars() {
                self.glyph(
                    glyph(symbol),
                    Area::new(left, top, GLYPH * scale, GLYPH * scale),
                    style.color,
                );
                left += GLYPH * scale;
            }
            top += LINE * scale;
        }
    }

    fn glyph(&mut self, rows: [u8; 8], cell: Area, color: Color) {
        let (visible, scale) = (cell.within(self.clip), (cell.right - cell.left) / GLYPH);
        if visible.is_empty() {
            return;
        }
        if scale == 1 && visible.right - visible.left == GLYPH {
            let mut rest = u64::from_le_bytes(rows) >> (8 * (visible.top - cell.top));
            return self.rows(visible, |row| {
                for four in &mut row.as_chunks_mut::<4>().0[..2] {
                    let mask = u32x4::from_array(MASKS[rest as usize & 15]);
                    *four = (u32x4::splat(color.0) & mask | u32x4::from_array(*four) & !mask)
                        .to_array();
                    rest >>= 4;
                }
            });
        }
        for (y, row) in (0..).zip(rows) {
            let mut bits = u32::from(row);
            while bits != 0 {
                let start = bits.trailing_zeros();
                let run = (bits >> start).trailing_ones();
                let (left, top) = (cell.left + i64::from(start) * scale, cell.top + y * scale);
                self.fill_area(Area::new(left, top, i64::from(run) * scale, scale), color);
                bits &= u32::MAX << (start + run);
            }
        }
    }
}
