//! The one sequence of pairs that all players read.

use sdk::Rng;

use crate::field::Puyo;
use crate::settings::{Deal, Settings};

/// The axis, then the child.
pub type Colors = [Puyo; 2];

/// The pairs of a `sequence`, or the first word that is none.
pub fn parse(sequence: &str) -> Result<Vec<Colors>, &str> {
    let pair = |word: &str| {
        let colors = word
            .chars()
            .map(|c| Puyo::from_letter(c).filter(|&puyo| puyo != Puyo::Garbage));
        colors.collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    sequence
        .split_ascii_whitespace()
        .map(|word| pair(word).ok_or(word))
        .collect()
}

pub fn spell(colors: Colors) -> String {
    colors.into_iter().map(Puyo::letter).collect()
}

pub struct Dealer {
    seed: u64,
    color_count: usize,
    /// The pairs, which loop. Empty if each colour is drawn alone.
    list: Vec<Colors>,
}

fn even_mix(color_count: usize, rng: &mut Rng) -> Vec<Colors> {
    let mut puyos: Vec<_> = (0..256)
        .map(|index| Puyo::ALL[index % color_count])
        .collect();
    rng.shuffle(&mut puyos);
    // Swapping keeps the mix even.
    for opening in 0..4 {
        let early = puyos[opening..]
            .iter()
            .position(|&puyo| (puyo as usize) < 3);
        puyos.swap(opening, opening + early.unwrap_or(0));
    }
    puyos.as_chunks().0.to_vec()
}

impl Dealer {
    /// A fixed `sequence` begins at the pair numbered `first`.
    pub fn new(seed: u64, settings: &Settings, first: u32) -> Self {
        let mut list = parse(&settings.sequence).unwrap_or_default();
        if let Some(turn) = (first as usize).checked_rem(list.len()) {
            list.rotate_right(turn);
        } else if settings.deal == Deal::Even {
            list = even_mix(settings.color_count, &mut Rng::new(seed));
        }
        Self {
            seed,
            color_count: settings.color_count,
            list,
        }
    }

    pub fn change(&mut self, settings: &Settings, first: u32) {
        *self = Self::new(self.seed, settings, first);
    }

    pub fn pair(&self, number: u32) -> Colors {
        if let Some(index) = (number as usize).checked_rem(self.list.len()) {
            return self.list[index];
        }
        random_pair(
            &mut Rng::new(self.seed ^ Rng::new(number.into()).bits()),
            self.color_count,
        )
    }
}

pub fn random_pair(rng: &mut Rng, color_count: usize) -> Colors {
    [(); 2].map(|()| Puyo::ALL[rng.range(0..color_count as i32) as usize])
}
