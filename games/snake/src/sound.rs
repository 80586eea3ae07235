//! How Snake sounds. Pitches are in hertz, and notes are semitones above them.

use sdk::prelude::*;

use crate::Snake;

const G4: f32 = 392.0;
const C5: f32 = 523.25;
const D5: f32 = 587.0;
const PENTATONIC_SCALE: [i32; 5] = [0, 2, 4, 7, 9];
const MAJOR_CHORD: [i32; 4] = [0, 4, 7, 12];
const BEAT_SECONDS: f32 = 0.12;

/// Each meal sounds one note further along the scale.
pub fn gulp(score: u32, cx: &mut Context<Snake>) {
    let note = PENTATONIC_SCALE[score.saturating_sub(1) as usize % PENTATONIC_SCALE.len()];
    let tone = Tone::new(Wave::Triangle, G4, 0.07).slide_to(D5);
    cx.play(tone.transpose(note));
}

/// For a food that costs points.
pub fn retch(cx: &mut Context<Snake>) {
    cx.play(Tone::new(Wave::Triangle, G4, 0.15).slide_to(G4 / 2.0));
}

pub fn crash(cx: &mut Context<Snake>) {
    cx.play(Tone::new(Wave::Noise, 900.0, 0.3).slide_to(80.0));
}

pub fn fanfare(cx: &mut Context<Snake>) {
    let tone = Tone::new(Wave::Square, C5, BEAT_SECONDS).volume(0.25);
    for (beat, note) in MAJOR_CHORD.into_iter().enumerate() {
        cx.play(tone.transpose(note).after(beat as f32 * BEAT_SECONDS));
    }
}
