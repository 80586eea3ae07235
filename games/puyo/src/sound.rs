//! How Puyo sounds. A note is a number of semitones above a tone's own pitch.

use sdk::prelude::*;

use crate::Puyo;
use crate::player::Event;
use crate::settings::Action;

const C5: f32 = 523.25;
const OCTAVE: i32 = 12;
const MAJOR_SCALE: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
/// A chain's pitch stops rising after three octaves.
const HIGHEST_STEP: usize = 3 * MAJOR_SCALE.len();

const SHIFT: Tone = Tone::new(Wave::Triangle, 330.0, 0.015).volume(0.15);
const ROTATE: Tone = Tone::new(Wave::Triangle, 440.0, 0.03)
    .slide_to(620.0)
    .volume(0.2);
const LOCK: Tone = Tone::new(Wave::Sine, 190.0, 0.07).slide_to(90.0);
// These two wait for the picture: the burst, and the landing.
const POP: Tone = Tone::new(Wave::Triangle, C5 / 2.0, 0.16)
    .slide_to(C5 * 0.75)
    .envelope(0.005, 0.1, 0.6, 0.15)
    .after(0.35);
const GARBAGE: Tone = Tone::new(Wave::Noise, 600.0, 0.2)
    .slide_to(100.0)
    .volume(0.35)
    .after(0.3);

struct Tune {
    notes: &'static [i32],
    beat_seconds: f32,
}

const ALL_CLEAR: Tune = Tune {
    notes: &[0, 4, 7, 12, 16],
    beat_seconds: 0.07,
};
const LEVEL_UP: Tune = Tune {
    notes: &[7, 12],
    beat_seconds: 0.08,
};
const VICTORY: Tune = Tune {
    notes: &[0, 4, 7, 12, 7, 12],
    beat_seconds: 0.15,
};
const DEFEAT: Tune = Tune {
    notes: &[-5, -8, -12, -17],
    beat_seconds: 0.15,
};

impl Tune {
    fn play(&self, cx: &mut Context<Puyo>) {
        let beat = self.beat_seconds;
        let tone = Tone::new(Wave::Square, C5, beat)
            .volume(0.18)
            .envelope(0.005, beat, 0.5, 0.08);
        for (index, &note) in self.notes.iter().enumerate() {
            cx.play(tone.transpose(note).after(index as f32 * beat));
        }
    }
}

/// Up the major scale, a step a link.
fn note_of_link(link: u32) -> i32 {
    let step = (link as usize - 1).min(HIGHEST_STEP);
    let octaves = (step / MAJOR_SCALE.len()) as i32;
    octaves * OCTAVE + MAJOR_SCALE[step % MAJOR_SCALE.len()]
}

pub fn play(event: Event, cx: &mut Context<Puyo>) {
    match event {
        Event::Moved(Action::Left | Action::Right) => cx.play(SHIFT),
        Event::Moved(_) => cx.play(ROTATE),
        Event::Locked => cx.play(LOCK),
        Event::Link(link) => cx.play(POP.transpose(note_of_link(link))),
        Event::GarbageFell => cx.play(GARBAGE),
        Event::AllClear => ALL_CLEAR.play(cx),
        Event::LevelUp => LEVEL_UP.play(cx),
        Event::Entered(_) | Event::ChainEnded | Event::Settled(_) => {}
    }
}

pub fn victory(cx: &mut Context<Puyo>) {
    VICTORY.play(cx);
}

pub fn defeat(cx: &mut Context<Puyo>) {
    DEFEAT.play(cx);
}
