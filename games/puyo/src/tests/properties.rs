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
use crate::mods::{Command, Event};
use crate::settings::Action::{self, Down, Left, Right, RotateCcw, RotateCw};
use crate::settings::{Mode, Settings, Strength};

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

#[derive(Clone, Debug)]
enum Move {
    Command(Command),
    /// Boards of any size are mostly refused, so this one is cut to the field's.
    FittingBoard(Vec<Vec<char>>, usize),
    Tap(Action),
    Run(u32),
    Resize(i32, i32),
}

fn moves() -> impl Strategy<Value = Move> {
    let player = || prop_oneof![4 => Just(1), 2 => Just(2), 1 => 3..=4usize];
    let counts = prop_oneof![9 => 0..8u32, 1 => Just(u32::MAX)];
    let any_rows = vec(vec(any::<char>(), 0..5).prop_map(String::from_iter), 0..9);
    let cells = || select(&['R', 'R', 'G', 'B', 'P', 'O', '.']);
    let sequences = select(&["", "RR", "RG bb PY", "R", "OO", "é"]).prop_map(String::from);
    let commands = prop_oneof![
        (counts, player()).prop_map(|(count, player)| Command::AddGarbage { count, player }),
        (any_rows, player()).prop_map(|(rows, player)| Command::SetBoard { rows, player }),
        (sequences, player()).prop_map(|(sequence, player)| Command::SetPairs { sequence, player }),
        (any::<i32>(), player()).prop_map(|(points, player)| Command::AddScore { points, player }),
    ];
    let boards = (vec(vec(cells(), 10), 0..9), player());
    prop_oneof![
        4 => commands.prop_map(Move::Command),
        2 => boards.prop_map(|(rows, player)| Move::FittingBoard(rows, player)),
        6 => select(&[Down, Down, Down, Left, Right, RotateCw]).prop_map(Move::Tap),
        4 => (1..60u32).prop_map(Move::Run),
        1 => (3..=10, 4..=9).prop_map(|(width, height)| Move::Resize(width, height)),
    ]
}

fn play(game: &mut Game, next: Move) {
    match next {
        Move::Command(command) => game.command(command),
        Move::FittingBoard(rows, number) => {
            let field = &player(game, 0).field;
            let rows = rows.iter().take(field.height() as usize + 1);
            let rows = rows.map(|row| String::from_iter(&row[..field.width() as usize]));
            game.command(Command::SetBoard {
                rows: rows.collect(),
                player: number,
            })
        }
        Move::Tap(action) => game.tap(action),
        Move::Run(ticks) => game.run(ticks),
        Move::Resize(width, height) => game.set(|settings| {
            settings.width = width;
            settings.height = height;
        }),
    };
}

/// The `placed` of each `settle` event of a player.
fn settled_pairs(events: &[Event], number: usize) -> Vec<u32> {
    let mut settled = Vec::new();
    for event in events {
        if let Event::Settle { placed, player, .. } = *event
            && player == number
        {
            settled.push(placed);
        }
    }
    settled
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn no_commands_break_a_round_and_each_pair_settles_once(
        seed: u64,
        mode in select(&[Mode::Solo, Mode::Versus, Mode::Cpu, Mode::Demo, Mode::Duel]),
        moves in vec(moves(), 0..80),
    ) {
        let mut game = Game::with(seed, |settings| {
            settings.mode = mode;
            settings.height = 8;
            settings.strength = Strength::Normal;
            settings.challenger = Strength::Easy;
        });
        game.rule("speed", |_| 20.0);
        for (index, next) in moves.into_iter().enumerate() {
            play(&mut game, next);
            for player in game.game().players() {
                let field = &player.field;
                prop_assert!(player.pair().is_none_or(|pair| pair.fits(field)));
                prop_assert!((0..field.width()).all(|x| field.top(x) <= field.height() + 1));
                let falling = u32::from(player.pair().is_some());
                prop_assert_eq!(player.pairs_dealt, player.pairs_placed + falling);
            }
            if index % 8 == 0 {
                game.frame();
            }
        }
        for (number, player) in (1..).zip(game.game().players()) {
            let settled = settled_pairs(&game.events(), number);
            let count = settled.len() as u32;
            prop_assert_eq!(settled, Vec::from_iter(1..=count));
            prop_assert!(player.pairs_placed - count <= u32::from(player.pair().is_none()));
        }
    }
}
