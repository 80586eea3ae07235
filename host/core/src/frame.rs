//! A frame of pixels: its hash, its PNG, and its scaling to any size.

use anyhow::Result;
use xxhash_rust::xxh3::Xxh3Default;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// Pixels are `0x00RRGGBB`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub size: Size,
    pub pixels: Vec<u32>,
}

/// A part of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub left: usize,
    pub top: usize,
    pub size: Size,
}

impl Size {
    /// The largest whole multiple that fits, centred. What is too large is shrunk in proportion.
    pub fn fit(self, room: Self) -> Region {
        let Self { width, height } = self;
        let size = match (room.width / width).min(room.height / height) {
            0 if width * room.height > height * room.width => Self {
                height: (height * room.width / width).max(1),
                ..room
            },
            0 => Self {
                width: (width * room.height / height).max(1),
                ..room
            },
            scale => Self {
                width: width * scale,
                height: height * scale,
            },
        };
        Region {
            left: (room.width - size.width) / 2,
            top: (room.height - size.height) / 2,
            size,
        }
    }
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

    /// Takes a game's pixels, whose top byte means nothing, and returns the part that has changed.
    pub fn take(&mut self, size: Size, bytes: &[u8]) -> Option<Region> {
        let resized = std::mem::replace(&mut self.size, size) != size;
        self.pixels.resize(size.width * size.height, 0);
        // For each column, the bits that differ in any row.
        let (mut columns, mut rows) = (vec![0; size.width], None);
        for (y, (row, new)) in self
            .pixels
            .chunks_exact_mut(size.width)
            .zip(bytes.as_chunks().0.chunks_exact(size.width))
            .enumerate()
        {
            let mut differs = 0;
            for ((pixel, bytes), column) in row.iter_mut().zip(new).zip(&mut columns) {
                let new = u32::from_le_bytes(*bytes) & 0xFF_FFFF;
                let difference = std::mem::replace(pixel, new) ^ new;
                (*column, differs) = (*column | difference, differs | difference);
            }
            if differs != 0 {
                rows = Some((rows.map_or(y, |(top, _)| top), y));
            }
        }
        if resized {
            return Some(self.whole());
        }
        let ((top, bottom), left, right) = (
            rows?,
            columns.iter().position(|&bits| bits != 0)?,
            columns.iter().rposition(|&bits| bits != 0)?,
        );
        Some(Region {
            left,
            top,
            size: Size {
                width: right - left + 1,
                height: bottom - top + 1,
            },
        })
    }

    /// The part of `target` that `scale_into` changes if this part of the frame has changed.
    pub fn scaled_region(&self, part: Region, target: &Frame) -> Region {
        let fit = self.size.fit(target.size);
        let scale = (fit.size.width / self.size.width).min(fit.size.height / self.size.height);
        // A frame of another size also has other borders.
        if scale == 0 || part == self.whole() {
            return target.whole();
        }
        let size = Size {
            width: part.size.width * scale,
            height: part.size.height * scale,
        };
        Region {
            left: fit.left + part.left * scale,
            top: fit.top + part.top * scale,
            size,
        }
    }

    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        let mut bytes = [[0; 4]; 1024];
        for words in [&[self.size.width as u32, self.size.height as u32][..]]
            .into_iter()
            .chain(self.pixels.chunks(1024))
        {
            bytes
                .iter_mut()
                .zip(words)
                .for_each(|(bytes, word)| *bytes = word.to_le_bytes());
            hasher.update(bytes[..words.len()].as_flattened());
        }
        hasher.digest()
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut file, self.size.width as u32, self.size.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let rgb: Vec<u8> = self
            .pixels
            .iter()
            .flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1))
            .collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        Ok(file)
    }

    /// Covers all of `target`: this frame, as large as fits, on black.
    pub fn scale_into(&self, target: &mut Frame) {
        let (Region { left, top, size }, stride) = (self.size.fit(target.size), target.size.width);
        let (above, rest) = target.pixels.split_at_mut(top * stride);
        let (rows, below) = rest.split_at_mut(size.height * stride);
        above.fill(0);
        below.fill(0);
        let scale = (size.width / self.size.width).min(size.height / self.size.height);
        for (y, band) in rows.chunks_exact_mut(stride * scale.max(1)).enumerate() {
            band[..left].fill(0);
            band[left + size.width..stride].fill(0);
            let row = &mut band[left..left + size.width];
            let source = &self.pixels[y * self.size.width..][..self.size.width];
            match scale {
                0 => row
                    .iter_mut()
                    .enumerate()
                    .for_each(|(x, pixel)| *pixel = self.average(x, y, size)),
                1 => row.copy_from_slice(source),
                2 => widen::<2>(source, row),
                3 => widen::<3>(source, row),
                4 => widen::<4>(source, row),
                _ => row
                    .chunks_exact_mut(scale)
                    .zip(source)
                    .for_each(|(block, &pixel)| block.fill(pixel)),
            }
            (1..scale).for_each(|copy| band.copy_within(..stride, copy * stride));
        }
    }

    /// One pixel of this frame shrunk to `size`. Four samples keep thin lines from vanishing.
    fn average(&self, x: usize, y: usize, size: Size) -> u32 {
        let Size { width, height } = self.size;
        let sample = |(dx, dy): (usize, usize)| {
            self.pixels[(4 * y + dy) * height / (4 * size.height) * width
                + (4 * x + dx) * width / (4 * size.width)]
        };
        let samples = [(1, 1), (3, 1), (1, 3), (3, 3)].map(sample);
        let mean = |mask: u32| (samples.iter().map(|pixel| pixel & mask).sum::<u32>() / 4) & mask;
        mean(0xFF_00FF) | mean(0xFF00)
    }
}

fn widen<const N: usize>(source: &[u32], row: &mut [u32]) {
    row.as_chunks_mut::<N>()
        .0
        .iter_mut()
        .zip(source)
        .for_each(|(block, &pixel)| *block = [pixel; N]);
}
