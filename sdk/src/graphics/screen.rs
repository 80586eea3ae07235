//! The framebuffer, its clipping, and rectangles.

use wide::u32x4;

use crate::abi::{FRAME_PIXELS, FRAME_SIDE};
use crate::{Color, Rect};

/// Edges in the screen's own pixels; `right` and `bottom` lie outside. The type is wide enough
/// that no sum of a game's coordinates overflows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    #[inline]
    pub fn new(left: i64, top: i64, width: i64, height: i64) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }
}

/// What a game draws on. Whatever falls outside is clipped, at any coordinates.
///
/// ```
/// use sdk::{Color, Rect, Screen};
///
/// let mut screen = Screen::new(6, 3);
/// screen.stroke_rect(Rect::new(-1, 0, 4, 3), Color::WHITE);
/// screen.line(4, -100, 4, 1, Color::WHITE);
/// screen.assert_picture(0, 0, "
///     XXX.X.
///     ..X.X.
///     XXX...", &[('X', Color::WHITE), ('.', Color::BLACK)]);
/// ```
#[derive(Clone, Debug)]
pub struct Screen {
    /// With a spare row at the end, so that a whole row's length follows any pixel.
    pixels: Vec<u32>,
    width: i32,
    height: i32,
    pub(super) clip: Area,
    origin: (i64, i64),
}

/// Calls `$method::<N>` with the largest block of `N` pixels that fits in `$width`.
///
/// A row is then covered by whole blocks, the last of which overlaps the one before. Each block
/// compiles to a few vector instructions with no jump, and jumps are what fuel makes dear.
macro_rules! in_blocks {
    ($width:expr, $screen:ident.$method:ident $arguments:tt) => {
        match $width as usize {
            ..2 => $screen.$method::<1> $arguments,
            2..4 => $screen.$method::<2> $arguments,
            4..8 => $screen.$method::<4> $arguments,
            8..16 => $screen.$method::<8> $arguments,
            _ => $screen.$method::<16> $arguments,
        }
    };
}
pub(super) use in_blocks;

#[inline(always)]
fn fill_block<const N: usize>(block: &mut [u32; N], color: u32x4) {
    let (fours, rest) = block.as_chunks_mut();
    fours.iter_mut().for_each(|four| *four = color.to_array());
    rest.fill(color.to_array()[0]);
}

#[inline(always)]
fn fill<const N: usize>(row: &mut [u32], color: u32x4) {
    if N == 16 && row.len() > 2 * N {
        row.as_chunks_mut::<N>()
            .0
            .iter_mut()
            .for_each(|block| fill_block(block, color));
    } else if let Some(first) = row.first_chunk_mut::<N>() {
        fill_block(first, color);
    }
    if let Some(last) = row.last_chunk_mut::<N>() {
        fill_block(last, color);
    }
}

impl Screen {
    /// A black screen, for tests. The one in [`Game::draw`](crate::Game::draw) comes ready.
    ///
    /// # Panics
    /// If a side is not from 1 to 2048, or there are over 2 M pixels.
    pub fn new(width: i32, height: i32) -> Self {
        let clip = Area::new(0, 0, 0, 0);
        let mut screen = Self {
            pixels: Vec::new(),
            width,
            height,
            clip,
            origin: (0, 0),
        };
        screen.reset(width, height, Color::BLACK);
        screen
    }

