//! Fills and sprites cover a row with whole blocks of pixels, the last of which overlaps the one
//! before. Each block compiles to a few vector instructions with no jump, and jumps cost fuel.

/// The most pixels in a block.
pub const LARGEST_BLOCK: usize = 16;

/// Calls `$method::<N>` with the largest block of `N` pixels that fits in `$width`.
macro_rules! in_blocks {
    ($width:expr, $screen:ident.$method:ident $arguments:tt) => {
        match $width as usize {
            ..2 => $screen.$method::<1> $arguments,
            2..4 => $screen.$method::<2> $arguments,
            4..8 => $screen.$method::<4> $arguments,
            8..LARGEST_BLOCK => $screen.$method::<8> $arguments,
            _ => $screen.$method::<LARGEST_BLOCK> $arguments,
        }
    };
}
pub(super) use in_blocks;
