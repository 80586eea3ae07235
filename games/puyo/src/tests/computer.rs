use sdk::Rng;

use super::*;
use crate::cpu::{Computer, Sight};
use crate::deal::Dealer;
use crate::player::Table;
use crate::settings::{Mode, Strength};

fn wins(strong: Strength, weak: Strength) -> usize {
    let won = |&seed: &u64| {
        let mut game = Game::with(seed, |settings| {
            (settings.mode, settings.challenger, settings.strength) = (Mode::Duel, weak, strong)
        });
        while !game.run(60).is_over() {}
        !player(&game, 1).has_lost()
    };
    (0..20).filter(won).count()
}

fn demo(seed: u64, pairs: u32, change: impl FnOnce(&mut Settings)) -> Game {
    let mut game = Game::with(seed, |settings| {
        settings.mode = Mode::Demo;
        change(settings);
    });
    while !game.run(1).is_over()
        && (player(&game, 0).placed < pairs || player(&game, 0).pair().is_none())
    {}
    game
}

#[test]
fn the_fast_resolver_agrees_with_the_rules() {
    let mut rng = Rng::new(1);
    assert!(
        (0..20_000)
            .map(|_| agreement::on_a_random_field(&mut rng))
            .sum::<i32>()
            > 20_000
    );
}

#[test]
fn each_strength_beats_those_below_it() {
    let wins = [
        wins(Strength::Hard, Strength::Easy),
        wins(Strength::Hard, Strength::Normal),
        wins(Strength::Normal, Strength::Easy),
    ];
    assert!(
        wins[0] >= 18 && wins[1] >= 13 && wins[2] >= 13,
        "{wins:?} of 20"
    );
}

#[test]
fn the_strongest_builds_chains_of_ten() {
    let chains: Vec<u32> = (0..4)
        .map(|seed| player(&demo(seed, 50, |_| {}), 0).best_chain)
        .collect();
    assert!(chains.iter().sum::<u32>() >= 40, "{chains:?}");
}

#[test]
fn it_chains_on_the_largest_board_and_with_other_group_sizes() {
    for (width, height, pop) in [(32, 30, 4), (16, 20, 3), (6, 12, 5), (5, 8, 2)] {
        let game = demo(0, 60, |settings| {
            (settings.width, settings.height, settings.pop) = (width, height, pop)
        });
        assert!(
            !game.is_over() && player(&game, 0).best_chain >= 3,
            "{width}x{height}, pop {pop}: {}",
            player(&game, 0).best_chain
        );
    }
}

#[test]
fn it_digs_out_of_garbage() {
    let game = demo(0, 40, |settings| {
        settings.board = rows(&"OOOOOO ".repeat(6))
    });
    let left = player(&game, 0).field.rows().concat().matches('O').count();
    assert!(!game.is_over() && left < 12, "{left} of 36 are left");
}

#[test]
fn it_fires_early_only_when_threatened() {
    let fired = |ready: u32| {
        let settings = Settings {
            board: rows("...G.. .RRRG. .YBBGG"),
            sequence: "RY".into(),
            ..Settings::default()
        };
        let dealer = Dealer::new(0, &settings, 0);
        let table = Table {
            settings: &settings,
            rules: &<Settings as sdk::Settings>::RULES,
            dealer: &dealer,
            alone: false,
        };
        let (mut player, mut computer) = (
            Player::new(&table, Rng::new(0)),
            Computer::new(|_| Strength::Hard, Rng::new(0)),
        );
        player.tray.ready = ready;
        while player.dealt < 2 {
            player.tick(computer.act(Sight::of(&player, &table)).as_slice(), &table);
        }
        player.best_chain
    };
    assert_eq!((fired(0), fired(12)), (0, 2));
}
