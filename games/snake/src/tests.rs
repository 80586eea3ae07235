use sdk::Harness;

use super::*;
use crate::settings::Direction::{Down, Left, Right, Up};

type Game = Harness<Snake>;

/// A board of 5 by 4 with the snake at its top left and food at its bottom right.
fn small(length: u32, speed: f64, change: impl FnOnce(&mut Settings)) -> Game {
    let mut game = Game::with(0, |settings| {
        (settings.width, settings.height, settings.start_length) = (5, 4, length);
        (settings.start, settings.foods) = (vec![0, 0], vec![vec![4, 3]]);
        change(settings);
    });
    game.rule("speed", move |_| speed);
    game
}

fn taps(game: &mut Game, directions: &[Direction]) {
    directions
        .iter()
        .for_each(|&direction| _ = game.tap(direction));
}

/// `@` is the head, `o` the body, `*` food and `#` a wall.
#[track_caller]
fn assert_board(game: &Game, picture: &str) {
    let snake = game.game();
    let symbol = |at| match snake.body.iter().position(|part| part.at == at) {
        Some(0) => '@',
        Some(_) => 'o',
        None if snake.food == Some(at) => '*',
        None if snake.board.is_wall(at) => '#',
        None => '.',
    };
    let area = snake.board.area;
    let rows: Vec<String> = (0..area.height)
        .map(|y| (0..area.width).map(|x| symbol(Point::new(x, y))).collect())
        .collect();
    assert_eq!(rows, picture.split_whitespace().collect::<Vec<_>>());
}

#[test]
fn it_waits_for_a_direction_and_then_moves_at_its_speed() {
    let mut game = small(1, 3.0, |_| {});
    assert_board(game.run(300), "@.... ..... ..... ....*");
    assert_board(game.tap(Right).run(59), "...@. ..... ..... ....*");
}

#[test]
fn two_quick_turns_wait_for_their_steps_and_a_third_is_dropped() {
    let mut game = small(3, 5.0, |_| {});
    game.tap(Right).run(35);
    taps(&mut game, &[Down, Left, Up]);
    assert_board(
        game.run(33),
        ".....
         .@oo.
         .....
         ....*",
    );
}

#[test]
fn without_a_queue_only_the_latest_turn_counts() {
    let mut game = small(1, 5.0, |settings| settings.turn_queue = 0);
    game.tap(Right).run(11);
    taps(&mut game, &[Up, Down]);
    assert_board(game.run(10), "..... .@... ..... ....*");
}

#[test]
fn a_reversal_is_ignored_unless_the_rules_let_it_kill() {
    let mut game = small(3, 0.0, |_| {});
    taps(&mut game, &[Right, Right, Left]);
    assert_board(&game, "oo@.. ..... ..... ....*");
    assert!(!game.is_over());
    assert!(
        game.set(|settings| settings.ignore_reversal = false)
            .tap(Left)
            .is_over()
    );
    assert_board(&game, "oo@.. ..... ..... ....*");
}

#[test]
fn the_head_may_follow_the_tail_unless_the_snake_is_growing() {
    for (length, follow_tail, survives) in [(4, true, true), (4, false, false), (5, true, false)] {
        let mut game = small(length, 0.0, |settings| settings.follow_tail = follow_tail);
        taps(&mut game, &[Right, Down, Left, Up]);
        assert_eq!(!game.is_over(), survives);
    }
}

#[test]
fn the_edge_kills_unless_it_wraps() {
    assert!(small(1, 0.0, |_| {}).tap(Up).is_over());
    assert_board(
        small(2, 0.0, |settings| settings.wrap = true).tap(Left),
        "o...@ ..... ..... ....*",
    );
}

#[test]
fn it_grows_on_the_step_that_eats_by_what_the_rule_says() {
    let mut game = small(1, 0.0, |settings| {
        settings.foods = vec![vec![1, 0], vec![4, 3]]
    });
    game.rule("growth", |score| score[0] + 1.0);
    assert_board(game.tap(Right), "o@... ..... ..... ....*");
    assert_board(game.tap(Right).tap(Right), ".oo@. ..... ..... ....*");
}

#[test]
fn walls_kill_and_food_moves_out_of_their_way() {
    let mut game = small(1, 0.0, |_| {});
    game.rule("wall", |cell| f64::from(cell[0] > 0.0 || cell[1] > 1.0));
    assert_board(&game, "@#### *#### ##### #####");
    assert!(game.tap(Right).is_over());
}

#[test]
fn food_lies_only_on_free_cells_and_a_full_board_is_a_win() {
    let lap = [
        Right, Right, Right, Down, Down, Down, Left, Left, Left, Up, Right, Right, Up, Left, Left,
        Up,
    ];
    for seed in 0..20 {
        let mut game = Game::with(seed, |settings| {
            (settings.width, settings.height, settings.start) = (4, 4, vec![0, 0])
        });
        game.rule("speed", |_| 0.0);
        for &direction in lap.iter().cycle().take(16 * 16) {
            let snake = game.tap(direction).game();
            assert!(snake.body.iter().all(|part| Some(part.at) != snake.food));
        }
        assert_eq!(
            (game.game().state, game.game().body.len(), game.game().score),
            (State::Won, 16, 15)
        );
        assert_eq!(game.restart().game().best.get(), Some(15));
    }
}

#[test]
fn the_board_grows_at_once_and_shrinks_only_if_the_snake_fits() {
    let mut game = small(2, 0.0, |_| {});
    taps(&mut game, &[Right; 4]);
    assert_board(
        game.set(|settings| (settings.width, settings.height) = (6, 5)),
        "...o@. ...... ...... ....*. ......",
    );
    game.set(|settings| (settings.width, settings.height, settings.foods) = (4, 4, Vec::new()));
    assert_board(&game, "...o@. ...... ...... ....*.");
    assert!(game.notices().contains(&"the snake does not fit".into()));
    assert_eq!(game.restart().game().board.area.width, 4);
}

#[test]
fn a_round_whose_rules_changed_sets_no_record() {
    let mut game = small(1, 0.0, |settings| settings.foods = vec![vec![1, 0]]);
    game.tap(Right)
        .set(|settings| settings.wrap = true)
        .set(|settings| settings.wrap = false)
        .tap(Up);
    assert!(game.is_over());
    assert_eq!(game.restart().game().best.get(), Some(0));
}

#[test]
fn a_start_off_the_board_is_rejected() {
    let problems = Game::problems(&Settings {
        start: vec![20, 3],
        ..Settings::default()
    });
    assert_eq!(
        problems,
        ["start: {20, 3} is off the 20x20 board, whose cells count from 0"]
    );
}

#[test]
fn the_snake_glides_between_cells_and_has_eyes() {
    let mut game = Game::with(0, |settings| settings.start = vec![0, 0]);
    let eye = |game: &mut Game| {
        (0..230)
            .find(|&x| game.frame().get(x, 13) == Some(Color::WHITE))
            .unwrap()
    };
    let places: Vec<i32> = (0..4).map(|_| eye(game.hold(Right).run(15))).collect();
    assert!(
        places.is_sorted_by(|a, b| (13..=14).contains(&(b - a))),
        "{places:?}"
    );
}
