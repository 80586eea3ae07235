//! Draws one frame into another of any size.

use super::{Frame, Region, Size};

const RED_AND_BLUE: u32 = 0xFF_00FF;
const GREEN: u32 = 0x00_FF00;

impl Frame {
    /// Covers all of `target`: this frame, as large as fits, on black.
    pub fn scale_into(&self, target: &mut Frame) {
        let Region { left, top, size } = self.size.fit(target.size);
        let scale = self.size.whole_scale(target.size);
        let stride = target.size.width;
        let (above, rest) = target.pixels.split_at_mut(top * stride);
        let (rows, below) = rest.split_at_mut(size.height * stride);
        above.fill(0);
        below.fill(0);

        // A band is the rows of the target that are alike. Its first row is drawn, and then copied.
        for (y, band) in rows.chunks_exact_mut(stride * scale.max(1)).enumerate() {
            band[..left].fill(0);
            band[left + size.width..stride].fill(0);
            let row = &mut band[left..left + size.width];
            if scale == 0 {
                for (x, pixel) in row.iter_mut().enumerate() {
                    *pixel = self.shrunk_pixel(x, y, size);
                }
            } else {
                widen(self.row(y), row, scale);
            }
            for copy in 1..scale {
                band.copy_within(..stride, copy * stride);
            }
        }
    }

    /// The part of `target` that `scale_into` changes if this part of the frame has changed.
    pub fn scaled_region(&self, part: Region, target: &Frame) -> Region {
        let scale = self.size.whole_scale(target.size);
        // A frame of another size also has other borders.
        if scale == 0 || part == self.whole() {
            return target.whole();
        }
        let fit = self.size.fit(target.size);
        Region {
            left: fit.left + part.left * scale,
            top: fit.top + part.top * scale,
            size: part.size.times(scale),
        }
    }

    /// One pixel of this frame shrunk to `shrunk`. Four samples, at a quarter and three quarters of
    /// the pixel's sides, keep thin lines from vanishing.
    fn shrunk_pixel(&self, x: usize, y: usize, shrunk: Size) -> u32 {
        // Red and blue lie far enough apart to be summed in one number.
        let mut red_and_blue = 0;
        let mut green = 0;
        for quarters_down in [1, 3] {
            let row = self.row((4 * y + quarters_down) * self.size.height / (4 * shrunk.height));
            for quarters_across in [1, 3] {
                let sample = row[(4 * x + quarters_across) * self.size.width / (4 * shrunk.width)];
                red_and_blue += sample & RED_AND_BLUE;
                green += sample & GREEN;
            }
        }
        ((red_and_blue / 4) & RED_AND_BLUE) | ((green / 4) & GREEN)
    }
}

/// Repeats each pixel `scale` times. The usual scales are much faster as constants.
fn widen(source: &[u32], row: &mut [u32], scale: usize) {
    match scale {
        1 => row.copy_from_slice(source),
        2 => widen_by::<2>(source, row),
        3 => widen_by::<3>(source, row),
        4 => widen_by::<4>(source, row),
        _ => {
            for (block, &pixel) in row.chunks_exact_mut(scale).zip(source) {
                block.fill(pixel);
            }
        }
    }
}

fn widen_by<const SCALE: usize>(source: &[u32], row: &mut [u32]) {
    let (blocks, _) = row.as_chunks_mut::<SCALE>();
    for (block, &pixel) in blocks.iter_mut().zip(source) {
        *block = [pixel; SCALE];
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Each digit is a pixel's value.
    fn frame(rows: &[&str]) -> Frame {
        let size = Size {
            width: rows[0].len(),
            height: rows.len(),
        };
        let digits = rows.concat();
        let pixels = digits
            .chars()
            .map(|digit| digit.to_digit(10).unwrap())
            .collect();
        Frame { size, pixels }
    }

    fn scaled(source: &Frame, size: Size) -> Frame {
        let mut target = Frame::black(size);
        target.pixels.fill(9);
        source.scale_into(&mut target);
        target
    }

    #[test]
    fn a_frame_is_enlarged_between_black_borders() {
        #[rustfmt::skip]
        let expected = frame(&[
            "00000",
            "11220",
            "11220",
            "33440",
            "33440",
            "00000",
        ]);
        assert_eq!(scaled(&frame(&["12", "34"]), expected.size), expected);
    }

    #[test]
    fn a_thin_line_survives_shrinking() {
        let expected = frame(&["40"]);
        assert_eq!(scaled(&frame(&["0800", "0800"]), expected.size), expected);
    }

    fn sizes(largest: usize) -> impl Strategy<Value = Size> {
        (1..=largest, 1..=largest).prop_map(|(width, height)| Size { width, height })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_scaled_region_holds_all_that_changes(
            size in sizes(8),
            room in sizes(48),
            place in any::<prop::sample::Index>(),
        ) {
            let mut source = Frame::black(size);
            let mut pixels = vec![[0; 4]; source.pixels.len()];
            *place.get_mut(&mut pixels) = [0xFF; 4];
            let changed = source.take(size, pixels.as_flattened()).unwrap();
            let target = scaled(&source, room);
            let Region { left, top, size } = source.scaled_region(changed, &target);
            for y in 0..room.height {
                for (x, &pixel) in target.row(y).iter().enumerate() {
                    let is_inside = (left..left + size.width).contains(&x)
                        && (top..top + size.height).contains(&y);
                    prop_assert!(pixel == 0 || is_inside);
                }
            }
        }
    }
}
