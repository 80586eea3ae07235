//! The operations of `simd` in plain integers, for `cargo test`.

pub use std::convert::{identity as pack, identity as unpack};

use super::mask::{COLUMN_BITS, FLOOR_BITS};

pub type Bits = u128;

/// The highest bit of each column.
const ROOF_BITS: u128 = FLOOR_BITS << (COLUMN_BITS - 1);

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

/// Column by column. The highest bits are added apart, so that nothing carries into the next.
pub fn add(a: Bits, b: Bits) -> Bits {
    let low = (a & !ROOF_BITS) + (b & !ROOF_BITS);
    low ^ ((a ^ b) & ROOF_BITS)
}

/// Column by column. The highest bits are set first, so that nothing borrows from the next.
pub fn subtract(a: Bits, b: Bits) -> Bits {
    let low = (a | ROOF_BITS) - (b & !ROOF_BITS);
    low ^ ((a ^ !b) & ROOF_BITS)
}

pub fn up(bits: Bits) -> Bits {
    (bits << 1) & !FLOOR_BITS
}

pub fn down(bits: Bits) -> Bits {
    (bits >> 1) & !ROOF_BITS
}

pub fn left(bits: Bits) -> Bits {
    bits >> COLUMN_BITS
}

pub fn right(bits: Bits) -> Bits {
    bits << COLUMN_BITS
}
