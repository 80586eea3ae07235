//! Enlarges a frame by a factor that is no whole number, and keeps its pixels sharp.
//!
//! A target pixel that lies within one source pixel has that colour exactly. One that lies on the
//! seam between two has each colour by the share that it covers.

use super::{Frame, GREEN, RED_AND_BLUE, Region};

/// Shares are counted in this many parts.
const PARTS: u32 = 256;

/// Where a column or a row of the target comes from.
#[derive(Clone, Copy)]
struct Origin {
    first: usize,
    /// The same as `first`, except on a seam.
    second: usize,
    share_of_second: u32,
}

/// For each place along a side of the target, which is no shorter than the source's.
fn origins(source_length: usize, target_length: usize) -> Vec<Origin> {
    // In this unit a target pixel is `source_length` long, and a source pixel `target_length`.
    let origin_of = |place: usize| {
        let start = place * source_length;
        let end = start + source_length;
        let first = start / target_length;
        let past_seam = end.saturating_sub((first + 1) * target_length);
        Origin {
            first,
            second: (end - 1) / target_length,
            share_of_second: (past_seam * PARTS as usize / source_length) as u32,
        }
    };
    (0..target_length).map(origin_of).collect()
}

fn mix(first: u32, second: u32, share_of_second: u32) -> u32 {
    let share_of_first = PARTS - share_of_second;
    let mix_bits = |mask: u32| {
        let sum = (first & mask) * share_of_first + (second & mask) * share_of_second;
        (sum / PARTS) & mask
    };
    mix_bits(RED_AND_BLUE) | mix_bits(GREEN)
}

fn widen(source: &[u32], columns: &[Origin], row: &mut [u32]) {
    for (pixel, column) in row.iter_mut().zip(columns) {
        let first = source[column.first];
        let second = source[column.second];
        *pixel = if first == second {
            first
        } else {
            mix(first, second, column.share_of_second)
        };
    }
}

/// Covers `place` in `target`. Each row of the source is widened once, and then copied.
pub fn enlarge(source: &Frame, place: Region, target: &mut Frame) {
    let columns = origins(source.size.width, place.size.width);
    let rows = origins(source.size.height, place.size.height);
    let mut widened = vec![0; place.size.width];
    let mut widened_above = widened.clone();
    let mut widened_index = None;
    for (y, origin) in rows.into_iter().enumerate() {
        if widened_index != Some(origin.second) {
            std::mem::swap(&mut widened, &mut widened_above);
            widen(source.row(origin.second), &columns, &mut widened);
            widened_index = Some(origin.second);
        }
        let row = target.row_in(place, y);
        if origin.first == origin.second {
            row.copy_from_slice(&widened);
            continue;
        }
        for ((pixel, &above), &below) in row.iter_mut().zip(&widened_above).zip(&widened) {
            *pixel = mix(above, below, origin.share_of_second);
        }
    }
}
