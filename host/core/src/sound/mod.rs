//! From a game's tones to samples. Nothing starts, stops or changes loudness in a single step, so
//! nothing clicks.

mod mixer;
mod note;
mod oscillator;
#[cfg(test)]
mod tests;

pub use mixer::Mixer;

pub const SAMPLE_RATE: u32 = 48_000;
/// The quickest rise or fall, in seconds.
const RAMP_SECONDS: f32 = 0.004;

fn samples_in(seconds: f32) -> u32 {
    (seconds * SAMPLE_RATE as f32) as u32
}

/// The most by which a level from 0 to 1 may change with each sample.
fn ramp_step() -> f32 {
    1.0 / samples_in(RAMP_SECONDS) as f32
}
