//! The sequence of pairs. All players start with the same one.

use sdk::Rng;

use crate::field::Puyo;
use crate::settings::{Deal, Settings};

/// The even mix loops after this many puyos.
const MIX_PUYOS: usize = 256;
/// Its first puyos are of only a few colours.
const OPENING_PUYOS: usize = 4;
const OPENING_COLORS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    pub axis: Puyo,
    pub child: Puyo,
}

impl Colors {
    pub fn random(rng: &mut Rng, color_count: usize) -> Self {
        Self {
            axis: Puyo::COLORS[rng.index(color_count)],
            child: Puyo::COLORS[rng.index(color_count)],
        }
    }

    fn from_letters(word: &str) -> Option<Self> {
        let mut letters = word.chars();
        let axis = Puyo::from_letter(letters.next()?)?;
        let child = Puyo::from_letter(letters.next()?)?;
        if letters.next().is_some() || axis == Puyo::Garbage || child == Puyo::Garbage {
            return None;
        }
        Some(Self { axis, child })
    }

    pub fn letters(self) -> String {
        String::from_iter([self.axis.letter(), self.child.letter()])
    }
}

/// The pairs of a `sequence`, or what is wrong with it.
pub fn parse(sequence: &str) -> Result<Vec<Colors>, String> {
    let mut pairs = Vec::new();
    for word in sequence.split_ascii_whitespace() {
        let Some(colors) = Colors::from_letters(word) else {
            let help = "write two of R, G, B, Y and P, as in \"RG BB\"";
            return Err(format!("\"{word}\" is no pair: {help}"));
        };
        pairs.push(colors);
    }
    Ok(pairs)
}

fn even_mix(color_count: usize, rng: &mut Rng) -> Vec<Colors> {
    let mut puyos: Vec<Puyo> = (0..MIX_PUYOS)
        .map(|index| Puyo::COLORS[index % color_count])
        .collect();
    rng.shuffle(&mut puyos);
    // Swapping keeps the mix even.
    let may_open = |puyo: &Puyo| Puyo::COLORS[..OPENING_COLORS].contains(puyo);
    for index in 0..OPENING_PUYOS {
        if let Some(distance) = puyos[index..].iter().position(may_open) {
            puyos.swap(index, index + distance);
        }
    }
    let (pairs, _) = puyos.as_chunks();
    pairs
        .iter()
        .map(|&[axis, child]| Colors { axis, child })
        .collect()
}

#[derive(Clone)]
pub struct Dealer {
    seed: u64,
    color_count: usize,
    /// The pairs, which loop. Empty if each colour is drawn alone.
    pairs: Vec<Colors>,
    /// Whether a mod chose the pairs.
    is_taken_over: bool,
}

impl Dealer {
    pub fn new(seed: u64, settings: &Settings) -> Self {
        let mut dealer = Self {
            seed,
            color_count: settings.color_count,
            pairs: Vec::new(),
            is_taken_over: false,
        };
        dealer.change(settings, 0);
        dealer
    }

    /// Takes new settings, unless a mod has chosen the pairs. A fixed `sequence` begins at the pair
    /// numbered `first`.
    pub fn change(&mut self, settings: &Settings, first: u32) {
        if !self.is_taken_over {
            let sequence = parse(&settings.sequence).unwrap_or_default();
            self.deal(sequence, settings, first);
        }
    }

    /// Takes a mod's sequence in place of the setting. An empty one gives random pairs.
    pub fn take_over(&mut self, sequence: Vec<Colors>, settings: &Settings, first: u32) {
        self.is_taken_over = !sequence.is_empty();
        self.deal(sequence, settings, first);
    }

    fn deal(&mut self, sequence: Vec<Colors>, settings: &Settings, first: u32) {
        self.color_count = settings.color_count;
        self.pairs = sequence;
        if !self.pairs.is_empty() {
            let start = first as usize % self.pairs.len();
            self.pairs.rotate_right(start);
        } else if settings.deal == Deal::Even {
            self.pairs = even_mix(settings.color_count, &mut Rng::new(self.seed));
        }
    }

    pub fn pair(&self, number: u32) -> Colors {
        if !self.pairs.is_empty() {
            return self.pairs[number as usize % self.pairs.len()];
        }
        // Each pair has a generator of its own, so that players can read at their own pace.
        let scrambled = Rng::new(number.into()).bits();
        Colors::random(&mut Rng::new(self.seed ^ scrambled), self.color_count)
    }
}
