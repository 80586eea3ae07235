//! A frame of pixels: its hash, its PNG, and its scaling to any size.

mod geometry;
mod scale;
mod seams;

use anyhow::Result;
use xxhash_rust::xxh3::Xxh3Default;

pub use geometry::{Region, Scaling, Size};

/// The bits of a pixel that hold its colour.
const COLOR_BITS: u32 = 0xFF_FFFF;
/// Red and blue lie far enough apart to be summed in one number.
const RED_AND_BLUE: u32 = 0xFF_00FF;
const GREEN: u32 = 0x00_FF00;
/// Pixels are hashed this many at a time, which spares a copy of the whole frame.
const HASH_BATCH: usize = 1024;

/// Pixels are `0x00RRGGBB`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub size: Size,
    pub pixels: Vec<u32>,
}

impl Frame {
    pub fn black(size: Size) -> Self {
        Self {
            size,
            pixels: vec![0; size.width * size.height],
        }
    }

    pub fn whole(&self) -> Region {
        Region {
            left: 0,
            top: 0,
            size: self.size,
        }
    }

    pub fn row(&self, y: usize) -> &[u32] {
        let start = y * self.size.width;
        &self.pixels[start..start + self.size.width]
    }

    /// Copies all of another frame to a place in this one, where it must fit.
    pub fn paste(&mut self, other: &Self, left: usize, top: usize) {
        for y in 0..other.size.height {
            let start = (top + y) * self.size.width + left;
            self.pixels[start..start + other.size.width].copy_from_slice(other.row(y));
        }
    }

    /// A copy of a part that lies inside this frame.
    pub fn cut_out(&self, part: Region) -> Self {
        let mut pixels = Vec::with_capacity(part.size.width * part.size.height);
        for y in part.top..part.bottom() {
            pixels.extend(&self.row(y)[part.left..part.right()]);
        }
        Self {
            size: part.size,
            pixels,
        }
    }

    /// Takes a game's pixels, whose top byte means nothing, and returns the part that has changed.
    pub fn take(&mut self, size: Size, bytes: &[u8]) -> Option<Region> {
        let is_resized = self.size != size;
        self.size = size;
        self.pixels.resize(size.width * size.height, 0);

        // For each row and column, the bits that differ anywhere in it. Without a branch for each
        // pixel, the loop is vectorised.
        let mut row_changes = Vec::with_capacity(size.height);
        let mut column_changes = vec![0; size.width];
        let (new_pixels, _) = bytes.as_chunks();
        let rows = self.pixels.chunks_exact_mut(size.width);
        for (row, new_row) in rows.zip(new_pixels.chunks_exact(size.width)) {
            row_changes.push(copy_row(row, new_row, &mut column_changes));
        }

        if is_resized {
            return Some(self.whole());
        }
        let has_changed = |bits: &u32| *bits != 0;
        let top = row_changes.iter().position(has_changed)?;
        let bottom = row_changes.iter().rposition(has_changed)?;
        let left = column_changes.iter().position(has_changed)?;
        let right = column_changes.iter().rposition(has_changed)?;
        let size = Size {
            width: right - left + 1,
            height: bottom - top + 1,
        };
        Some(Region { left, top, size })
    }

    /// Replays store this, so it must never change.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        hasher.update(&(self.size.width as u32).to_le_bytes());
        hasher.update(&(self.size.height as u32).to_le_bytes());
        let mut buffer = [[0; 4]; HASH_BATCH];
        for batch in self.pixels.chunks(HASH_BATCH) {
            for (bytes, pixel) in buffer.iter_mut().zip(batch) {
                *bytes = pixel.to_le_bytes();
            }
            hasher.update(buffer[..batch.len()].as_flattened());
        }
        hasher.digest()
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut rgb = Vec::with_capacity(3 * self.pixels.len());
        for pixel in &self.pixels {
            let [_, red, green, blue] = pixel.to_be_bytes();
            rgb.extend([red, green, blue]);
        }
        let Size { width, height } = self.size;
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        Ok(file)
    }
}

/// Adds the bits that differ in each pixel to its column's, and returns those of the whole row.
fn copy_row(row: &mut [u32], new_row: &[[u8; 4]], column_changes: &mut [u32]) -> u32 {
    let mut row_changes = 0;
    for ((pixel, bytes), column) in row.iter_mut().zip(new_row).zip(column_changes) {
        let new_pixel = u32::from_le_bytes(*bytes) & COLOR_BITS;
        let difference = *pixel ^ new_pixel;
        *pixel = new_pixel;
        *column |= difference;
        row_changes |= difference;
    }
    row_changes
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size {
        width: 4,
        height: 3,
    };

    fn bytes(pixels: &[u32]) -> Vec<u8> {
        pixels
            .iter()
            .flat_map(|pixel| pixel.to_le_bytes())
            .collect()
    }

    #[test]
    fn taking_pixels_gives_the_smallest_region_around_the_changes() {
        let mut frame = Frame::black(SIZE);
        let pixels = [[0, 0, 0, 0], [0, 0, 7, 0], [0, 7, 0, 0]].concat();
        let region = frame.take(SIZE, &bytes(&pixels)).unwrap();
        assert_eq!([region.left, region.top], [1, 1]);
        assert_eq!([region.size.width, region.size.height], [2, 2]);
        assert_eq!(frame.pixels, pixels);
    }

    #[test]
    fn the_top_byte_is_no_change_but_a_new_size_is() {
        let mut frame = Frame::black(SIZE);
        let opaque_black = bytes(&[0xFF00_0000; 12]);
        assert_eq!(frame.take(SIZE, &opaque_black), None);
        let turned = Size {
            width: 3,
            height: 4,
        };
        assert_eq!(
            frame.take(turned, &opaque_black),
            Some(Frame::black(turned).whole())
        );
    }

    #[test]
    fn the_hash_is_xxh3_of_the_size_and_the_pixels() {
        let frame = Frame {
            size: Size {
                width: 50,
                height: 30,
            },
            pixels: (0..1500).collect(),
        };
        let hashed = [bytes(&[50, 30]), bytes(&frame.pixels)].concat();
        assert_eq!(frame.hash(), xxhash_rust::xxh3::xxh3_64(&hashed));
    }
}
