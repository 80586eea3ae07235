//! What holds for any field, any seed and any input.

use std::cell::Cell as Counter;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{RngSeed, TestRunner};

use super::agreement::assert_resolvers_agree;
use super::{Game, player};
use crate::cpu::bitboard::{MAX_HEIGHT, MAX_WIDTH, STANDARD_POP_SIZE};
use crate::deal::Dealer;
use crate::field::{Cell, Field, Puyo};
use crate::settings::Action::{Left, Right, RotateCcw, RotateCw};
use crate::settings::Settings;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn stack_up(height: i32, columns: Vec<Vec<Puyo>>) -> Field {
    let mut field = Field::empty(columns.len() as i32, height);
    for (x, column) in (0..).zip(columns) {
        for (row, puyo) in (0..).zip(column) {
            field.drop(Cell::new(x, row), puyo);
        }
    }
    field
}

/// Fields that are at least half full, often of so few kinds that they pop.
fn crowded_fields() -> impl Strategy<Value = Field> {
    let kinds = subsequence(Puyo::ALL.to_vec(), 2..=Puyo::ALL.len());
    (kinds, 4..=MAX_HEIGHT).prop_flat_map(|(kinds, height)| {
        let rows = height as usize;
        let column = vec(select(kinds), rows / 2..=rows + 1);
        vec(column, 3..=MAX_WIDTH as usize).prop_map(move |columns| stack_up(height, columns))
    })
}

#[test]
fn the_fast_resolver_agrees_with_the_rules() {
    const CASES: u32 = 25_000;
    // Fields on which nothing pops would prove little.
    const LEAST_LINKS: i32 = 20_000;
    let pop_sizes = prop_oneof![Just(STANDARD_POP_SIZE), 2..=12];
    let links = Counter::new(0);
    let mut runner = TestRunner::new(config(CASES));
    let result = runner.run(&(crowded_fields(), pop_sizes), |(field, pop_size)| {
        links.set(links.get() + assert_resolvers_agree(&field, pop_size));
        Ok(())
    });
    result.unwrap();
    assert!(
        links.get() > LEAST_LINKS,
        "only {} links popped",
        links.get()
    );
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn the_even_deal_is_even_loops_and_opens_with_three_colours(seed: u64) {
        const PAIRS: u32 = 128;
        let dealer = Dealer::new(seed, &Settings::default());
        let letters: String = (0..PAIRS).map(|number| dealer.pair(number).letters()).collect();
        for color in ['R', 'G', 'B', 'Y'] {
            prop_assert_eq!(letters.matches(color).count(), 64);
        }
        prop_assert!(!letters[..4].contains('Y'));
        prop_assert_eq!(dealer.pair(PAIRS + 7), dealer.pair(7));
    }

    #[test]
    fn no_way_of_rotating_stalls_a_pair_for_ever(
        actions in vec(select(&[RotateCw, RotateCcw, Left, Right]), 700),
    ) {
        let mut game = Game::new();
        for action in actions {
            game.tap(action);
        }
        prop_assert!(player(&game, 0).pairs_placed > 0);
    }
}
