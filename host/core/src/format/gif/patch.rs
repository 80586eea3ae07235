//! Works out the patch that takes a GIF from one picture to the next.

use super::palette::{CAPACITY, Color, Palette};
use crate::frame::{Region, Size};

/// Differs from every colour, so the first patch covers everything.
const UNPAINTED: Color = Color::MAX;
/// One entry is kept back for the pixels that a patch leaves alone.
const ROOM_BESIDE_TRANSPARENT: usize = CAPACITY - 1;

pub struct Canvas {
    size: Size,
    /// The picture that was last asked for.
    wanted: Vec<Color>,
    /// What a viewer shows. It differs from `wanted` where a colour was approximated.
    shown: Vec<Color>,
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        let unpainted = vec![UNPAINTED; size.width * size.height];
        Self {
            size,
            wanted: unpainted.clone(),
            shown: unpainted,
        }
    }

    /// `None` if the picture is the same as before.
    pub fn update(&mut self, picture: &[Color]) -> Option<gif::Frame<'static>> {
        if picture == self.wanted {
            return None;
        }
        let palette = self.choose_palette(picture);
        self.wanted.copy_from_slice(picture);
        let region = self.region_to_draw(&palette)?;
        Some(self.draw(region, &palette))
    }

    /// The pixels that have changed come first. Spare entries correct earlier approximations.
    fn choose_palette(&self, picture: &[Color]) -> Palette {
        let changed = differing(picture, &self.wanted).collect();
        let mut palette = Palette::for_pixels(changed, ROOM_BESIDE_TRANSPARENT);
        for color in differing(picture, &self.shown) {
            palette.add(color, ROOM_BESIDE_TRANSPARENT);
        }
        if palette.len() == ROOM_BESIDE_TRANSPARENT {
            // A patch with every colour of the picture needs no transparency, so it has one more
            // entry.
            return exact_palette(picture).unwrap_or(palette);
        }
        palette
    }

    /// The entry to draw at a place, if that changes what is shown there.
    fn index_to_draw(&self, place: usize, palette: &Palette) -> Option<u8> {
        let shown = self.shown[place];
        if shown == self.wanted[place] {
            return None;
        }
        let index = palette.index_of(self.wanted[place])?;
        if palette.entry(index) == shown {
            return None;
        }
        Some(index)
    }

    fn region_to_draw(&self, palette: &Palette) -> Option<Region> {
        let width = self.size.width;
        let mut left = width;
        let mut right = 0;
        let mut top = None;
        let mut bottom = 0;
        for y in 0..self.size.height {
            let is_drawn = |x: &usize| self.index_to_draw(y * width + x, palette).is_some();
            let Some(first) = (0..width).find(is_drawn) else {
                continue;
            };
            let last = (0..width).rfind(is_drawn).unwrap_or(first);
            left = left.min(first);
            right = right.max(last);
            top.get_or_insert(y);
            bottom = y;
        }
        let top = top?;
        let size = Size {
            width: right - left + 1,
            height: bottom - top + 1,
        };
        Some(Region { left, top, size })
    }

    fn draw(&mut self, region: Region, palette: &Palette) -> gif::Frame<'static> {
        let Region { left, top, size } = region;
        // The index after the last entry, which no colour has. A full palette leaves none.
        let transparent = u8::try_from(palette.len()).ok();
        let mut indices = Vec::with_capacity(size.width * size.height);
        for y in top..top + size.height {
            for x in left..left + size.width {
                let place = y * self.size.width + x;
                let index = match transparent {
                    Some(_) => self.index_to_draw(place, palette),
                    None => palette.index_of(self.wanted[place]),
                };
                if let Some(index) = index {
                    self.shown[place] = palette.entry(index);
                }
                indices.push(index.or(transparent).unwrap_or_default());
            }
        }
        let mut table = palette.to_bytes();
        if transparent.is_some() {
            table.extend([0; 3]);
        }
        gif::Frame {
            left: left as u16,
            top: top as u16,
            width: size.width as u16,
            height: size.height as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent,
            palette: Some(table),
            buffer: indices.into(),
            ..gif::Frame::default()
        }
    }
}

/// The pixels of `picture` that are not the same in `other`.
fn differing(picture: &[Color], other: &[Color]) -> impl Iterator<Item = Color> {
    let pairs = picture.iter().zip(other);
    pairs.filter(|(new, old)| new != old).map(|(new, _)| *new)
}

/// Every colour of the picture, if they all fit.
fn exact_palette(picture: &[Color]) -> Option<Palette> {
    let mut palette = Palette::default();
    for &color in picture {
        palette.add(color, CAPACITY);
        palette.index_of(color)?;
    }
    Some(palette)
}
