//! The host's font, in each size that a window may need.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::frame::Size;

/// A font grows in steps of half the large one.
const HALVES_OF_LARGE: usize = 2;
/// Enlarging blurs the edge of a letter. Coverage is spread from this level to sharpen it again.
const EDGE_COVERAGE: f32 = 100.0;
/// From this size on, a window's pages get the large font.
const ROOMY_PAGE: Size = Size {
    width: 860,
    height: 640,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Font {
    Small,
    Large,
    /// So many halves of the large font.
    Enlarged(usize),
}

/// The shape of one character.
pub struct Glyph {
    raster: &'static [&'static [u8]],
    font: Font,
}

impl Font {
    /// For a page that fills this window.
    pub fn for_page(window: Size) -> Self {
        if ROOMY_PAGE.fits_in(window) {
            Self::large_for(window, ROOMY_PAGE)
        } else {
            Self::Small
        }
    }

    /// For a title over text in this font.
    pub fn for_title(self) -> Self {
        match self {
            Self::Small => Self::Large,
            Self::Large => Self::Enlarged(HALVES_OF_LARGE + 1),
            Self::Enlarged(halves) => Self::Enlarged(halves + halves / 2),
        }
    }

    /// How wide one line of text is.
    pub fn text_width(self, text: &str) -> usize {
        text.chars().count() * self.cell().width
    }

    /// The large font, enlarged as far as `window` is larger than `usual`.
    pub fn large_for(window: Size, usual: Size) -> Self {
        let across = HALVES_OF_LARGE * window.width / usual.width;
        let down = HALVES_OF_LARGE * window.height / usual.height;
        match across.min(down) {
            ..=HALVES_OF_LARGE => Self::Large,
            halves => Self::Enlarged(halves),
        }
    }

    fn raster_height(self) -> RasterHeight {
        match self {
            Self::Small => RasterHeight::Size16,
            Self::Large | Self::Enlarged(_) => RasterHeight::Size24,
        }
    }

    /// How long so many pixels of the raster are in the window.
    fn enlarge(self, length: usize) -> usize {
        match self {
            Self::Small | Self::Large => length,
            Self::Enlarged(halves) => length * halves / HALVES_OF_LARGE,
        }
    }

    pub fn cell(self) -> Size {
        let height = self.raster_height();
        Size {
            width: self.enlarge(get_raster_width(FontWeight::Regular, height)),
            height: self.enlarge(height.val()),
        }
    }

    pub fn margin(self) -> usize {
        self.cell().height / 2
    }

    pub fn line_thickness(self) -> usize {
        self.enlarge(1)
    }

    /// How wide a frame must be to hold so many columns.
    pub fn width_of(self, columns: usize) -> usize {
        columns * self.cell().width + 2 * self.margin()
    }

    pub fn height_of(self, rows: usize) -> usize {
        rows * self.cell().height + self.margin()
    }

    pub fn columns_in(self, width: usize) -> usize {
        width.saturating_sub(self.width_of(0)) / self.cell().width
    }

    pub fn rows_in(self, height: usize) -> usize {
        height.saturating_sub(self.height_of(0)) / self.cell().height
    }

    /// A question mark stands in for what the font lacks.
    pub fn glyph(self, symbol: char) -> Option<Glyph> {
        let find = |symbol| get_raster(symbol, FontWeight::Regular, self.raster_height());
        let raster = find(symbol).or_else(|| find('?'))?.raster();
        Some(Glyph { raster, font: self })
    }
}

impl Glyph {
    /// How much of a pixel of its cell the character covers, from 0 to 255.
    pub fn coverage(&self, x: usize, y: usize) -> u8 {
        let Font::Enlarged(halves) = self.font else {
            return self.raster_at(x, y);
        };
        let zoom = halves as f32 / HALVES_OF_LARGE as f32;
        let in_raster = |place: usize| ((place as f32 + 0.5) / zoom - 0.5).max(0.0);
        let blurred = self.interpolated(in_raster(x), in_raster(y));
        let sharpened = EDGE_COVERAGE + (blurred - EDGE_COVERAGE) * zoom;
        sharpened.clamp(0.0, u8::MAX.into()) as u8
    }

    fn raster_at(&self, x: usize, y: usize) -> u8 {
        let coverage = self.raster.get(y).and_then(|row| row.get(x));
        coverage.copied().unwrap_or(0)
    }

    fn interpolated(&self, x: f32, y: f32) -> f32 {
        let (left, top) = (x as usize, y as usize);
        let between = |first: f32, second: f32, share: f32| first + (second - first) * share;
        let in_row = |row: usize| {
            let first = self.raster_at(left, row).into();
            let second = self.raster_at(left + 1, row).into();
            between(first, second, x - left as f32)
        };
        between(in_row(top), in_row(top + 1), y - top as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOMY: Size = Size {
        width: 900,
        height: 680,
    };

    #[test]
    fn the_font_grows_with_the_window() {
        let height_in =
            |width, height| Font::large_for(Size { width, height }, ROOMY).cell().height;
        assert_eq!(height_in(960, 720), 24);
        assert_eq!(height_in(1920, 1080), 36);
        assert_eq!(height_in(3840, 2160), 72);
        assert_eq!(height_in(960, 2160), 24);
    }

    #[test]
    fn an_enlarged_letter_covers_the_same_share_of_its_cell() {
        let share = |font: Font| {
            let glyph = font.glyph('g').unwrap();
            let Size { width, height } = font.cell();
            let coverages = (0..width * height).map(|n| glyph.coverage(n % width, n / width));
            coverages.map(f32::from).sum::<f32>() / (width * height) as f32
        };
        for halves in 3..=8 {
            let ratio = share(Font::Enlarged(halves)) / share(Font::Large);
            assert!((0.85..1.3).contains(&ratio), "{halves}: {ratio}");
        }
    }
}
