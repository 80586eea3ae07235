//! The pixels of a screen or a screenshot.

use std::io::Cursor;

use host_core::shell::colors::ERROR_PANEL;

pub struct Picture {
    width: usize,
    /// As 0xRRGGBB, row by row.
    pixels: Vec<u32>,
}

/// All four edges are inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Bounds {
    pub fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self {
            left,
            top,
            right: left + width - 1,
            bottom: top + height - 1,
        }
    }

    pub fn width(self) -> usize {
        self.right - self.left + 1
    }

    pub fn height(self) -> usize {
        self.bottom - self.top + 1
    }
}

impl Picture {
    pub(super) fn new(width: usize, pixels: Vec<u32>) -> Self {
        Self { width, pixels }
    }

    pub(super) fn from_png(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgb);
        let (colors, _) = bytes.as_chunks();
        let pixels = colors
            .iter()
            .map(|&[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        Self::new(frame.width as usize, pixels.collect())
    }

    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    pub fn is_black(&self) -> bool {
        self.pixels.iter().all(|&pixel| pixel == 0)
    }

    /// The smallest rectangle around every pixel of this colour.
    pub fn bounds_of(&self, color: u32) -> Option<Bounds> {
        self.bounds_where(|pixel| pixel == color)
    }

    pub fn bounds_where(&self, is_wanted: impl Fn(u32) -> bool) -> Option<Bounds> {
        let mut found: Option<Bounds> = None;
        for (y, row) in self.pixels.chunks(self.width).enumerate() {
            for (x, &pixel) in row.iter().enumerate() {
                if is_wanted(pixel) {
                    let bounds = found.get_or_insert(Bounds::new(x, y, 1, 1));
                    bounds.left = bounds.left.min(x);
                    bounds.right = bounds.right.max(x);
                    bounds.bottom = y;
                }
            }
        }
        found
    }

    /// The red row of an error, which reaches the left edge of the window's bar.
    pub fn shows_error(&self) -> bool {
        let mut rows = self.pixels.chunks(self.width);
        rows.any(|row| row[2] == ERROR_PANEL)
    }
}
