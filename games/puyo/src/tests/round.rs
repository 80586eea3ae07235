use sdk::Color;

use super::*;
use crate::deal::{Dealer, spell};
use crate::settings::Action::{Down, Left, RotateCw};
use crate::settings::Mode;

#[test]
fn halves_split_and_fall_apart() {
    let mut game = still("..B ..Y", |_| {});
    taps(&mut game, &[RotateCw]);
    drop_pair(&mut game, 0);
    assert_field(
        &game,
        0,
        "..G
         ..B
         .RY",
    );
}

#[test]
fn the_hidden_row_joins_no_group_and_its_garbage_survives_a_pop_below() {
    let game = still("R...O R...B R...B R...B G...B", |_| {});
    assert_eq!(player(&game, 0).score, 40);
    assert_field(
        &game,
        0,
        "R.g..
         R.r..
         R....
         R....
         G...O",
    );
}

#[test]
fn plain_chains_score_as_in_tsu_and_rise_in_pitch() {
    let board = "G....
                 RBYP.
                 RGBYP
                 RGBYP
                 RGBYP";
    let game = still(board, |settings| settings.height = 6);
    assert_eq!((player(&game, 0).chain, player(&game, 0).score), (5, 4840));
    let pitches: Vec<f32> = game.tones()[..5].iter().map(sdk::Tone::hertz).collect();
    assert!(pitches.is_sorted_by(|low, high| low < high), "{pitches:?}");
}

#[test]
fn an_all_clear_adds_2100_to_the_next_chain_only() {
    let mut game = still("RRRR", |settings| {
        (settings.sequence, settings.drop_bonus) = ("BB".into(), 0)
    });
    assert_eq!(player(&game, 0).score, 40);
    for _ in 0..2 {
        drop_pair(&mut game, 0);
        game.run(SETTLE);
    }
    assert_eq!(player(&game, 0).score, 40 + 40 + 2100);
}

#[test]
fn only_a_filled_entry_cell_ends_the_round() {
    assert!(!still("B.B Y.Y B.B Y.Y B.B", |_| {}).is_over());
    assert!(still(".B. .Y. .B. .Y.", |_| {}).is_over());
}

#[test]
fn the_round_starts_by_itself_at_two_rows_a_second_and_levels_speed_it_up() {
    let mut game = Game::with(0, |settings| settings.level_pairs = 1);
    assert_eq!(player(game.run(120), 0).pair().unwrap().axis.row, 11 - 4);
    for _ in 0..5 {
        drop_pair(&mut game, 0);
        while player(&game, 0).pair().is_none() {
            game.run(1);
        }
    }
    assert_eq!(player(&game, 0).level, 6);
    assert_eq!(
        player(game.tap(Left).run(59), 0).pair().unwrap().axis.row,
        11 - 4
    );
}

#[test]
fn the_even_deal_is_even_loops_and_opens_with_three_colours() {
    for seed in 0..50 {
        let dealer = Dealer::new(seed, &Settings::default(), 0);
        let all: String = (0..128).map(|number| spell(dealer.pair(number))).collect();
        assert_eq!(
            "RGBY"
                .chars()
                .map(|color| all.matches(color).count())
                .collect::<Vec<_>>(),
            [64; 4]
        );
        assert!(!all[..4].contains('Y'));
        assert_eq!(dealer.pair(128 + 7), dealer.pair(7));
    }
}

#[test]
fn a_board_grows_at_once_and_shrinks_only_if_the_puyos_fit() {
    let mut game = still(".....", |settings| settings.board.clear());
    taps(&mut game, &[Action::Right, Action::Right]);
    drop_pair(&mut game, 0);
    game.run(SETTLE)
        .set(|settings| (settings.width, settings.height) = (6, 5));
    assert_field(&game, 0, "..g... ..r... ...... ....G. ....R.");
    game.set(|settings| (settings.width, settings.height) = (5, 4));
    assert!(game.notices().is_empty());
    game.set(|settings| settings.width = 4);
    assert_field(&game, 0, "..g.. ..r.. ..... ....G ....R");
    assert_eq!(game.notices(), ["the puyos do not fit"]);
    assert_eq!(player(game.restart(), 0).field.width(), 4);
}

#[test]
fn the_mode_changes_at_once_only_before_the_first_pair_lands() {
    let mut game = Game::new();
    assert_eq!(
        game.run(30)
            .set(|settings| settings.mode = Mode::Cpu)
            .game()
            .seats
            .len(),
        2
    );
    drop_pair(&mut game, 0);
    assert_eq!(
        game.set(|settings| settings.mode = Mode::Solo)
            .game()
            .seats
            .len(),
        2
    );
    assert_eq!(game.restart().game().seats.len(), 1);
}

#[test]
fn the_best_score_is_kept_apart_for_other_rules_and_not_set_if_they_change() {
    let lose = |game: &mut Game| player(game.hold(Down).run(3000), 0).score;
    let mut game = Game::with(0, |settings| settings.sequence = "RG BY".into());
    let score = lose(&mut game);
    assert!(game.is_over() && score > 0);
    assert_eq!(
        game.restart()
            .set(|settings| settings.guide = false)
            .game()
            .best
            .get(),
        Some(score)
    );
    assert_eq!(
        game.set(|settings| settings.drop_bonus = 9)
            .game()
            .best
            .get(),
        Some(0)
    );
    game.hold(Down)
        .run(60)
        .set(|settings| settings.drop_bonus = 1);
    assert!(lose(&mut game) > score);
    assert_eq!(game.game().best.get(), None);
    assert_eq!(game.restart().game().best.get(), Some(score));
}

#[test]
fn bad_boards_and_sequences_are_rejected_by_name() {
    let problems = Game::problems(&Settings {
        board: rows("RRR... RG"),
        sequence: "RG BO".into(),
        ..Settings::default()
    });
    assert!(problems[0].starts_with("sequence: \"BO\" is no pair"));
    assert_eq!(problems[1], "board: row 2 has 2 cells, but `width` is 6");
}

#[test]
fn neighbours_of_one_colour_are_drawn_joined_in_the_palettes_colour() {
    let red = Color::hex(0xFF0000);
    let mut game = still("RR.R..", |settings| {
        (settings.height, settings.palette) = (12, vec![red])
    });
    let screen = game.frame();
    screen.assert_picture(112 + 14, 30 + 11 * 16 + 8, "####", &[('#', red)]);
    assert_ne!(screen.get(112 + 31, 30 + 11 * 16 + 8), Some(red));
}
