//! Popping, scoring, and changes of settings, with one player.

use sdk::{Color, Tone};

use super::*;
use crate::settings::Action::{Down, Left, Right, RotateCw};
use crate::settings::Mode;

#[test]
fn halves_split_and_fall_apart() {
    let board = "..B
                 ..Y";
    let mut game = still_game(board, |_| {});
    tap_each(&mut game, &[RotateCw]);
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
    let board = "R...O
                 R...B
                 R...B
                 R...B
                 G...B";
    let game = still_game(board, |_| {});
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
    let game = still_game(board, |settings| settings.height = 6);
    assert_eq!(player(&game, 0).latest_chain, 5);
    assert_eq!(player(&game, 0).score, 4840);
    let pitches: Vec<f32> = game.tones()[..5].iter().map(Tone::hertz).collect();
    assert!(pitches.is_sorted_by(|low, high| low < high), "{pitches:?}");
}

#[test]
fn an_all_clear_adds_2100_to_the_next_chain_only() {
    let mut game = still_game("RRRR", |settings| {
        settings.sequence = "BB".into();
        settings.drop_bonus = 0;
    });
    assert_eq!(player(&game, 0).score, 40);
    for _ in 0..2 {
        drop_pair(&mut game, 0);
        game.run(SETTLE_TICKS);
    }
    assert_eq!(player(&game, 0).score, 40 + 40 + 2100);
}

#[test]
fn only_a_filled_entry_cell_ends_the_round() {
    let full_beside_entry = "B.B
                             Y.Y
                             B.B
                             Y.Y
                             B.B";
    assert!(!still_game(full_beside_entry, |_| {}).is_over());
    let full_at_entry = ".B.
                         .Y.
                         .B.
                         .Y.";
    assert!(still_game(full_at_entry, |_| {}).is_over());
}

#[test]
fn the_round_starts_by_itself_at_two_rows_a_second_and_levels_speed_it_up() {
    let mut game = Game::with(0, |settings| settings.level_pairs = 1);
    let entry_row = pair(&game, 0).axis.row;
    assert_eq!(entry_row, 11);
    game.run(120);
    assert_eq!(pair(&game, 0).axis.row, entry_row - 4);
    for _ in 0..5 {
        drop_pair(&mut game, 0);
        while player(&game, 0).pair().is_none() {
            game.run(1);
        }
    }
    assert_eq!(player(&game, 0).level, 6);
    game.tap(Left).run(59);
    assert_eq!(pair(&game, 0).axis.row, entry_row - 4);
}

#[test]
fn a_board_grows_at_once_and_shrinks_only_if_the_puyos_fit() {
    let mut game = still_game(".....", |settings| settings.board.clear());
    tap_each(&mut game, &[Right, Right]);
    drop_pair(&mut game, 0);
    game.run(SETTLE_TICKS);
    game.set(|settings| {
        settings.width = 6;
        settings.height = 5;
    });
    assert_field(
        &game,
        0,
        "..g...
         ..r...
         ......
         ....G.
         ....R.",
    );
    game.set(|settings| {
        settings.width = 5;
        settings.height = 4;
    });
    assert!(game.notices().is_empty());
    game.set(|settings| settings.width = 4);
    assert_field(
        &game,
        0,
        "..g..
         ..r..
         .....
         ....G
         ....R",
    );
    assert_eq!(game.notices(), ["the puyos do not fit"]);
    game.restart();
    assert_eq!(player(&game, 0).field.width(), 4);
}

#[test]
fn the_mode_changes_at_once_only_before_the_first_pair_lands() {
    let mut game = Game::new();
    game.run(30);
    game.set(|settings| settings.mode = Mode::Cpu);
    assert_eq!(game.game().seats.len(), 2);

    drop_pair(&mut game, 0);
    game.set(|settings| settings.mode = Mode::Solo);
    assert_eq!(game.game().seats.len(), 2);
    game.restart();
    assert_eq!(game.game().seats.len(), 1);
}

/// Stacks pairs in the entry's column until the round is lost, and returns the score.
fn lose(game: &mut Game) -> u32 {
    game.hold(Down).run(3000);
    assert!(game.is_over());
    player(game, 0).score
}

#[test]
fn the_best_score_is_kept_apart_for_other_rules_and_not_set_if_they_change() {
    let mut game = Game::with(0, |settings| settings.sequence = "RG BY".into());
    let score = lose(&mut game);
    assert!(score > 0);

    game.restart();
    game.set(|settings| settings.guide = false);
    assert_eq!(game.game().best.get(), Some(score));
    game.set(|settings| settings.drop_bonus = 9);
    assert_eq!(game.game().best.get(), Some(0));

    game.hold(Down).run(60);
    game.set(|settings| settings.drop_bonus = 1);
    assert!(lose(&mut game) > score);
    assert_eq!(game.game().best.get(), None);
    game.restart();
    assert_eq!(game.game().best.get(), Some(score));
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
    const WELL_LEFT: i32 = 112;
    const BOTTOM_ROW_MIDDLE: i32 = 30 + 11 * 16 + 8;
    let red = Color::hex(0xFF0000);
    let mut game = still_game("RR.R..", |settings| {
        settings.height = 12;
        settings.palette = vec![red];
    });
    let screen = game.frame();
    // A neck spans the edge between the first two cells. Towards the third there is a rim.
    screen.assert_picture(WELL_LEFT + 14, BOTTOM_ROW_MIDDLE, "####", &[('#', red)]);
    assert_ne!(screen.get(WELL_LEFT + 31, BOTTOM_ROW_MIDDLE), Some(red));
}
