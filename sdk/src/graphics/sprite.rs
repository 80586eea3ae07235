//! Pictures with transparency.

use std::borrow::Cow;

use super::screen::{Area, in_blocks};
use crate::{Color, Rect, Screen};

/// The bit of a sprite's pixel that makes it visible.
const OPAQUE: u32 = 1 << 31;

/// A picture, or a sheet of them. Make it once, in [`Game::new`](crate::Game::new) or with
/// [`png!`](crate::png), and draw it with [`Screen::sprite`].
///
/// ```
/// use sdk::{Color, Screen, Sprite};
///
/// let legend = [('X', Color::WHITE), ('.', Color::BLACK)];
/// let sheet = Sprite::from_ascii("
///     X.XX
///     XXX.", &legend[..1]);
/// let mut screen = Screen::new(5, 2);
/// screen.sprite(sheet.tile(2, 2, 0), 0, 0);
/// screen.sprite(sheet.tile(2, 2, 1).flip_x(), 3, 0);
/// screen.assert_picture(0, 0, "
///     X..XX
///     XX..X", &legend);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    width: i32,
    height: i32,
    pixels: Cow<'static, [u32]>,
}

pub(super) fn art_rows(art: &str) -> Vec<Vec<char>> {
    let symbols = |line: &str| {
        line.chars()
            .filter(|symbol| !symbol.is_ascii_whitespace())
            .collect()
    };
    art.lines()
        .map(symbols)
        .filter(|row: &Vec<char>| !row.is_empty())
        .collect()
}

impl Sprite {
    /// Reads ASCII art: one row a line. Spaces and empty lines are ignored, `.` is transparent, and
    /// `legend` gives the colour of every other character.
    ///
    /// # Panics
    /// If the rows differ in length, or `legend` lacks a character.
    #[track_caller]
    pub fn from_ascii(art: &str, legend: &[(char, Color)]) -> Self {
        let rows = art_rows(art);
        let (width, height, mut pixels) = (
            rows.first().map_or(0, Vec::len),
            rows.len() as i32,
            Vec::new(),
        );
        for (number, row) in (1..).zip(rows) {
            assert!(
                row.len() == width,
                "row {number} of the sprite is not as long as the first"
            );
            for symbol in row {
                let color = legend.iter().find(|entry| entry.0 == symbol);
                assert!(
                    color.is_some() || symbol == '.',
                    "the sprite's legend lacks `{symbol}`"
                );
                pixels.push(color.map_or(0, |entry| entry.1.0 | OPAQUE));
            }
        }
        Self {
            width: width as i32,
            height,
            pixels: pixels.into(),
        }
    }

    /// Computes each pixel from its `x` and `y`. `None` is transparent.
    pub fn from_fn(
        width: i32,
        height: i32,
        mut pixel: impl FnMut(i32, i32) -> Option<Color>,
    ) -> Self {
        let points = Rect::new(0, 0, width, height).points();
        let pixels = points
            .map(|at| pixel(at.x, at.y).map_or(0, |color| color.0 | OPAQUE))
            .collect();
        Self {
            width: width.max(0),
            height: height.max(0),
            pixels,
        }
    }

    pub(crate) const fn from_static(width: i32, height: i32, pixels: &'static [u32]) -> Self {
        Self {
            width,
            height,
            pixels: Cow::Borrowed(pixels),
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The whole sprite, ready to be flipped or scaled.
    pub fn stamp(&self) -> Stamp<'_> {
        let part = Rect::new(0, 0, self.width, self.height);
        Stamp {
            sprite: self,
            part,
            flip_x: false,
            flip_y: false,
            scale: 1,
        }
    }

    /// One tile of a sheet, counted row by row from 0. A tile past the last draws nothing.
    pub fn tile(&self, width: i32, height: i32, index: i32) -> Stamp<'_> {
        let count = |side: i32, tile: i32| if tile > 0 { side / tile } else { 0 };
        let columns = count(self.width, width);
        let exists = (0..columns * count(self.height, height)).contains(&index);
        let part = exists.then(|| {
            Rect::new(
                index % columns * width,
                index / columns * height,
                width,
                height,
            )
        });
        Stamp {
            part: part.unwrap_or_default(),
            ..self.stamp()
        }
    }
}

