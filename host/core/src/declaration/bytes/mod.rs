//! Between a value and its bytes in the game, as `docs/abi.md` lays them out.

mod decode;
mod encode;
#[cfg(test)]
mod tests;