    pub(crate) fn reset(&mut self, width: i32, height: i32, color: Color) {
        let side = 1..=FRAME_SIDE as i32;
        assert!(
            side.contains(&width)
                && side.contains(&height)
                && width * height <= FRAME_PIXELS as i32,
            "a frame of {width}x{height} is past the limit of 1 to {FRAME_SIDE} pixels a side and {FRAME_PIXELS} in all"
        );
        (self.width, self.height) = (width, height);
        self.clip = Area::new(0, 0, width.into(), height.into());
        self.pixels.resize((width * (height + 1)) as usize, 0);
        // A few large copies, each from a source that stays in the cache.
        let (mut done, all) = (self.pixels.len().min(64), self.pixels.len());
        self.pixels[..done].fill(color.0);
        while done < all {
            let count = done.min(all - done).min(4096);
            self.pixels.copy_within(..count, done);
            done += count;
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The frame's width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The frame's height in pixels.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Draws with the origin moved to `x`, `y`.
    pub fn offset(&mut self, x: i32, y: i32, draw: impl FnOnce(&mut Self)) {
        let outer = self.origin;
        self.origin = self.locate(x, y);
        draw(self);
        self.origin = outer;
    }

    /// Draws only inside `rect`.
    pub fn clip(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = self.area(rect).within(outer);
        draw(self);
        self.clip = outer;
    }

    /// The colour of a pixel, or `None` outside the frame.
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        let (x, y) = self.locate(x, y);
        let inside = (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
        inside.then(|| Color::hex(self.pixels[(y * i64::from(self.width) + x) as usize]))
    }

    /// Sets one pixel.
    pub fn pixel(&mut self, x: i32, y: i32, color: Color) {
        let (x, y) = self.locate(x, y);
        self.plot(x, y, color);
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, rect: Rect, color: Color) {
        self.fill_area(self.area(rect), color);
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn stroke_rect(&mut self, rect: Rect, color: Color) {
        let all = self.area(rect);
        if !all.is_empty() {
            self.fill_area(
                Area {
                    bottom: all.top + 1,
                    ..all
                },
                color,
            );
            self.fill_area(
                Area {
                    top: all.bottom - 1,
                    ..all
                },
                color,
            );
            self.fill_area(
                Area {
                    right: all.left + 1,
                    ..all
                },
                color,
            );
            self.fill_area(
                Area {
                    left: all.right - 1,
                    ..all
                },
                color,
            );
        }
    }

    /// Moves a rectangle's pixels towards a colour, as [`Color::mix`] does.
    pub fn tint_rect(&mut self, rect: Rect, color: Color, amount: f32) {
        self.rows(self.area(rect).within(self.clip), |row| {
            row.iter_mut()
                .for_each(|pixel| *pixel = Color(*pixel).mix(color, amount).0);
        });
    }

    /// For tests: compares the pixels from `x`, `y` onwards with a picture, which has one row a
    /// line and one character a pixel, spaces aside. `legend` gives each character's colour.
    ///
    /// # Panics
    /// If they differ. The message shows both, with `?` for a colour that `legend` lacks.
    #[track_caller]
    pub fn assert_picture(&self, x: i32, y: i32, picture: &str, legend: &[(char, Color)]) {
        let wanted: Vec<String> = super::sprite::art_rows(picture)
            .into_iter()
            .map(String::from_iter)
            .collect();
        assert!(!wanted.is_empty(), "the picture is empty");
        let symbol = |x, y| {
            legend
                .iter()
                .find(|(_, color)| self.get(x, y) == Some(*color))
                .map_or('?', |l| l.0)
        };
        let spell =
            |(y, row): (i32, &String)| (x..).zip(row.chars()).map(|(x, _)| symbol(x, y)).collect();
        let found: Vec<String> = (y..).zip(&wanted).map(spell).collect();
        assert!(
            found == wanted,
            "the screen shows\n{}\n\ninstead of\n{}",
            found.join("\n"),
            wanted.join("\n")
        );
    }

    #[inline]
    pub(super) fn locate(&self, x: i32, y: i32) -> (i64, i64) {
        (self.origin.0 + i64::from(x), self.origin.1 + i64::from(y))
    }

    #[inline]
    fn area(&self, rect: Rect) -> Area {
        let (left, top) = self.locate(rect.x, rect.y);
        Area::new(left, top, rect.width.into(), rect.height.into())
    }

    #[inline]
    pub(super) fn plot(&mut self, x: i64, y: i64, color: Color) {
        if (self.clip.left..self.clip.right).contains(&x)
            && (self.clip.top..self.clip.bottom).contains(&y)
        {
            self.pixels[y as usize * self.width as usize + x as usize] = color.0;
        }
    }

    pub(super) fn fill_area(&mut self, area: Area, color: Color) {
        let area = area.within(self.clip);
        // If the compiler could see that the four are equal, it would store them one by one in wasm.
        let color = std::hint::black_box(u32x4::splat(color.0));
        if area.right - area.left < 128 || area.is_empty() {
            return in_blocks!(area.right - area.left, self.fill_rows(area, color));
        }
        // A long row is quicker to copy, since that runs as the machine's own widest code.
        self.fill_rows::<16>(
            Area {
                bottom: area.top + 1,
                ..area
            },
            color,
        );
        let start = |y: i64| (y * i64::from(self.width) + area.left) as usize;
        let first = start(area.top)..start(area.top) + (area.right - area.left) as usize;
        (area.top + 1..area.bottom).for_each(|y| self.pixels.copy_within(first.clone(), start(y)));
    }

    #[inline(always)]
    fn fill_rows<const N: usize>(&mut self, area: Area, color: u32x4) {
        self.rows(area, |row| fill::<N>(row, color));
    }

    /// Visits each row of an area that is already clipped, from the top.
    #[inline(always)]
    pub(super) fn rows(&mut self, area: Area, mut visit: impl FnMut(&mut [u32])) {
        if area.is_empty() {
            return;
        }
        let (stride, width) = (self.width as usize, (area.right - area.left) as usize);
        let mut rest = &mut self.pixels[area.top as usize * stride + area.left as usize..]
            [..(area.bottom - area.top) as usize * stride];
        // This lifts the check out of the loop.
        assert!(width <= stride);
        while let Some((row, below)) = rest.split_at_mut_checked(stride) {
            visit(&mut row[..width]);
            rest = below;
        }
    }
}