/// A [`Sprite`] or one of its tiles, and how to draw it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Stamp<'a> {
    sprite: &'a Sprite,
    part: Rect,
    flip_x: bool,
    flip_y: bool,
    scale: i32,
}

impl Stamp<'_> {
    /// Swaps left and right.
    pub fn flip_x(self) -> Self {
        Self {
            flip_x: !self.flip_x,
            ..self
        }
    }

    /// Swaps top and bottom.
    pub fn flip_y(self) -> Self {
        Self {
            flip_y: !self.flip_y,
            ..self
        }
    }

    /// Draws each pixel `scale` pixels wide and high.
    pub fn scale(self, scale: i32) -> Self {
        Self {
            scale: scale.max(0),
            ..self
        }
    }
}

impl<'a> From<&'a Sprite> for Stamp<'a> {
    fn from(sprite: &'a Sprite) -> Self {
        sprite.stamp()
    }
}

/// Lays one pixel over another without a branch.
#[inline]
fn over(below: &mut u32, above: u32) {
    let mask = (above.cast_signed() >> 31).cast_unsigned();
    *below = above & mask | *below & !mask;
}

/// Laying a block twice does no harm, so blocks may overlap.
#[inline(always)]
fn lay<const N: usize>(target: &mut [u32; N], source: &[u32; N]) {
    // Copies show the compiler that the two do not overlap.
    let (mut below, above) = (*target, *source);
    (0..N).for_each(|at| over(&mut below[at], above[at]));
    *target = below;
}

impl Screen {
    /// Draws a sprite or a stamp with its top left corner at `x`, `y`.
    pub fn sprite<'a>(&mut self, stamp: impl Into<Stamp<'a>>, x: i32, y: i32) {
        self.blit(stamp.into(), x, y);
    }

    fn lay_rows<const N: usize>(&mut self, area: Area, mut pixels: &[u32], stride: usize) {
        assert!((area.right - area.left) as usize >= N);
        self.rows(area, |row| {
            let source = &pixels[..row.len()];
            pixels = pixels.get(stride..).unwrap_or_default();
            if let (Some(target), Some(source)) = (row.last_chunk_mut::<N>(), source.last_chunk()) {
                lay(target, source);
            }
            if N < 16 && row.len() > N {
                row.first_chunk_mut::<N>()
                    .zip(source.first_chunk())
                    .into_iter()
                    .for_each(|(target, source)| lay(target, source));
            } else if row.len() > N {
                let before_last = row.len() - 1;
                let blocks = row[..before_last].as_chunks_mut::<N>().0.iter_mut();
                blocks
                    .zip(source.as_chunks().0)
                    .for_each(|(target, source)| lay(target, source));
            }
        });
    }

    fn blit(
        &mut self,
        Stamp {
            sprite,
            part,
            flip_x,
            flip_y,
            scale,
        }: Stamp,
        x: i32,
        y: i32,
    ) {
        let ((left, top), scale) = (self.locate(x, y), i64::from(scale));
        let area = Area::new(
            left,
            top,
            i64::from(part.width) * scale,
            i64::from(part.height) * scale,
        )
        .within(self.clip);
        if area.is_empty() {
            return;
        }
        let (stride, width, height) = (
            sprite.width as usize,
            part.width as usize,
            part.height as usize,
        );
        let pixels = &sprite.pixels[part.y as usize * stride + part.x as usize..];
        let (skip, mut line) = (area.left - left, area.top - top);
        if scale == 1 && !flip_x && !flip_y {
            let source = &pixels[line as usize * stride + skip as usize..];
            in_blocks!(area.right - area.left, self.lay_rows(area, source, stride));
        } else {
            let pick = |at: i64, len: usize, flip: bool| {
                if flip {
                    len - 1 - (at / scale) as usize
                } else {
                    (at / scale) as usize
                }
            };
            self.rows(area, |row| {
                let source = &pixels[pick(line, height, flip_y) * stride..][..width];
                row.iter_mut()
                    .zip(skip..)
                    .for_each(|(pixel, at)| over(pixel, source[pick(at, width, flip_x)]));
                line += 1;
            });
        }
    }
}
