//! Sums the notes that are playing.

use sdk::abi::{Tone, wave};

use super::note::Note;
use super::ramp_step;

/// Notes that sound at once; one more makes the oldest fade.
const MOST_SOUNDING: usize = 32;
/// Notes that sound, fade or wait.
const MOST_KEPT: usize = 512;
/// Notes of this voice overlap. On any other, each replaces the one before.
const NO_VOICE: u32 = 0;
/// Leaves room for a few notes at full volume.
const HEADROOM: f32 = 0.5;

#[derive(Default)]
pub struct Mixer {
    /// The oldest first.
    notes: Vec<Note>,
    /// From 0 to 1. `gain` follows it smoothly.
    pub volume: f32,
    gain: f32,
}

impl Mixer {
    pub fn play(&mut self, tone: Tone) {
        let note = Note::new(tone);
        if tone.wave == wave::SILENCE && !note.is_waiting() {
            self.stop_voice(note.voice());
        } else if self.notes.len() < MOST_KEPT {
            self.notes.push(note);
        }
    }

    /// Fades out all that sounds, and drops all that waits.
    pub fn silence(&mut self) {
        for note in &mut self.notes {
            note.stop();
        }
    }

    /// Drops every note at once. It would click if anybody were listening.
    pub fn clear(&mut self) {
        self.notes.clear();
    }

    pub fn render(&mut self, output: &mut [f32]) {
        if self.notes.is_empty() {
            self.gain = self.volume;
            output.fill(0.0);
            return;
        }
        for sample in output {
            *sample = self.next_sample();
        }
    }

    fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        for index in 0..self.notes.len() {
            if self.notes[index].is_sounding() && !self.notes[index].has_begun() {
                self.make_room_for(index);
            }
            sum += self.notes[index].next_sample();
        }
        self.notes.retain(|note| !note.is_done());
        self.gain += (self.volume - self.gain).clamp(-ramp_step(), ramp_step());
        // Loud sums are rounded off rather than cut.
        (sum * HEADROOM).tanh() * self.gain
    }

    fn stop_voice(&mut self, voice: u32) {
        for note in &mut self.notes {
            if note.voice() == voice {
                note.stop();
            }
        }
    }

    /// The note at `newcomer` begins: it takes its voice over, or the place of the oldest.
    fn make_room_for(&mut self, newcomer: usize) {
        let voice = self.notes[newcomer].voice();
        let mut room = MOST_SOUNDING - 1;
        for (index, note) in self.notes.iter_mut().enumerate().rev() {
            if index == newcomer || !note.is_sounding() {
                continue;
            }
            let is_earlier = note.has_begun() || index < newcomer;
            let is_replaced = voice != NO_VOICE && note.voice() == voice && is_earlier;
            if is_replaced || room == 0 {
                note.stop();
            } else {
                room -= 1;
            }
        }
    }
}
