//! Draws the host's shapes and text, in window pixels. What lies outside the frame is left off.

use super::colors::{KEY_CAP, WHITE};
use super::font::Font;
use super::symbols::Symbol;
use crate::frame::{Frame, Region, Scaling};
use crate::text::one_line;

const OPAQUE: u8 = u8::MAX;

fn blend(below: u32, above: u32, alpha: u8) -> u32 {
    let share = f32::from(alpha) / f32::from(OPAQUE);
    sdk::Color::hex(below)
        .mix(sdk::Color::hex(above), share)
        .to_hex()
}

/// Any text as one line of at most `columns` characters, with `…` where it was cut.
pub fn fitted(text: &str, columns: usize) -> String {
    let line = one_line(text, columns.saturating_add(1));
    if line.chars().count() <= columns {
        return line;
    }
    let Some(kept) = columns.checked_sub(1) else {
        return String::new();
    };
    let mut start: String = line.chars().take(kept).collect();
    start.push('…');
    start
}

/// What is printed on the key of this name.
fn legend(name: &str) -> &str {
    match name {
        "Left" => "←",
        "Right" => "→",
        "Up" => "↑",
        "Down" => "↓",
        "StickLeft" => "Stick ←",
        "StickRight" => "Stick →",
        "StickUp" => "Stick ↑",
        "StickDown" => "Stick ↓",
        "Escape" => "Esc",
        "Period" => ".",
        "Comma" => ",",
        "Slash" => "/",
        "Backslash" => "\\",
        "Semicolon" => ";",
        "Apostrophe" => "'",
        "Minus" => "-",
        "Equal" => "=",
        "LeftBracket" => "[",
        "RightBracket" => "]",
        _ => name,
    }
}

/// How wide [`Brush::key_cap`] draws the key of this name.
pub fn key_cap_width(font: Font, name: &str) -> usize {
    let cell = font.cell();
    let padded = font.text_width(legend(name)) + cell.width;
    padded.max(cell.height)
}

pub struct Brush<'a> {
    frame: &'a mut Frame,
    pub font: Font,
}

impl<'a> Brush<'a> {
    pub fn new(frame: &'a mut Frame, font: Font) -> Self {
        Self { frame, font }
    }

