//! The operations on a mask's bits: one instruction each, in the sandbox.

pub use std::arch::wasm32::{
    i16x8_add as add, i16x8_sub as subtract, v128 as Bits, v128_and as and, v128_andnot as without,
    v128_any_true as any, v128_or as or, v128_xor as xor,
};
use std::arch::wasm32::{u16x8_shl, u16x8_shr, u16x8_shuffle, u64x2, u64x2_extract_lane};

pub const fn pack(bits: u128) -> Bits {
    u64x2(bits as u64, (bits >> u64::BITS) as u64)
}

pub fn unpack(bits: Bits) -> u128 {
    let low = u128::from(u64x2_extract_lane::<0>(bits));
    let high = u128::from(u64x2_extract_lane::<1>(bits));
    low | (high << u64::BITS)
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
