//! Sizes and rectangles, in pixels.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// A part of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub left: usize,
    pub top: usize,
    pub size: Size,
}

impl Region {
    pub fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        let size = Size { width, height };
        Self { left, top, size }
    }

    /// The first column beyond it.
    pub fn right(self) -> usize {
        self.left + self.size.width
    }

    /// The first row beyond it.
    pub fn bottom(self) -> usize {
        self.top + self.size.height
    }

    pub fn contains(self, x: f32, y: f32) -> bool {
        let across = self.left as f32..self.right() as f32;
        let down = self.top as f32..self.bottom() as f32;
        across.contains(&x) && down.contains(&y)
    }

    /// Without so many pixels at the left and the right, and at the top and the bottom.
    pub fn inset(self, across: usize, down: usize) -> Self {
        Self::new(
            self.left + across,
            self.top + down,
            self.size.width.saturating_sub(2 * across),
            self.size.height.saturating_sub(2 * down),
        )
    }
}

/// How far a frame is enlarged in a room that is no whole multiple of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scaling {
    /// Until it touches two sides.
    #[default]
    Fill,
    /// To the largest whole multiple.
    Whole,
}

impl Scaling {
    /// Where a frame stands in a room: centred, and in its own proportions.
    pub fn place(self, frame: Size, room: Size) -> Region {
        let size = match (self, frame.whole_scale(room)) {
            (Self::Fill, _) | (Self::Whole, 0) => frame.filling(room),
            (Self::Whole, scale) => frame.times(scale),
        };
        Region {
            left: (room.width - size.width) / 2,
            top: (room.height - size.height) / 2,
            size,
        }
    }
}

impl Size {
    /// The largest whole multiple that fits, centred. What is too large is shrunk in proportion.
    pub fn fit(self, room: Self) -> Region {
        Scaling::Whole.place(self, room)
    }

    /// The shorter of the widths, and the shorter of the heights.
    pub fn at_most(self, other: Self) -> Self {
        Self {
            width: self.width.min(other.width),
            height: self.height.min(other.height),
        }
    }

    /// The longer of the widths, and the longer of the heights.
    pub fn at_least(self, other: Self) -> Self {
        Self {
            width: self.width.max(other.width),
            height: self.height.max(other.height),
        }
    }

    pub fn fits_in(self, room: Self) -> bool {
        self.width <= room.width && self.height <= room.height
    }

    /// By how much this can be multiplied and still fit. It is 0 if this does not fit at all.
    pub(super) fn whole_scale(self, room: Self) -> usize {
        (room.width / self.width).min(room.height / self.height)
    }

    pub fn times(self, scale: usize) -> Self {
        Self {
            width: self.width * scale,
            height: self.height * scale,
        }
    }

    fn filling(self, room: Self) -> Self {
        let is_wider_than_room = self.width * room.height > self.height * room.width;
        if is_wider_than_room {
            let height = (self.height * room.width / self.width).max(1);
            Self { height, ..room }
        } else {
            let width = (self.width * room.height / self.height).max(1);
            Self { width, ..room }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(width: usize, height: usize) -> Size {
        Size { width, height }
    }

    #[test]
    fn a_small_frame_grows_by_a_whole_factor_and_is_centred() {
        let region = size(320, 240).fit(size(1000, 900));
        assert_eq!(region.size, size(960, 720));
        assert_eq!([region.left, region.top], [20, 90]);
    }

    #[test]
    fn a_filling_frame_touches_two_sides() {
        let region = Scaling::Fill.place(size(320, 240), size(940, 700));
        assert_eq!(region.size, size(933, 700));
        assert_eq!([region.left, region.top], [3, 0]);
    }

    #[test]
    fn a_large_frame_shrinks_in_proportion_but_never_to_nothing() {
        let room = size(100, 100);
        assert_eq!(size(400, 200).fit(room).size, size(100, 50));
        assert_eq!(size(200, 400).fit(room).size, size(50, 100));
        assert_eq!(size(4000, 1).fit(room).size, size(100, 1));
    }
}
