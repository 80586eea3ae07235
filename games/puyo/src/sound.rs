//! How Puyo sounds.

use sdk::prelude::*;

use crate::Puyo;
use crate::player::Event;
use crate::settings::Action;

const C5: f32 = 523.25;

fn phrase(notes: &[i32], beat: f32, cx: &mut Context<Puyo>) {
    for (index, &note) in notes.iter().enumerate() {
        let tone = Tone::new(Wave::Square, C5, beat)
            .volume(0.18)
            .envelope(0.005, beat, 0.5, 0.08);
        cx.play(tone.transpose(note).after(index as f32 * beat));
    }
}

pub fn play(event: Event, cx: &mut Context<Puyo>) {
    match event {
        Event::Moved(Action::Left | Action::Right) => {
            cx.play(Tone::new(Wave::Triangle, 330.0, 0.015).volume(0.15))
        }
        Event::Moved(_) => cx.play(
            Tone::new(Wave::Triangle, 440.0, 0.03)
                .slide_to(620.0)
                .volume(0.2),
        ),
        Event::Locked => cx.play(Tone::new(Wave::Sine, 190.0, 0.07).slide_to(90.0)),
        Event::Link(link) => {
            // Up the major scale, a step a link.
            let step = (link as i32 - 1).min(21);
            let note = step / 7 * 12 + [0, 2, 4, 5, 7, 9, 11][step as usize % 7];
            let pop = Tone::new(Wave::Triangle, C5 / 2.0, 0.16)
                .slide_to(C5 * 0.75)
                .envelope(0.005, 0.1, 0.6, 0.15);
            cx.play(pop.transpose(note).after(0.35));
        }
        Event::Poured => cx.play(
            Tone::new(Wave::Noise, 600.0, 0.2)
                .slide_to(100.0)
                .volume(0.35)
                .after(0.3),
        ),
        Event::AllClear => phrase(&[0, 4, 7, 12, 16], 0.07, cx),
        Event::LevelUp => phrase(&[7, 12], 0.08, cx),
        Event::ChainEnded => {}
    }
}

pub fn ending(happy: bool, cx: &mut Context<Puyo>) {
    phrase(
        if happy {
            &[0, 4, 7, 12, 7, 12]
        } else {
            &[-5, -8, -12, -17]
        },
        0.15,
        cx,
    );
}
