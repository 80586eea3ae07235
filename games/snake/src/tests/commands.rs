//! The events that mods hear, and what each command does.

use super::*;
use crate::mods::{Command, Event, Heading, MAX_ADDED_FOODS};

const PAINT: Color = Color::hex(0x12_34FE);

fn food_at(x: Option<i32>, y: Option<i32>, kind: &str, points: i32, growth: i32) -> Command {
    Command::AddFood {
        x,
        y,
        kind: kind.into(),
        points,
        growth,
        color: Some(PAINT),
    }
}

fn food(x: i32, y: i32, kind: &str) -> Command {
    food_at(Some(x), Some(y), kind, 1, 1)
}

fn random_food() -> Command {
    food_at(None, None, "extra", 1, 1)
}

fn wall(x: i32, y: i32, solid: bool) -> Command {
    Command::SetWall { x, y, solid }
}

fn step(x: i32, y: i32, direction: Heading, length: u32) -> Event {
    Event::Step {
        x,
        y,
        direction,
        length,
    }
}

fn eat(x: i32, y: i32, kind: &str, length: u32, score: u32) -> Event {
    Event::Eat {
        x,
        y,
        kind: kind.into(),
        length,
        score,
    }
}

/// A snake of three along the top row, with its head at 2, 0.
fn stretched_game() -> Game {
    let mut game = small_game(|settings| settings.start_length = 3);
    tap_each(&mut game, &[Right, Right]);
    game
}

/// The colour in the middle of a cell of `small_game`.
fn color_of(game: &mut Game, x: i32, y: i32) -> Color {
    const CELL_SIZE: i32 = 32;
    const FIRST_MIDDLE: Point = Point::new(56, 72);
    let pixel = FIRST_MIDDLE + Point::new(x * CELL_SIZE, y * CELL_SIZE);
    game.frame().get(pixel.x, pixel.y).unwrap()
}

#[test]
fn a_step_and_then_its_meal_are_told_as_they_are_afterwards_and_a_crash_is_no_step() {
    let mut game = small_game(|settings| settings.foods = vec![vec![1, 0], vec![4, 3]]);
    tap_each(&mut game, &[Right, Up]);
    assert!(game.is_over());
    assert_eq!(
        game.events(),
        [step(1, 0, Heading::Right, 2), eat(1, 0, "food", 2, 1)]
    );
}

#[test]
fn an_added_food_has_its_own_colour_points_and_growth_and_is_served_once() {
    let mut game = small_game(|_| {});
    game.command(food_at(Some(1), Some(0), "gold", 5, 2));
    assert_eq!(color_of(&mut game, 1, 0), PAINT);
    tap_each(&mut game, &[Right, Right, Right]);
    assert_board(
        &game,
        ".oo@.
         .....
         .....
         ....*",
    );
    assert_eq!(game.events()[1], eat(1, 0, "gold", 2, 5));
}

#[test]
fn negative_growth_shrinks_at_once_and_leaves_the_head() {
    for (growth, length) in [(-1, 2), (-2, 1), (i32::MIN, 1)] {
        let mut game = stretched_game();
        game.command(food_at(Some(3), Some(0), "poison", -4, growth));
        game.tap(Right);
        assert_eq!(game.events().pop(), Some(eat(3, 0, "poison", length, 0)));
        game.tap(Down);
        assert_eq!(game.game().body.len(), length as usize);
    }
}

#[test]
fn two_foods_on_one_cell_are_both_eaten_but_an_added_one_replaces_another() {
    let mut game = small_game(|settings| settings.foods = vec![vec![1, 0]]);
    game.command(food(1, 0, "old")).command(food(1, 0, "new"));
    game.tap(Right);
    assert_eq!(
        game.events()[1..],
        [eat(1, 0, "food", 2, 1), eat(1, 0, "new", 2, 2)]
    );
}

