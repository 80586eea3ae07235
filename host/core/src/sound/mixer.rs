//! Turns tones into samples. Nothing starts, stops or changes loudness in a single step, so
//! nothing clicks.

use std::f32::consts::TAU;

use sdk::abi::{self, Tone, wave};

pub const SAMPLE_RATE: u32 = 48_000;
/// The quickest rise or fall, in seconds.
const RAMP: f32 = 0.004;
const LONGEST: f32 = 10.0;
/// Tones that sound at once; one more makes the oldest fade.
const MOST_SOUNDING: usize = 32;
/// Tones that sound, fade or wait.
const MOST_KEPT: usize = 512;

fn samples(seconds: f32) -> u32 {
    (seconds * SAMPLE_RATE as f32) as u32
}

struct Playing {
    tone: Tone,
    /// Samples until it starts, and since.
    wait: u32,
    age: u32,
    phase: f32,
    /// Cycles a sample, and the factor that a slide applies to that with each sample.
    step: f64,
    slide: f64,
    /// Falls from 1 to 0 once the tone is stopped.
    fade: Option<f32>,
    noise: u32,
}

impl Playing {
    fn new(tone: Tone) -> Self {
        // Unlike `clamp`, this also tames NaN.
        let within = |value: f32, min: f32, max: f32| value.max(min).min(max);
        let pitch = |hertz| within(hertz, 10.0, 20_000.0);
        let tone = Tone {
            length: within(tone.length, RAMP, LONGEST),
            volume: within(tone.volume, 0.0, 1.0),
            attack: within(tone.attack, RAMP, LONGEST),
            decay: within(tone.decay, RAMP, LONGEST),
            sustain: within(tone.sustain, 0.0, 1.0),
            release: within(tone.release, RAMP, LONGEST),
            voice: tone.voice.min(abi::VOICES),
            ..tone
        };
        let ratio = if tone.slide_to > 0.0 {
            pitch(tone.slide_to) / pitch(tone.hertz)
        } else {
            1.0
        };
        let (step, slide) = (
            f64::from(pitch(tone.hertz)) / f64::from(SAMPLE_RATE),
            f64::from(ratio).powf(1.0 / f64::from(samples(tone.length))),
        );
        Self {
            tone,
            wait: samples(within(tone.delay, 0.0, LONGEST)),
            age: 0,
            phase: 0.0,
            step,
            slide,
            fade: None,
            noise: 0x9E37_79B9,
        }
    }

    fn stop(&mut self) {
        self.fade = self.fade.or(Some(if self.age == 0 { 0.0 } else { 1.0 }));
    }

    fn is_done(&self) -> bool {
        self.fade.is_some_and(|fade| fade <= 0.0)
            || self.age >= samples(self.tone.length + self.tone.release)
    }

    fn envelope(&self) -> f32 {
        let Tone {
            length,
            attack,
            decay,
            sustain,
            release,
            ..
        } = self.tone;
        let time = self.age as f32 / SAMPLE_RATE as f32;
        let held = time.min(length);
        let level = if held < attack {
            held / attack
        } else {
            1.0 - (1.0 - sustain) * ((held - attack) / decay).min(1.0)
        };
        level * (1.0 - (time - held) / release).max(0.0)
    }

    /// A saw whose edge is rounded over one sample, which keeps high notes from aliasing.
    fn saw(&self, phase: f32) -> f32 {
        let (after, before) = (
            (1.0 - phase / self.step as f32).max(0.0),
            (1.0 - (1.0 - phase) / self.step as f32).max(0.0),
        );
        2.0 * phase - 1.0 + after * after - before * before
    }

    fn next(&mut self) -> f32 {
        let shape = match self.tone.wave {
            wave::SINE => (self.phase * TAU).sin(),
            wave::TRIANGLE => 1.0 - 4.0 * ((self.phase + 0.25).fract() - 0.5).abs(),
            wave::SQUARE => self.saw((self.phase + 0.5).fract()) - self.saw(self.phase),
            wave::SAW => self.saw(self.phase),
            wave::NOISE => self.noise as i32 as f32 / i32::MAX as f32,
            _ => 0.0,
        };
        let sample = shape
            * self.tone.volume
            * self.envelope()
            * self.fade.map_or(1.0, |fade| fade.max(0.0));
        let quarter = (self.phase * 4.0) as u32;
        self.phase += self.step as f32;
        if (self.phase * 4.0) as u32 != quarter {
            self.noise = self
                .noise
                .wrapping_mul(1_664_525)
                .wrapping_add(1_013_904_223);
        }
        self.phase = self.phase.fract();
        self.step *= if self.age < samples(self.tone.length) {
            self.slide
        } else {
            1.0
        };
        self.fade = self.fade.map(|fade| fade - 1.0 / samples(RAMP) as f32);
        self.age += 1;
        sample
    }
}

#[derive(Default)]
pub struct Mixer {
    playing: Vec<Playing>,
    /// From 0 to 1. `gain` follows it smoothly.
    pub volume: f32,
    gain: f32,
}

impl Mixer {
    pub fn play(&mut self, tone: Tone) {
        let new = Playing::new(tone);
        if tone.wave == wave::SILENCE && new.wait == 0 {
            self.playing
                .iter_mut()
                .filter(|old| old.tone.voice == new.tone.voice)
                .for_each(Playing::stop);
        } else if self.playing.len() < MOST_KEPT {
            self.playing.push(new);
        }
    }

    pub fn silence(&mut self) {
        self.playing.iter_mut().for_each(Playing::stop);
    }

    /// The tone at `index` begins: it takes its voice over, or the place of the oldest.
    fn make_room(&mut self, index: usize) {
        let (voice, mut room) = (self.playing[index].tone.voice, MOST_SOUNDING - 1);
        for (at, old) in self
            .playing
            .iter_mut()
            .enumerate()
            .rev()
            .filter(|(at, old)| *at != index && old.wait == 0 && old.fade.is_none())
        {
            let replaced = voice != 0 && old.tone.voice == voice && (old.age > 0 || at < index);
            if replaced || room == 0 {
                old.stop()
            } else {
                room -= 1
            }
        }
    }

    pub fn render(&mut self, output: &mut [f32]) {
        if self.playing.is_empty() {
            self.gain = self.volume;
            return output.fill(0.0);
        }
        for sample in output {
            let mut sum = 0.0;
            for index in 0..self.playing.len() {
                match self.playing[index] {
                    Playing { wait: 1.., .. } => self.playing[index].wait -= 1,
                    Playing {
                        age: 0, fade: None, ..
                    } => {
                        self.make_room(index);
                        sum += self.playing[index].next();
                    }
                    _ => sum += self.playing[index].next(),
                }
            }
            self.playing.retain(|playing| !playing.is_done());
            let most = 1.0 / samples(RAMP) as f32;
            self.gain += (self.volume - self.gain).clamp(-most, most);
            // Loud sums are rounded off rather than cut.
            *sample = (sum * 0.5).tanh() * self.gain;
        }
    }
}
