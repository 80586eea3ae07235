//! A set of cells in 128 bits: eight lanes, one a column, of sixteen rows with the floor lowest.

use std::ops::{BitAnd, BitOr, BitXor};

/// One instruction each, in the sandbox.
#[cfg(target_arch = "wasm32")]
mod bits {
    use std::arch::wasm32::*;
    pub use std::arch::wasm32::{i16x8_add as add, i16x8_sub as subtract, v128_any_true as any};
    pub use std::arch::wasm32::{
        v128 as Bits, v128_and as and, v128_andnot as without, v128_or as or, v128_xor as xor,
    };

    pub const fn pack(bits: u128) -> Bits {
        u64x2(bits as u64, (bits >> 64) as u64)
    }
    pub fn unpack(bits: Bits) -> u128 {
        u128::from(u64x2_extract_lane::<0>(bits)) | u128::from(u64x2_extract_lane::<1>(bits)) << 64
    }
    pub fn up(bits: Bits) -> Bits {
        u16x8_shl(bits, 1)
    }
    pub fn down(bits: Bits) -> Bits {
        u16x8_shr(bits, 1)
    }
    pub fn left(bits: Bits) -> Bits {
        u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(bits, pack(0))
    }
    pub fn right(bits: Bits) -> Bits {
        u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(pack(0), bits)
    }
}

/// The same in plain integers, for `cargo test`.
#[cfg(not(target_arch = "wasm32"))]
mod bits {
    pub use std::convert::{identity as pack, identity as unpack};
    pub type Bits = u128;
    const FLOOR: u128 = u128::MAX / 0xFFFF;
    const ROOF: u128 = FLOOR << 15;

    pub fn and(a: Bits, b: Bits) -> Bits {
        a & b
    }
    pub fn or(a: Bits, b: Bits) -> Bits {
        a | b
    }
    pub fn xor(a: Bits, b: Bits) -> Bits {
        a ^ b
    }
    pub fn without(a: Bits, b: Bits) -> Bits {
        a & !b
    }
    pub fn any(bits: Bits) -> bool {
        bits != 0
    }
    pub fn add(a: Bits, b: Bits) -> Bits {
        ((a & !ROOF) + (b & !ROOF)) ^ ((a ^ b) & ROOF)
    }
    pub fn subtract(a: Bits, b: Bits) -> Bits {
        ((a | ROOF) - (b & !ROOF)) ^ ((a ^ !b) & ROOF)
    }
    pub fn up(bits: Bits) -> Bits {
        bits << 1 & !FLOOR
    }
    pub fn down(bits: Bits) -> Bits {
        bits >> 1 & !ROOF
    }
    pub fn left(bits: Bits) -> Bits {
        bits >> 16
    }
    pub fn right(bits: Bits) -> Bits {
        bits << 16
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mask(bits::Bits);

macro_rules! operators {
    ($($trait:ident $method:ident $function:ident,)*) => {$(
        impl $trait for Mask {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(bits::$function(self.0, other.0))
            }
        }
    )*};
}
operators!(BitAnd bitand and, BitOr bitor or, BitXor bitxor xor,);

impl Mask {
    pub const EMPTY: Self = Self::new(0);
    pub const FULL: Self = Self::new(u128::MAX);
    const FLOOR: Self = Self::rows(1);

    pub const fn new(bits: u128) -> Self {
        Self(bits::pack(bits))
    }

    /// The lowest `count` rows.
    pub const fn rows(count: i32) -> Self {
        Self::new(u128::MAX / 0xFFFF * ((1 << count) - 1))
    }

    pub fn column(x: usize) -> Self {
        static COLUMNS: [Mask; 8] = {
            let (mut columns, mut x) = ([Mask::EMPTY; 8], 0);
            while x < 8 {
                columns[x] = Mask::new(0xFFFF << (16 * x));
                x += 1;
            }
            columns
        };
        COLUMNS[x % 8]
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
