//! Garbage, with two players.

use super::*;
use crate::TICKS_PER_SECOND;
use crate::garbage::target_points;
use crate::settings::Action::{Left, Right};
use crate::settings::Mode;

/// Both players can pop four reds, for 40 points, by dropping their pair where it is.
fn duel(target_points: u32, change: impl FnOnce(&mut Settings)) -> Game {
    still_game("RR.RY.", |settings| {
        settings.mode = Mode::Versus;
        settings.height = 8;
        settings.drop_bonus = 0;
        settings.target_points = target_points;
        change(settings);
    })
}

/// Locks the pair in the last column, where it pops nothing, and lets all settle.
fn drop_aside(game: &mut Game, seat: usize) {
    game.player(seat);
    tap_each(game, &[Right, Right, Right]);
    drop_pair(game, seat);
    game.run(SETTLE_TICKS);
}

#[test]
fn garbage_waits_in_the_tray_and_falls_in_rows_after_the_next_pair() {
    let mut game = duel(6, |_| {});
    drop_pair(&mut game, 0);
    game.run(SETTLE_TICKS);
    assert_eq!(player(&game, 1).tray.total(), 6);
    assert_eq!(garbage_on_field(&game, 1), 0);
    assert_eq!(player(&game, 0).unspent_points, 4);
    drop_aside(&mut game, 1);
    assert_field(
        &game,
        1,
        "..g...
         ..r...
         ......
         ......
         ......
         ......
         .....O
         OO.OOG
         RRORYR",
    );
}

#[test]
fn at_most_the_limit_falls_in_a_turn_and_the_rest_of_a_row_spreads_out() {
    let mut game = duel(1, |settings| settings.garbage_limit = 10);
    drop_pair(&mut game, 0);
    game.run(SETTLE_TICKS);
    drop_aside(&mut game, 1);
    assert_eq!(garbage_on_field(&game, 1), 10);
    assert_eq!(player(&game, 1).tray.total(), 30);
    let rows = player(&game, 1).field.rows();
    for x in 0..6 {
        let count = rows.iter().filter(|row| row.as_bytes()[x] == b'O').count();
        assert!((1..=2).contains(&count), "column {x} took {count}");
    }
}

/// The first player sends 8 garbage, and then the second pops a link that is worth as much.
fn trade_links(change: impl FnOnce(&mut Settings)) -> Game {
    let mut game = duel(5, change);
    for seat in 0..2 {
        drop_pair(&mut game, seat);
        game.run(SETTLE_TICKS);
    }
    game
}

#[test]
fn a_chain_offsets_its_senders_own_garbage_first() {
    let game = trade_links(|_| {});
    assert_eq!(player(&game, 0).tray.total(), 0);
    assert_eq!(garbage_on_field(&game, 1), 0);
}

#[test]
fn without_offsetting_both_players_get_garbage() {
    let game = trade_links(|settings| settings.offsetting = false);
    assert_eq!(player(&game, 0).tray.total(), 8);
    assert_eq!(garbage_on_field(&game, 1), 8);
}

#[test]
fn garbage_is_not_ready_until_its_chain_ends() {
    let mut game = duel(5, |_| {});
    drop_pair(&mut game, 0);
    drop_aside(&mut game, 1);
    assert_eq!(garbage_on_field(&game, 1), 0);
    assert_eq!(player(&game, 1).tray.ready(), 8);
}

#[test]
fn garbage_beside_a_pop_goes_with_it_and_takes_no_other_garbage() {
    let board = "O...OO
                 ORRRRO";
    let game = still_game(board, |_| {});
    assert_eq!(player(&game, 0).score, 40);
    assert_field(
        &game,
        0,
        "..g...
         ..r...
         ......
         ......
         O....O",
    );
}

#[test]
fn margin_time_lowers_the_target_from_96_seconds_on() {
    let settings = Settings::default();
    let mut tick = 96 * TICKS_PER_SECOND;
    assert_eq!(target_points(&settings, 80 * TICKS_PER_SECOND), 70);
    assert_eq!(target_points(&settings, tick - 1), 70);
    for wanted in [52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1, 1] {
        assert_eq!(target_points(&settings, tick), wanted);
        tick += 16 * TICKS_PER_SECOND;
    }
}

#[test]
fn both_players_read_one_sequence_and_steer_only_their_own_pair() {
    let mut game = Game::with(3, |settings| settings.mode = Mode::Versus);
    game.rule("speed", |_| 0.0);
    for _ in 0..4 {
        let colors = pair(&game, 0).colors;
        tap_each(&mut game, &[Left]);
        drop_pair(&mut game, 0);
        game.run(SETTLE_TICKS);
        assert_eq!(pair(&game, 1).colors, colors);
        assert_eq!(pair(&game, 1).axis.x, 2);
        drop_pair(&mut game, 1);
        game.run(SETTLE_TICKS);
    }
}