#[test]
fn random_foods_fill_the_free_cells_and_no_others() {
    let mut game = stretched_game();
    game.command(wall(0, 3, true));
    for _ in 0..30 {
        game.command(random_food());
    }
    assert_board(
        &game,
        "oo@++
         +++++
         +++++
         #+++*",
    );
    assert_eq!(game.game().added_foods.len(), 15);
}

#[test]
fn a_food_that_cannot_be_added_says_why() {
    let mut game = Game::with(0, |settings| settings.width = 128);
    game.command(food_at(Some(1), None, "gold", 1, 1));
    game.command(food(1, 1, &"a".repeat(49)));
    game.command(food(1, 1, "two\nlines"));
    for _ in 0..=MAX_ADDED_FOODS {
        game.command(random_food());
    }
    assert_eq!(
        game.notices(),
        [
            "add_food: give both `x` and `y`, or neither",
            "add_food: `kind` is longer than 48 bytes",
            "add_food: `kind` may not hold `\"`, `\\` or control characters",
            "add_food: at most 1024 can lie on the board",
        ]
    );
}

#[test]
fn food_is_removed_by_kind_or_by_cell_and_the_games_own_is_served_again() {
    let remove = |kind: Option<&str>, x, y| Command::RemoveFood {
        kind: kind.map(String::from),
        x,
        y,
    };
    let mut game = small_game(|settings| settings.foods = vec![vec![4, 3], vec![4, 0]]);
    for x in 0..3 {
        game.command(food(x, 1, "gold")).command(food(x, 2, "lead"));
    }
    game.command(remove(Some("gold"), None, None));
    game.command(remove(None, Some(1), Some(2)));
    game.command(remove(Some("gold"), Some(0), Some(2)));
    game.command(remove(Some("food"), None, None));
    assert_board(
        &game,
        "@...*
         .....
         +.+..
         .....",
    );
}

#[test]
fn the_body_follows_a_moved_head_through() {
    let mut game = stretched_game();
    game.command(Command::MoveHead { x: 1, y: 2 });
    assert_eq!(game.events().len(), 2);
    game.tap(Right);
    assert_board(
        &game,
        ".o...
         .....
         .o@..
         ....*",
    );
    game.tap(Right);
    assert_board(
        &game,
        ".....
         .....
         .oo@.
         ....*",
    );
}

#[test]
fn a_jump_is_drawn_on_no_cell_that_the_snake_is_not_on() {
    let mut game = stretched_game();
    let bare = [color_of(&mut game, 0, 2), color_of(&mut game, 1, 2)];
    game.command(Command::MoveHead { x: 1, y: 2 }).run(10);
    assert_eq!(color_of(&mut game, 0, 2), bare[0]);
    assert_ne!(color_of(&mut game, 1, 2), bare[1]);
}

#[test]
fn the_head_is_not_moved_into_a_wall_into_the_body_or_off_the_board() {
    let mut game = stretched_game();
    game.command(wall(1, 1, true));
    for (x, y) in [(1, 1), (0, 0), (2, 0), (-1, 0), (0, 4)] {
        game.command(Command::MoveHead { x, y });
        assert_eq!(game.game().head().cell, Point::new(2, 0));
    }
    assert!(!game.is_over());
}

#[test]
fn a_moved_head_eats_what_it_lands_on_even_before_the_first_move() {
    let mut game = small_game(|_| {});
    game.command(Command::MoveHead { x: 4, y: 3 });
    assert_eq!(game.events(), [eat(4, 3, "food", 1, 1)]);
    assert_eq!(game.game().state, State::Waiting);
}

#[test]
fn a_wall_kills_destroys_added_food_and_moves_the_games_own() {
    let mut game = small_game(|settings| settings.foods = vec![vec![4, 3], vec![4, 0]]);
    game.command(food(1, 0, "gold"));
    game.command(wall(1, 0, true)).command(wall(4, 3, true));
    assert_board(
        &game,
        "@#..*
         .....
         .....
         ....#",
    );
    assert!(game.tap(Right).is_over());
}

