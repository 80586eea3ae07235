//! Puyo's fast chain resolver as a module of its own, so that its vector code can be timed and
//! tested where it runs: inside the sandbox.

// These are Puyo's own files, of which only the resolvers are used here.
#![allow(dead_code)]

#[path = "../../../../games/puyo/src/tests/agreement.rs"]
mod agreement;
#[path = "../../../../games/puyo/src/field.rs"]
mod field;
#[path = "../../../../games/puyo/src/score.rs"]
mod score;

#[path = "../../../../games/puyo/src/cpu"]
mod cpu {
    pub mod lanes;
    pub mod mask;
}

use cpu::lanes::{Lanes, Physics};
use cpu::mask::Mask;
use field::{Cell, Field};
use sdk::prelude::*;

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
    fields: Vec<Lanes>,
    /// Too long for a branch predictor to learn.
    orders: Vec<Vec<u16>>,
    resolved: u64,
    score: u64,
    links: u64,
}

impl Game for Chains {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        let fields = cx
            .settings
            .fields
            .iter()
            .map(|rows| Lanes::of(&Field::new(6, 12, rows), Cell { x: 0, row: 0 }, 6, 12));
        let fields: Vec<Lanes> = fields.collect();
        let mut orders = vec![(0..fields.len() as u16).collect::<Vec<_>>().repeat(40); 10];
        orders.iter_mut().for_each(|order| cx.rng.shuffle(order));
        Self {
            fields,
            orders,
            resolved: 0,
            score: 0,
            links: 0,
        }
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        let physics = std::hint::black_box(Physics {
            visible: Mask::rows(12),
            pop: 4,
        });
        for &index in &self.orders[cx.tick() as usize % self.orders.len()] {
            self.score += self.fields[usize::from(index)]
                .clone()
                .resolve(physics)
                .score as u64;
            self.resolved += 1;
        }
        self.links += (0..cx.settings.trials)
            .map(|_| agreement::on_a_random_field(cx.rng) as u64)
            .sum::<u64>();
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
