//! The game without mods.

use super::*;

#[test]
fn it_waits_for_a_direction_and_then_moves_at_its_speed() {
    let mut game = small_game(|_| {});
    game.rule("speed", |_| 3.0).run(300);
    assert_board(
        &game,
        "@....
         .....
         .....
         ....*",
    );
    game.tap(Right).run(59);
    assert_board(
        &game,
        "...@.
         .....
         .....
         ....*",
    );
}

#[test]
fn two_quick_turns_wait_for_their_steps_and_a_third_is_dropped() {
    let mut game = small_game(|settings| settings.start_length = 3);
    game.rule("speed", |_| 5.0);
    game.tap(Right).run(35);
    tap_each(&mut game, &[Down, Left, Up]);
    game.run(33);
    assert_board(
        &game,
        ".....
         .@oo.
         .....
         ....*",
    );
}

#[test]
fn without_a_queue_only_the_latest_turn_counts() {
    let mut game = small_game(|settings| settings.turn_queue = 0);
    game.rule("speed", |_| 5.0);
    game.tap(Right).run(11);
    tap_each(&mut game, &[Up, Down]);
    game.run(10);
    assert_board(
        &game,
        ".....
         .@...
         .....
         ....*",
    );
}

#[test]
fn a_reversal_is_ignored_unless_the_rules_let_it_kill() {
    let unmoved = "oo@..
                   .....
                   .....
                   ....*";
    let mut game = small_game(|settings| settings.start_length = 3);
    tap_each(&mut game, &[Right, Right, Left]);
    assert_board(&game, unmoved);
    assert!(!game.is_over());

    game.set(|settings| settings.ignore_reversal = false);
    game.tap(Left);
    assert_board(&game, unmoved);
    assert!(game.is_over());
}

fn survives_a_tight_circle(change: impl FnOnce(&mut Settings)) -> bool {
    let mut game = small_game(|settings| {
        settings.start_length = 4;
        change(settings);
    });
    tap_each(&mut game, &[Right, Down, Left, Up]);
    !game.is_over()
}

#[test]
fn the_head_may_follow_the_tail_unless_the_snake_is_growing() {
    assert!(survives_a_tight_circle(|_| {}));
    assert!(!survives_a_tight_circle(
        |settings| settings.follow_tail = false
    ));
    assert!(!survives_a_tight_circle(
        |settings| settings.start_length = 5
    ));
}

#[test]
fn the_edge_kills() {
    let mut game = small_game(|_| {});
    game.tap(Up);
    assert!(game.is_over());
}

#[test]
fn edges_that_wrap_lead_to_the_other_side() {
    let mut game = small_game(|settings| {
        settings.start_length = 2;
        settings.wrap = true;
    });
    game.tap(Left);
    assert_board(
        &game,
        "o...@
         .....
         .....
         ....*",
    );
}

#[test]
fn it_grows_on_the_step_that_eats_by_what_the_rule_says() {
    let mut game = small_game(|settings| settings.foods = vec![vec![1, 0], vec![4, 3]]);
    game.rule("growth", |score| score[0] + 1.0);
    game.tap(Right);
    assert_board(
        &game,
        "o@...
         .....
         .....
         ....*",
    );
    tap_each(&mut game, &[Right, Right]);
    assert_board(
        &game,
        ".oo@.
         .....
         .....
         ....*",
    );
}

#[test]
fn walls_kill_and_food_moves_out_of_their_way() {
    let mut game = small_game(|_| {});
    game.rule("wall", |cell| f64::from(cell[0] > 0.0 || cell[1] > 1.0));
    assert_board(
        &game,
        "@####
         *####
         #####
         #####",
    );
    game.tap(Right);
    assert!(game.is_over());
}

/// Passes every cell of a board of 4 by 4, from the top left and back there.
const LAP: [Direction; 16] = [
    Right, Right, Right, Down, Down, Down, Left, Left, Left, Up, Right, Right, Up, Left, Left, Up,
];

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn food_lies_only_on_free_cells_and_a_full_board_is_a_win(seed: u64) {
        let mut game = Game::with(seed, |settings| {
            settings.width = 4;
            settings.height = 4;
            settings.start = vec![0, 0];
        });
        game.rule("speed", |_| 0.0);
        // Each lap finds at least one food.
        for direction in LAP.repeat(16) {
            let snake = game.tap(direction).game();
            prop_assert!(snake.body.iter().all(|segment| Some(segment.cell) != snake.food));
        }
        prop_assert_eq!(game.game().state, State::Won);
        prop_assert_eq!(game.game().body.len(), 16);
        prop_assert_eq!(game.game().score, 15);
        let alone = sdk::Standing::new().with(sdk::Side::person(0).scoring(15));
        prop_assert_eq!(game.standing(), alone.won_by(0));
        game.restart();
        prop_assert_eq!(game.game().best.get(), Some(15));
        prop_assert_eq!(game.standing().winner(), None);
    }
}

#[test]
fn the_board_grows_at_once_and_shrinks_only_if_the_snake_fits() {
    let mut game = small_game(|settings| settings.start_length = 2);
    tap_each(&mut game, &[Right; 4]);
    game.set(|settings| {
        settings.width = 6;
        settings.height = 5;
    });
    assert_board(
        &game,
        "...o@.
         ......
         ......
         ....*.
         ......",
    );

    game.set(|settings| {
        settings.width = 4;
        settings.height = 4;
        settings.foods.clear();
    });
    assert_board(
        &game,
        "...o@.
         ......
         ......
         ....*.",
    );
    assert!(game.notices().contains(&"the snake does not fit".into()));
    game.restart();
    assert_eq!(game.game().board.area.width, 4);
}

#[test]
fn a_round_whose_rules_changed_sets_no_record() {
    let mut game = small_game(|settings| settings.foods = vec![vec![1, 0]]);
    game.tap(Right);
    game.set(|settings| settings.wrap = true);
    game.set(|settings| settings.wrap = false);
    game.tap(Up);
    assert!(game.is_over());
    game.restart();
    assert_eq!(game.game().best.get(), Some(0));
}

#[test]
fn a_start_off_the_board_is_rejected() {
    let settings = Settings {
        start: vec![20, 3],
        ..Settings::default()
    };
    assert_eq!(
        Game::problems(&settings),
        ["start: {20, 3} is off the 20x20 board, whose cells count from 0"]
    );
}

/// The first white pixel on the line that the eyes follow along the board's top row.
fn eye_x(game: &mut Game) -> i32 {
    const EYE_Y: i32 = 13;
    const BOARD_RIGHT: i32 = 230;
    let frame = game.frame();
    let eye = (0..BOARD_RIGHT).find(|&x| frame.get(x, EYE_Y) == Some(Color::WHITE));
    eye.expect("an eye")
}

#[test]
fn the_snake_glides_between_cells_and_has_eyes() {
    let mut game = Game::with(0, |settings| settings.start = vec![0, 0]);
    game.hold(Right).run(15);
    for _ in 0..3 {
        let before = eye_x(&mut game);
        // This is a cell and a quarter, at 11 pixels a cell.
        game.run(15);
        let moved = eye_x(&mut game) - before;
        assert!((13..=14).contains(&moved), "it moved {moved} pixels");
    }
}