#[test]
fn a_wall_under_the_snake_does_no_harm_and_opening_it_leaves_the_body_solid() {
    let mut game = stretched_game();
    game.command(wall(2, 0, true)).command(wall(1, 0, true));
    game.command(wall(1, 0, false));
    assert!(!game.game().board.is_free(Point::new(1, 0)));
    tap_each(&mut game, &[Down, Down, Down]);
    assert_board(
        &game,
        "..#..
         ..o..
         ..o..
         ..@.*",
    );
}

#[test]
fn set_wall_wins_over_the_rule_until_it_is_reset() {
    let mut game = small_game(|_| {});
    game.rule("wall", |cell| f64::from(cell[1] == 1.0));
    game.command(wall(0, 1, false)).command(wall(1, 1, false));
    game.command(wall(0, 2, true)).command(wall(1, 2, true));
    game.command(Command::ResetWall { x: 1, y: 1 });
    game.command(Command::ResetWall { x: 1, y: 2 });
    assert_board(
        &game,
        "@....
         .####
         #....
         ....*",
    );
}

#[test]
fn what_mods_did_survives_a_change_of_settings_before_the_first_move_and_after() {
    let mut game = small_game(|_| {});
    game.command(wall(4, 1, true)).command(food(1, 2, "gold"));
    game.command(Command::AddScore { points: 7 });
    game.set(|settings| settings.start = vec![1, 0]);
    game.tap(Right);
    game.set(|settings| settings.width = 6);
    assert_board(
        &game,
        "..@...
         ....#.
         .+....
         ....*.",
    );
    assert_eq!(game.game().score, 7);
}

#[test]
fn a_smaller_board_loses_the_added_food_outside_it_and_only_hides_the_walls() {
    let mut game = small_game(|settings| settings.foods = vec![vec![3, 3]]);
    game.command(wall(4, 1, true)).command(food(4, 2, "gold"));
    game.set(|settings| settings.width = 4);
    assert!(!game.report().json().contains("added"));
    game.set(|settings| settings.width = 5);
    assert_board(
        &game,
        "@....
         ....#
         .....
         ...*.",
    );
}

#[test]
fn walls_and_marks_can_be_taken_back_while_the_board_is_too_small_for_them() {
    let mut game = small_game(|settings| settings.foods = vec![vec![3, 3]]);
    let bare = color_of(&mut game, 4, 1);
    let mark = |color| Command::Mark { x: 4, y: 1, color };
    game.command(wall(4, 1, true)).command(mark(Some(PAINT)));
    game.set(|settings| settings.width = 4);
    game.command(Command::ResetWall { x: 4, y: 1 });
    game.command(mark(None));
    game.set(|settings| settings.width = 5);
    assert_eq!(color_of(&mut game, 4, 1), bare);
}

#[test]
fn what_is_put_off_the_board_is_not_there_when_it_grows() {
    let mut game = small_game(|_| {});
    game.command(wall(5, 1, true)).command(food(5, 2, "gold"));
    game.set(|settings| settings.width = 6);
    assert!(!game.report().json().contains("added"));
}

#[test]
fn a_mark_paints_ground_and_walls_until_it_is_cleared() {
    let mut game = small_game(|_| {});
    game.command(wall(2, 1, true));
    for x in [1, 2] {
        let bare = color_of(&mut game, x, 1);
        let mark = |color| Command::Mark { x, y: 1, color };
        assert_eq!(color_of(game.command(mark(Some(PAINT))), x, 1), PAINT);
        assert_eq!(color_of(game.command(mark(None)), x, 1), bare);
    }
}

#[test]
fn the_score_stops_at_zero_and_stands_once_the_round_is_over() {
    let mut game = small_game(|_| {});
    for points in [3, -5, 2] {
        game.command(Command::AddScore { points });
    }
    game.tap(Up).command(Command::AddScore { points: 9 });
    assert_eq!(game.game().score, 2);
}
