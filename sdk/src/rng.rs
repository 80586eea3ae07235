//! Seeded random numbers.

use std::ops::{Bound, RangeBounds};

// SplitMix64's constants: what the state grows by, and the two factors that scramble it.
const INCREMENT: u64 = 0x9E37_79B9_7F4A_7C15;
const FIRST_FACTOR: u64 = 0xBF58_476D_1CE4_E5B9;
const SECOND_FACTOR: u64 = 0x94D0_49BB_1331_11EB;

/// A small, fast generator (SplitMix64). The same seed gives the same numbers in every release.
///
/// ```
/// let mut rng = sdk::Rng::new(7);
/// assert!((1..=6).contains(&rng.range(1..=6)));
///
/// let mut cards = [1, 2, 3, 4];
/// rng.shuffle(&mut cards);
/// assert!(rng.choose(&cards).is_some());
/// ```
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// A generator of its own, for a stream that others must not disturb. Seed it from
    /// [`Rng::bits`] of the round's generator.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(INCREMENT);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(FIRST_FACTOR);
        bits = (bits ^ (bits >> 27)).wrapping_mul(SECOND_FACTOR);
        bits ^ (bits >> 31)
    }

    /// A whole number in the range.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn range(&mut self, range: impl RangeBounds<i32>) -> i32 {
        let first = match range.start_bound() {
            Bound::Included(&n) => i64::from(n),
            Bound::Excluded(&n) => i64::from(n) + 1,
            Bound::Unbounded => i32::MIN.into(),
        };
        let last = match range.end_bound() {
            Bound::Included(&n) => i64::from(n),
            Bound::Excluded(&n) => i64::from(n) - 1,
            Bound::Unbounded => i32::MAX.into(),
        };
        assert!(first <= last, "no number lies in an empty range");
        let count = (last - first + 1) as u64;
        let offset = (self.bits() % count) as i64;
        (first + offset) as i32
    }

    /// An index into something of this length.
    ///
    /// # Panics
    /// If `len` is 0.
    #[track_caller]
    pub fn index(&mut self, len: usize) -> usize {
        (self.bits() % len as u64) as usize
    }

    /// A number from 0 up to, but never, 1.
    pub fn float(&mut self) -> f32 {
        // With more bits than an `f32` holds, rounding could give 1.
        let numerator = self.bits() >> (u64::BITS - f32::MANTISSA_DIGITS);
        numerator as f32 / (1 << f32::MANTISSA_DIGITS) as f32
    }

    /// One of the items, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        // An empty list uses up a number too. Recorded rounds depend on that.
        let index = self.index(items.len().max(1));
        items.get(index)
    }

    /// Puts the items in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        assert_eq!(Rng::new(0).bits(), 0xE220_A839_7B1D_CDAF);
    }

    #[test]
    fn a_range_yields_all_its_numbers_and_no_others() {
        let mut rng = Rng::new(0);
        let rolls: BTreeSet<i32> = (0..200).map(|_| rng.range(-2..3)).collect();
        assert_eq!(rolls, BTreeSet::from([-2, -1, 0, 1, 2]));
    }

    #[test]
    fn choosing_from_nothing_yields_nothing_but_uses_up_a_number() {
        let mut chooser = Rng::new(0);
        assert_eq!(chooser.choose::<u8>(&[]), None);
        let mut other = Rng::new(0);
        other.bits();
        assert_eq!(chooser.bits(), other.bits());
    }
}
