//! Chance that differs from launch to launch.

use std::hash::{BuildHasher, RandomState};

/// The standard library seeds each `RandomState` from the system.
pub fn number() -> u64 {
    RandomState::new().hash_one(0)
}
