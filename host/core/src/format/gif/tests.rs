use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const SIZE: Size = Size {
    width: 32,
    height: 32,
};
const FRAME_TIME: Duration = Duration::from_millis(40);

fn picture(color_at: impl Fn(u32) -> u32) -> Frame {
    let places = 0..(SIZE.width * SIZE.height) as u32;
    Frame {
        size: SIZE,
        pixels: places.map(color_at).collect(),
    }
}

/// A colour that looks random, and differs for each number.
fn scattered(number: u32) -> u32 {
    number.wrapping_mul(0x9E_3779) & 0xFF_FFFF
}

fn encode(frames: &[Frame]) -> Vec<u8> {
    let mut encoder = Encoder::new(Vec::new(), SIZE).unwrap();
    let mut time = Duration::ZERO;
    for frame in frames {
        encoder.add_frame(frame, time).unwrap();
        time += FRAME_TIME;
    }
    encoder.finish(time).unwrap()
}

struct Decoded {
    /// The whole picture once this patch is drawn.
    pixels: Vec<u32>,
    patch_area: usize,
    delay: u16,
}

fn decode(file: &[u8]) -> Vec<Decoded> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let mut pixels = vec![u32::MAX; SIZE.width * SIZE.height];
    let mut decoded = Vec::new();
    while let Some(patch) = decoder.read_next_frame().unwrap() {
        let width = usize::from(patch.width);
        for (number, &[red, green, blue, alpha]) in patch.buffer.as_chunks().0.iter().enumerate() {
            let x = usize::from(patch.left) + number % width;
            let y = usize::from(patch.top) + number / width;
            if alpha != 0 {
                pixels[y * SIZE.width + x] = u32::from_be_bytes([0, red, green, blue]);
            }
        }
        decoded.push(Decoded {
            pixels: pixels.clone(),
            patch_area: width * usize::from(patch.height),
            delay: patch.delay,
        });
    }
    decoded
}

/// What a viewer shows at the time of each frame.
fn watch(frames: &[Frame]) -> Vec<Vec<u32>> {
    let mut seen = Vec::new();
    for decoded in decode(&encode(frames)) {
        let repeats =
            Duration::from_millis(u64::from(decoded.delay) * 10).div_duration_f32(FRAME_TIME);
        seen.extend(vec![decoded.pixels; repeats.round() as usize]);
    }
    assert_eq!(seen.len(), frames.len());
    seen
}

/// The largest difference in any channel of any pixel.
fn worst_error(shown: &[u32], wanted: &Frame) -> u8 {
    let shown = shown.iter().flat_map(|pixel| pixel.to_be_bytes());
    let wanted = wanted.pixels.iter().flat_map(|pixel| pixel.to_be_bytes());
    shown.zip(wanted).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[test]
fn a_still_picture_is_one_patch_and_a_small_change_a_small_one() {
    let plain = picture(|_| 0x10_2030);
    let dotted = picture(|place| if place == 70 { 0 } else { 0x10_2030 });
    let decoded = decode(&encode(&[plain.clone(), plain, dotted.clone()]));
    assert_eq!(decoded.len(), 2);
    assert_eq!(decoded[0].delay, 8);
    assert_eq!(decoded[1].patch_area, 1);
    assert_eq!(decoded[1].pixels, dotted.pixels);
}

#[test]
fn dark_pixels_among_many_colours_cover_what_was_there() {
    let white = picture(|_| 0xFF_FFFF);
    let busy = picture(|place| match place % 4 {
        0 => 0xFF_FFFF,
        1 => 0,
        _ => scattered(place) & 0x3F_3F3F,
    });
    let seen = watch(&[white, busy.clone()]);
    assert!(worst_error(&seen[1], &busy) <= 16);
}

#[test]
fn approximated_pixels_are_corrected_once_few_colours_are_left() {
    let busy = picture(scattered);
    let calm = picture(|place| if place < 200 { scattered(place) } else { 0 });
    let seen = watch(&[busy.clone(), calm.clone()]);
    assert_ne!(seen[0][..200], busy.pixels[..200]);
    assert_eq!(seen[1], calm.pixels);
}

#[test]
fn exactly_256_colours_are_exact_even_around_pixels_that_stay() {
    let first = picture(|place| scattered(place % 256));
    let second = picture(|place| match place {
        500..510 => scattered(place % 256),
        _ => scattered((place + 1) % 256),
    });
    let seen = watch(&[first.clone(), second.clone()]);
    assert_eq!(seen, [first.pixels, second.pixels]);
}

#[test]
fn a_sprite_over_a_rich_background_leaves_no_trail_and_the_background_sharpens() {
    let with_sprite_at = |sprite| {
        picture(|place| {
            if place == sprite {
                0xFF_0000
            } else {
                scattered(place)
            }
        })
    };
    let frames: Vec<Frame> = (0..8).map(with_sprite_at).collect();
    assert_eq!(watch(&frames)[7], frames[7].pixels);
}

#[test]
fn delays_do_not_drift() {
    let mut encoder = Encoder::new(Vec::new(), SIZE).unwrap();
    for number in 0..30 {
        let time = Duration::from_secs(number.into()) / 30;
        encoder.add_frame(&picture(|_| number), time).unwrap();
    }
    let file = encoder.finish(Duration::from_secs(1)).unwrap();
    let length: u16 = decode(&file).iter().map(|patch| patch.delay).sum();
    assert_eq!(length, 100);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_frame_is_close_and_one_of_few_colours_is_exact(
        color_counts in prop::collection::vec(prop_oneof![1..1024_u32, 254..259_u32], 1..6),
    ) {
        let frames: Vec<Frame> = color_counts
            .iter()
            .map(|count| picture(|place| scattered(place % count)))
            .collect();
        for (number, shown) in watch(&frames).iter().enumerate() {
            let allowed = if color_counts[number] <= 256 { 0 } else { 64 };
            prop_assert!(worst_error(shown, &frames[number]) <= allowed);
        }
    }
}
