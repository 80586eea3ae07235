//! From a game's tones to samples.

mod mixer;

pub use mixer::{Mixer, SAMPLE_RATE};
