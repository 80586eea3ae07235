//! Puyo's fast chain resolver as a module of its own, so that its vector code can be timed and
//! tested where it runs: inside the sandbox.

// These are Puyo's own files, of which only the resolvers are used here.
#![allow(dead_code, unused_imports)]

#[path = "../../../../games/puyo/src/tests/agreement.rs"]
mod agreement;
#[path = "../../../../games/puyo/src/field/mod.rs"]
mod field;
#[path = "../../../../games/puyo/src/score.rs"]
mod score;

#[path = "../../../../games/puyo/src/cpu"]
mod cpu {
    pub mod bitboard;
}

use std::hint::black_box;

use cpu::bitboard::{Bitboard, ChainRules, MAX_HEIGHT, MAX_WIDTH, STANDARD_POP_SIZE};
use field::{Cell, Field, Puyo};
use sdk::prelude::*;

const WIDTH: i32 = 6;
const HEIGHT: i32 = 12;
/// How often a tick resolves each field.
const REPEATS: usize = 40;
/// So many orders take turns, which is too long for a branch predictor to learn.
const ORDERS: usize = 10;

sdk::settings! {
    struct Settings {
        /// Fields of 6 by 12. Each tick resolves every one forty times, in shuffled order.
        fields: Vec<Vec<String>> = [];
        /// Random fields on which each tick compares the two resolvers.
        trials: u32 = 0, 0..=100;
    }
}
sdk::actions! { enum Action {} }

struct Chains {
    boards: Vec<Bitboard>,
    /// Lists of indices into `boards`.
    orders: Vec<Vec<u16>>,
    resolved: u64,
    score: u64,
    links: u64,
}

/// Compares the resolvers on a field that is at least half full, and returns its chain's links.
/// Puyo's own tests draw such fields with proptest, which does not run in the sandbox.
fn run_trial(rng: &mut Rng) -> i32 {
    let width = rng.range(3..=MAX_WIDTH);
    let height = rng.range(4..=MAX_HEIGHT);
    let pop_size = match rng.range(0..2) {
        0 => STANDARD_POP_SIZE,
        _ => rng.range(2..=12),
    };
    let mut kinds = Puyo::ALL;
    rng.shuffle(&mut kinds);
    let kind_count = rng.range(2..=kinds.len() as i32) as usize;
    let mut field = Field::empty(width, height);
    for x in 0..width {
        for row in 0..rng.range(height / 2..=height + 1) {
            field.drop(Cell::new(x, row), kinds[rng.index(kind_count)]);
        }
    }
    agreement::assert_resolvers_agree(&field, pop_size)
}

impl Game for Chains {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        let mut boards = Vec::new();
        for rows in &cx.settings.fields {
            let field = Field::from_rows(WIDTH, HEIGHT, rows);
            boards.push(agreement::to_bitboard(&field));
        }
        let indices: Vec<u16> = (0..boards.len() as u16).collect();
        let mut orders = vec![indices.repeat(REPEATS); ORDERS];
        for order in &mut orders {
            cx.rng.shuffle(order);
        }
        Self {
            boards,
            orders,
            resolved: 0,
            score: 0,
            links: 0,
        }
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        // In the game these are settings, so the compiler must not know them here.
        let rules = black_box(ChainRules::new(HEIGHT, STANDARD_POP_SIZE));
        for &index in &self.orders[cx.tick() as usize % ORDERS] {
            let mut board = self.boards[usize::from(index)];
            self.score += board.resolve(rules).score as u64;
            self.resolved += 1;
        }
        for _ in 0..cx.settings.trials {
            self.links += run_trial(cx.rng) as u64;
        }
    }

    fn draw(&self, _: &Settings, _: &mut Screen) {}

    fn report(&self, _: &Settings) -> Report {
        Report::new()
            .with("resolved", self.resolved)
            .with("score", self.score)
            .with("links", self.links)
    }
}
sdk::export!(Chains);
