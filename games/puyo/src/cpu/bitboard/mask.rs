//! A set of cells in 128 bits: eight columns of sixteen rows, with the floor in the lowest bit.

use std::ops::{BitAnd, BitOr, BitXor};

#[cfg(not(target_arch = "wasm32"))]
use super::scalar as bits;
#[cfg(target_arch = "wasm32")]
use super::simd as bits;

pub const COLUMNS: usize = 8;
pub const COLUMN_BITS: usize = 16;
const FIRST_COLUMN_BITS: u128 = (1 << COLUMN_BITS) - 1;
/// The lowest bit of each column.
pub const FLOOR_BITS: u128 = u128::MAX / FIRST_COLUMN_BITS;

/// Looking a column up is cheaper than shifting 128 bits.
static COLUMN_MASKS: [Mask; COLUMNS] = {
    let mut masks = [Mask::EMPTY; COLUMNS];
    let mut x = 0;
    while x < COLUMNS {
        masks[x] = Mask::new(FIRST_COLUMN_BITS << (COLUMN_BITS * x));
        x += 1;
    }
    masks
};

#[derive(Clone, Copy, Debug)]
pub struct Mask(bits::Bits);

impl BitAnd for Mask {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(bits::and(self.0, other.0))
    }
}

impl BitOr for Mask {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(bits::or(self.0, other.0))
    }
}

impl BitXor for Mask {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self(bits::xor(self.0, other.0))
    }
}

impl Mask {
    pub const EMPTY: Self = Self::new(0);
    pub const FULL: Self = Self::new(u128::MAX);
    const FLOOR: Self = Self::new(FLOOR_BITS);

    const fn new(bits: u128) -> Self {
        Self(bits::pack(bits))
    }

    /// The lowest `count` rows.
    pub const fn rows(count: i32) -> Self {
        let one_column = (1 << count) - 1;
        Self::new(FLOOR_BITS * one_column)
    }

    pub fn column(x: usize) -> Self {
        // The remainder spares a bounds check.
        COLUMN_MASKS[x % COLUMNS]
    }

    /// How many cells each column has.
    pub fn column_counts(self) -> [i32; COLUMNS] {
        let bits = self.bits();
        std::array::from_fn(|x| {
            let column = (bits >> (COLUMN_BITS * x)) as u16;
            column.count_ones() as i32
        })
    }

    pub fn bits(self) -> u128 {
        bits::unpack(self.0)
    }

    pub fn any(self) -> bool {
        bits::any(self.0)
    }

    pub fn count(self) -> i32 {
        self.bits().count_ones() as i32
    }

    pub fn without(self, other: Self) -> Self {
        Self(bits::without(self.0, other.0))
    }

    pub fn up(self) -> Self {
        Self(bits::up(self.0))
    }

    pub fn down(self) -> Self {
        Self(bits::down(self.0))
    }

    pub fn left(self) -> Self {
        Self(bits::left(self.0))
    }

    pub fn right(self) -> Self {
        Self(bits::right(self.0))
    }

    pub fn neighbours(self) -> Self {
        self.up() | self.down() | self.left() | self.right()
    }

    /// In each column, the cells under its lowest one; the whole column if it has none.
    pub fn under_lowest(self) -> Self {
        Self(bits::subtract(self.0, Self::FLOOR.0)).without(self)
    }

    /// In each column, the cell on top of a stack that stands on the floor.
    pub fn tops(self) -> Self {
        Self(bits::add(self.0, Self::FLOOR.0))
    }

    /// The first cell.
    pub fn first(self) -> Self {
        Self::new(self.bits() & self.bits().wrapping_neg())
    }
}
