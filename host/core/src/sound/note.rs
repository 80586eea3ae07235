//! One tone as it is played: its delay, its envelope and its slide.

use sdk::abi::{self, Tone};

use super::oscillator::Oscillator;
use super::{RAMP_SECONDS, SAMPLE_RATE, ramp_step, samples_in};

const LONGEST_SECONDS: f32 = 10.0;
const LOWEST_HERTZ: f32 = 10.0;
const HIGHEST_HERTZ: f32 = 20_000.0;

/// Unlike `clamp`, this also tames NaN.
fn within(value: f32, min: f32, max: f32) -> f32 {
    value.max(min).min(max)
}

/// A game may pass any bytes as a tone.
fn within_bounds(tone: Tone) -> Tone {
    let duration = |seconds| within(seconds, RAMP_SECONDS, LONGEST_SECONDS);
    let pitch = |hertz| within(hertz, LOWEST_HERTZ, HIGHEST_HERTZ);
    let has_slide = tone.slide_to > 0.0;
    Tone {
        wave: tone.wave,
        hertz: pitch(tone.hertz),
        length: duration(tone.length),
        volume: within(tone.volume, 0.0, 1.0),
        voice: tone.voice.min(abi::VOICES),
        slide_to: pitch(if has_slide { tone.slide_to } else { tone.hertz }),
        delay: within(tone.delay, 0.0, LONGEST_SECONDS),
        attack: duration(tone.attack),
        decay: duration(tone.decay),
        sustain: within(tone.sustain, 0.0, 1.0),
        release: duration(tone.release),
    }
}

pub struct Note {
    tone: Tone,
    oscillator: Oscillator,
    samples_to_wait: u32,
    samples_played: u32,
    /// The factor by which the pitch changes with each sample.
    slide: f64,
    /// Falls from 1 to 0 once the note is stopped.
    fade: Option<f32>,
}

impl Note {
    pub fn new(tone: Tone) -> Self {
        let tone = within_bounds(tone);
        let whole_slide = f64::from(tone.slide_to / tone.hertz);
        Self {
            tone,
            oscillator: Oscillator::new(tone.wave, tone.hertz),
            samples_to_wait: samples_in(tone.delay),
            samples_played: 0,
            slide: whole_slide.powf(1.0 / f64::from(samples_in(tone.length))),
            fade: None,
        }
    }

    pub fn voice(&self) -> u32 {
        self.tone.voice
    }

    pub fn is_waiting(&self) -> bool {
        self.samples_to_wait > 0
    }

    pub fn has_begun(&self) -> bool {
        self.samples_played > 0
    }

    /// Its delay is over, and it has not been stopped.
    pub fn is_sounding(&self) -> bool {
        !self.is_waiting() && self.fade.is_none()
    }

    pub fn is_done(&self) -> bool {
        let has_faded = self.fade.is_some_and(|fade| fade <= 0.0);
        has_faded || self.samples_played >= samples_in(self.tone.length + self.tone.release)
    }

    /// Fades it out, or drops it if it has not begun.
    pub fn stop(&mut self) {
        if self.fade.is_none() {
            self.fade = Some(if self.has_begun() { 1.0 } else { 0.0 });
        }
    }

    pub fn next_sample(&mut self) -> f32 {
        if self.is_waiting() {
            self.samples_to_wait -= 1;
            return 0.0;
        }
        let mut sample = self.oscillator.next_sample() * self.tone.volume * self.envelope();
        if let Some(fade) = &mut self.fade {
            sample *= fade.max(0.0);
            *fade -= ramp_step();
        }
        if self.samples_played < samples_in(self.tone.length) {
            self.oscillator.multiply_pitch(self.slide);
        }
        self.samples_played += 1;
        sample
    }

    fn envelope(&self) -> f32 {
        let tone = &self.tone;
        let seconds = self.samples_played as f32 / SAMPLE_RATE as f32;
        let seconds_held = seconds.min(tone.length);
        let held_level = if seconds_held < tone.attack {
            seconds_held / tone.attack
        } else {
            let decayed = ((seconds_held - tone.attack) / tone.decay).min(1.0);
            1.0 - (1.0 - tone.sustain) * decayed
        };
        let released = (seconds - seconds_held) / tone.release;
        held_level * (1.0 - released).max(0.0)
    }
}
