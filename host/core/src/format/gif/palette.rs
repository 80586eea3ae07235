//! The colour table of one patch.
//!
//! The gif crate's own quantiser is not used. It may give opaque pixels the transparent index, and
//! it learns from a sample, so a small sprite can come out in the colour of what lay under it.

use std::collections::HashMap;

/// The entries of a GIF's colour table.
pub const CAPACITY: usize = 256;

/// `0x00RRGGBB`, as in a frame.
pub type Color = u32;

#[derive(Default)]
pub struct Palette {
    entries: Vec<Color>,
    /// For each colour that can be drawn, the entry that stands for it.
    indices: HashMap<Color, u8>,
}

impl Palette {
    /// At most `room` entries that stand for all of `pixels`: exactly, if that is room enough.
    pub fn for_pixels(pixels: Vec<Color>, room: usize) -> Self {
        let mut groups = vec![Group::new(count_colors(pixels))];
        while groups.len() < room {
            let widest = groups.iter_mut().max_by_key(|group| group.range.width());
            match widest {
                Some(group) if group.range.width() > 0 => {
                    let upper_half = group.split_off();
                    groups.push(upper_half);
                }
                _ => break,
            }
        }
        let mut palette = Self::default();
        for group in groups {
            let index = palette.entries.len() as u8;
            palette.entries.push(group.mean());
            for member in group.members {
                palette.indices.insert(member.color, index);
            }
        }
        palette
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Gives a colour its own entry, unless it can be drawn already or `room` entries are taken.
    pub fn add(&mut self, color: Color, room: usize) {
        if self.len() < room && !self.indices.contains_key(&color) {
            self.indices.insert(color, self.len() as u8);
            self.entries.push(color);
        }
    }

    pub fn index_of(&self, color: Color) -> Option<u8> {
        self.indices.get(&color).copied()
    }

    pub fn entry(&self, index: u8) -> Color {
        self.entries[usize::from(index)]
    }

    /// Red, green and blue of each entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.entries.iter().copied().flat_map(channels).collect()
    }
}

fn channels(color: Color) -> [u8; 3] {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}

struct CountedColor {
    color: Color,
    pixels: u64,
}

fn count_colors(mut pixels: Vec<Color>) -> Vec<CountedColor> {
    pixels.sort_unstable();
    let runs = pixels.chunk_by(|a, b| a == b);
    runs.map(|run| CountedColor {
        color: run[0],
        pixels: run.len() as u64,
    })
    .collect()
}

/// The values that one channel takes among some colours.
#[derive(Clone, Copy)]
struct ChannelRange {
    channel: usize,
    low: u8,
    high: u8,
}

impl ChannelRange {
    fn of(colors: &[CountedColor], channel: usize) -> Self {
        let mut low = u8::MAX;
        let mut high = u8::MIN;
        for counted in colors {
            let value = channels(counted.color)[channel];
            low = low.min(value);
            high = high.max(value);
        }
        Self { channel, low, high }
    }

    fn width(self) -> u8 {
        self.high.saturating_sub(self.low)
    }
}

/// Similar colours that share one entry. Halving the widest group again and again keeps the worst
/// error small, however rare a colour is.
struct Group {
    members: Vec<CountedColor>,
    /// The channel in which the members differ most.
    range: ChannelRange,
}

impl Group {
    fn new(members: Vec<CountedColor>) -> Self {
        let mut range = ChannelRange::of(&members, 0);
        for channel in [1, 2] {
            let other = ChannelRange::of(&members, channel);
            if other.width() > range.width() {
                range = other;
            }
        }
        Self { members, range }
    }

    /// Keeps the lower half of the range, and returns the upper.
    fn split_off(&mut self) -> Self {
        let ChannelRange { channel, low, high } = self.range;
        let middle = low.midpoint(high);
        let (lower, upper) = std::mem::take(&mut self.members)
            .into_iter()
            .partition(|member| channels(member.color)[channel] <= middle);
        *self = Self::new(lower);
        Self::new(upper)
    }

    fn mean(&self) -> Color {
        let mut sums = [0; 3];
        let mut pixels = 0;
        for member in &self.members {
            pixels += member.pixels;
            for (sum, value) in sums.iter_mut().zip(channels(member.color)) {
                *sum += u64::from(value) * member.pixels;
            }
        }
        let [red, green, blue] = sums.map(|sum| ((sum + pixels / 2) / pixels.max(1)) as u8);
        Color::from_be_bytes([0, red, green, blue])
    }
}
