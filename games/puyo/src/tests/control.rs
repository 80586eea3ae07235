//! Steering a pair.

use super::*;
use crate::settings::Action::{Down, Left, Right, RotateCcw, RotateCw};

#[test]
fn a_pair_rotates_both_ways_and_not_when_both_are_pressed() {
    let mut game = still_game(".....", |_| {});
    tap_each(&mut game, &[Down, Down, RotateCw]);
    assert_field(
        &game,
        0,
        "..rg.
         .....",
    );
    tap_each(&mut game, &[RotateCcw, RotateCcw]);
    assert_field(
        &game,
        0,
        ".gr..
         .....",
    );
    game.hold(RotateCw).hold(RotateCcw).run(1);
    assert_field(
        &game,
        0,
        ".gr..
         .....",
    );
}

#[test]
fn a_rotation_kicks_off_a_wall_and_off_puyos() {
    let board = "...B.
                 ...Y.";
    let mut game = still_game(board, |_| {});
    tap_each(&mut game, &[Down, Down, RotateCw]);
    assert_field(
        &game,
        0,
        ".rgB.
         ...Y.",
    );
    tap_each(&mut game, &[RotateCcw, Left, RotateCcw]);
    assert_field(
        &game,
        0,
        "gr.B.
         ...Y.",
    );
}

#[test]
fn a_rotation_kicks_off_the_floor_eight_times_at_most() {
    let mut game = still_game("...", |_| {});
    tap_each(&mut game, &[RotateCw, Down, Down, Down]);
    for _ in 0..8 {
        tap_each(&mut game, &[RotateCw]);
        assert_field(
            &game,
            0,
            ".r.
             .g.",
        );
        tap_each(&mut game, &[RotateCcw, Down]);
    }
    tap_each(&mut game, &[RotateCw]);
    assert_field(&game, 0, ".rg");
}

#[test]
fn no_floor_kick_lifts_the_axis_above_the_hidden_row() {
    let board = "B.Y
                 YOB
                 BOY
                 YOB";
    let mut game = still_game(board, |_| {});
    // A quick turn lifts the axis into the hidden row, and from there it climbs onto a full column.
    tap_each(&mut game, &[RotateCw, RotateCw, RotateCw, Right]);
    let climbed = ".gr
                   B.Y
                   YOB
                   BOY
                   YOB";
    assert_field(&game, 0, climbed);
    tap_each(&mut game, &[RotateCcw]);
    assert_field(&game, 0, climbed);
    // Stood upright there, the child locks above the hidden row and is deleted.
    tap_each(&mut game, &[RotateCw, Down]);
    assert_field(
        &game,
        0,
        "..R
         B.Y
         YOB
         BOY
         YOB",
    );
}

#[test]
fn the_second_press_between_two_columns_is_a_quick_turn_however_late() {
    let board = "B.Y
                 Y.B";
    let mut game = still_game(board, |_| {});
    tap_each(&mut game, &[Down, Down, Down, RotateCw]);
    game.run(600);
    assert_field(
        &game,
        0,
        "BgY
         YrB",
    );
    tap_each(&mut game, &[RotateCw]);
    assert_field(
        &game,
        0,
        "BrY
         YgB",
    );
}

#[test]
fn kicks_and_quick_turns_can_be_turned_off() {
    let board = "B.Y
                 Y.B";
    let mut game = still_game(board, |settings| {
        settings.kicks = false;
        settings.quick_turn = false;
    });
    tap_each(&mut game, &[Left, RotateCcw, Right]);
    tap_each(&mut game, &[Down, Down, Down, RotateCw, RotateCw]);
    assert_field(
        &game,
        0,
        "BgY
         YrB",
    );
}

#[test]
fn a_held_direction_acts_at_once_then_after_8_ticks_then_every_2() {
    let mut game = still_game(&".".repeat(21), |_| {});
    let start = pair(&game, 0).axis.x;
    game.hold(Right);
    let mut distances = Vec::new();
    for _ in 0..13 {
        game.run(1);
        distances.push(pair(&game, 0).axis.x - start);
    }
    assert_eq!(distances, [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 4]);
}

#[test]
fn two_taps_in_one_tick_both_count() {
    let mut game = still_game(".....", |_| {});
    game.hold(Left).release(Left);
    game.hold(Left).release(Left);
    game.run(1);
    assert_eq!(pair(&game, 0).axis.x, 0);
}

#[test]
fn soft_drop_takes_two_ticks_a_row_and_scores_a_point_for_each() {
    let mut game = still_game("......", |settings| settings.height = 12);
    game.hold(Down).run(22);
    assert_eq!(player(&game, 0).score, 11);
    assert_eq!(player(&game, 0).pairs_placed, 0);
    game.run(1);
    assert_eq!(player(&game, 0).pairs_placed, 1);
}

#[test]
fn a_pair_locks_after_32_ticks_on_the_ground_however_it_is_moved() {
    let mut game = still_game(".....", |_| {});
    tap_each(&mut game, &[Down, Down, Down]);
    game.rule("speed", |_| 2.0);
    for tick in 0..31 {
        game.tap([Left, Right][tick % 2]);
    }
    assert_eq!(player(&game, 0).pairs_placed, 0);
    game.run(1);
    assert_eq!(player(&game, 0).pairs_placed, 1);
}