    /// The same frame, in another font.
    pub fn in_font(&mut self, font: Font) -> Brush<'_> {
        Brush::new(self.frame, font)
    }

    pub fn fill(&mut self, area: Region, color: u32) {
        for row in self.rows_of(area) {
            row.fill(color);
        }
    }

    /// Lets what is below show through.
    pub fn shade(&mut self, area: Region, color: u32, alpha: u8) {
        self.cover(area, color, |_, _| alpha);
    }

    /// Fills a box with round corners, which suit the font's size.
    pub fn rounded(&mut self, area: Region, color: u32) {
        let (width, height) = (area.size.width as f32, area.size.height as f32);
        let usual_radius = self.font.cell().height as f32 / 4.0;
        let radius = usual_radius.min(width.min(height) / 2.0);
        // How far a pixel lies beyond the corners' centres, along one side.
        let beyond = |place: usize, length: f32| {
            let from_middle = (place as f32 + 0.5 - length / 2.0).abs();
            (from_middle - length / 2.0 + radius).max(0.0)
        };
        self.cover(area, color, |x, y| {
            let (across, down) = (beyond(x, width), beyond(y, height));
            if across == 0.0 || down == 0.0 {
                return OPAQUE;
            }
            let share = (radius + 0.5 - across.hypot(down)).clamp(0.0, 1.0);
            (share * f32::from(OPAQUE)) as u8
        });
    }

    /// Returns where the text ends. Foreign text should go through [`fitted`] first.
    pub fn text(&mut self, mut left: usize, top: usize, text: &str, color: u32) -> usize {
        for character in text.chars() {
            if !character.is_whitespace() {
                self.character(left, top, character, color);
            }
            left += self.font.cell().width;
        }
        left
    }

    pub fn bold_text(&mut self, left: usize, top: usize, text: &str, color: u32) -> usize {
        self.text(left + self.font.line_thickness(), top, text, color);
        self.text(left, top, text, color)
    }

    /// Draws a key or a pad's button by its name, as high as a line. Returns where it ends.
    pub fn key_cap(&mut self, left: usize, top: usize, name: &str) -> usize {
        let width = key_cap_width(self.font, name);
        self.rounded(
            Region::new(left, top, width, self.font.cell().height),
            KEY_CAP,
        );
        let legend = legend(name);
        let indent = (width - self.font.text_width(legend)) / 2;
        self.text(left + indent, top, legend, WHITE);
        left + width
    }

    /// Draws a picture as large as fits in the middle of a room. Returns where it stands.
    pub fn picture(&mut self, room: Region, picture: &Frame) -> Region {
        let is_empty = room.size.width == 0 || room.size.height == 0;
        if is_empty || picture.pixels.is_empty() {
            return Region::new(room.left, room.top, 0, 0);
        }
        let mut scaled = Frame::black(room.size);
        picture.scale_with(Scaling::Fill, &mut scaled);
        let inside = Scaling::Fill.place(picture.size, room.size);
        let place = Region {
            left: room.left + inside.left,
            top: room.top + inside.top,
            size: inside.size,
        };
        for (y, row) in self.rows_of(place).enumerate() {
            let start = inside.left;
            row.copy_from_slice(&scaled.row(inside.top + y)[start..start + row.len()]);
        }
        place
    }

    fn character(&mut self, left: usize, top: usize, character: char, color: u32) {
        let size = self.font.cell();
        let cell = Region { left, top, size };
        if let Some(symbol) = Symbol::of(character) {
            // A symbol is level with the letters, and may reach a little into its neighbours.
            let spill = (size.width / 4).min(left);
            let area = Region::new(left - spill, top, size.width + 2 * spill, size.height);
            let middle_x = area.size.width as f32 / 2.0 - 0.5;
            let middle_y = (size.height / 2) as f32;
            self.cover(area, color, |x, y| {
                symbol.coverage(x as f32 - middle_x, y as f32 - middle_y, size.width as f32)
            });
        } else if let Some(glyph) = self.font.glyph(character) {
            self.cover(cell, color, |x, y| glyph.coverage(x, y));
        }
    }

    /// `coverage` gives the alpha of each pixel, by its place in the area.
    fn cover(&mut self, area: Region, color: u32, coverage: impl Fn(usize, usize) -> u8) {
        for (y, row) in self.rows_of(area).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                match coverage(x, y) {
                    0 => {}
                    OPAQUE => *pixel = color,
                    alpha => *pixel = blend(*pixel, color, alpha),
                }
            }
        }
    }

    fn rows_of(&mut self, area: Region) -> impl Iterator<Item = &mut [u32]> {
        let width = self.frame.size.width;
        let across = area.left.min(width)..area.right().min(width);
        let rows = self.frame.pixels.chunks_exact_mut(width.max(1));
        let in_area = rows.skip(area.top).take(area.size.height);
        in_area.map(move |row| &mut row[across.clone()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::Size;

    #[test]
    fn text_that_is_too_long_ends_in_an_ellipsis() {
        assert_eq!(fitted("abcde", 5), "abcde");
        assert_eq!(fitted("abcdef", 5), "abcd…");
        assert_eq!(fitted("abcdef", 0), "");
        assert!(!fitted("a\nb\x1b", 40).contains(['\n', '\x1b']));
    }

    #[test]
    fn a_picture_fills_its_place_in_a_room_of_any_width() {
        let mut picture = Frame::black(Region::new(0, 0, 32, 24).size);
        picture.pixels.fill(0xFF_FFFF);
        for width in 1..80 {
            let mut frame = Frame::black(Region::new(0, 0, 90, 90).size);
            let room = Region::new(3, 5, width, 70);
            let size = Brush::new(&mut frame, Font::Small)
                .picture(room, &picture)
                .size;
            let drawn = frame.pixels.iter().filter(|&&pixel| pixel != 0).count();
            assert_eq!(drawn, size.width * size.height, "{width}");
        }
    }

    #[test]
    fn a_box_is_drawn_as_far_as_it_lies_in_the_frame() {
        let mut frame = Frame::black(Size {
            width: 3,
            height: 2,
        });
        let mut brush = Brush::new(&mut frame, Font::Small);
        brush.fill(Region::new(1, 1, 50, 50), 7);
        brush.key_cap(40, 0, "Left");
        brush.text(0, 9, "a → 漢", WHITE);
        assert_eq!(frame.pixels, [0, 0, 0, 0, 7, 7]);
    }
}
