//! Seeded random numbers.

use std::ops::{Bound, RangeBounds};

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
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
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
        (first + (self.bits() % (last - first + 1) as u64) as i64) as i32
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
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// One of the items, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len().max(1)))
    }

    /// Puts the items in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
