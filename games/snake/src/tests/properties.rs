//! What holds whatever commands come, at whatever moment.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::option;
use proptest::sample::select;

use super::*;
use crate::mods::{Command, MAX_ADDED_FOODS, MAX_KIND_BYTES};

const MAX_SIDE: i32 = 7;

#[derive(Clone, Debug)]
enum Move {
    Command(Command),
    Tap(Direction),
    Resize(i32, i32),
    StartLength(u32),
}

/// Mostly on the board or just off it.
fn numbers() -> impl Strategy<Value = i32> {
    prop_oneof![9 => -2..=MAX_SIDE, 1 => select(&[i32::MIN, i32::MAX, 1000, -1000])]
}

fn commands() -> impl Strategy<Value = Command> {
    let cell = || (numbers(), numbers());
    let loose_cell = || (option::of(numbers()), option::of(numbers()));
    let kind = || select(&["food", "gold", ""]).prop_map(String::from);
    let color = || option::of(Just(Color::WHITE));
    let food = (loose_cell(), kind(), numbers(), numbers(), color());
    prop_oneof![
        4 => food.prop_map(|((x, y), kind, points, growth, color)| Command::AddFood {
            x, y, kind, points, growth, color
        }),
        1 => (loose_cell(), option::of(kind()))
            .prop_map(|((x, y), kind)| Command::RemoveFood { kind, x, y }),
        2 => cell().prop_map(|(x, y)| Command::MoveHead { x, y }),
        2 => (cell(), any::<bool>()).prop_map(|((x, y), solid)| Command::SetWall { x, y, solid }),
        1 => cell().prop_map(|(x, y)| Command::ResetWall { x, y }),
        1 => (cell(), color()).prop_map(|((x, y), color)| Command::Mark { x, y, color }),
        1 => numbers().prop_map(|points| Command::AddScore { points }),
    ]
}

fn moves() -> impl Strategy<Value = Move> {
    prop_oneof![
        12 => commands().prop_map(Move::Command),
        4 => select(&[Left, Right, Up, Down]).prop_map(Move::Tap),
        1 => (4..=MAX_SIDE, 4..=MAX_SIDE).prop_map(|(width, height)| Move::Resize(width, height)),
        1 => (1..6u32).prop_map(Move::StartLength),
    ]
}

fn play(game: &mut Game, next: Move) {
    match next {
        Move::Command(command) => game.command(command),
        Move::Tap(direction) => game.tap(direction),
        Move::Resize(width, height) => game.set(|settings| {
            settings.width = width;
            settings.height = height;
        }),
        Move::StartLength(length) => game.set(|settings| settings.start_length = length),
    };
}

fn assert_consistent(snake: &Snake) {
    let board = &snake.board;
    let body: BTreeSet<Point> = snake.body.iter().map(|segment| segment.cell).collect();
    assert_eq!(body.len(), snake.body.len(), "the snake lies on itself");
    assert!(body.iter().all(|&cell| board.area.contains(cell)));

    let should_be_free = |cell: &Point| !board.is_wall(*cell) && !body.contains(cell);
    let mut wanted: Vec<Point> = board.area.points().filter(should_be_free).collect();
    let mut rng = sdk::Rng::new(0);
    let mut listed: Vec<Point> = board.free_cells_from_random(&mut rng).collect();
    wanted.sort();
    listed.sort();
    assert_eq!(listed, wanted);

    let mut foods = snake.food.iter().chain(snake.added_foods.keys());
    assert!(foods.all(|&cell| !board.is_wall(cell)));
    // Nothing is kept for a cell that no board has had.
    let largest = sdk::Rect::new(0, 0, MAX_SIDE, MAX_SIDE);
    let marks = snake.marks.keys().copied();
    let mut kept = marks.chain(snake.wall_changes.solid_cells());
    assert!(kept.all(|cell| largest.contains(cell)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_commands_break_a_round(seed: u64, moves in vec(moves(), 0..200)) {
        let mut game = Game::with(seed, |settings| {
            settings.width = 4;
            settings.height = 4;
            settings.wrap = true;
        });
        game.rule("speed", |_| 0.0);
        for (index, next) in moves.into_iter().enumerate() {
            if game.is_over() {
                play(&mut game, next.clone());
                game.restart();
            }
            play(&mut game, next);
            assert_consistent(game.game());
            if index % 8 == 0 {
                game.frame();
            }
        }
    }
}

#[test]
fn the_fullest_board_still_fits_in_a_report() {
    const REPORT_LIMIT: usize = 1 << 20;
    /// A snake that lies on every cell would add this much.
    const LONGEST_BODY: usize = 128 * 128 * "[127,127],".len();
    let mut game = Game::with(0, |settings| {
        settings.width = 128;
        settings.height = 128;
    });
    let area = game.game().board.area;
    for Point { x, y } in area.points().skip(MAX_ADDED_FOODS + 2) {
        game.command(Command::SetWall { x, y, solid: true });
    }
    for _ in 0..2 * MAX_ADDED_FOODS {
        game.command(Command::AddFood {
            x: None,
            y: None,
            // JSON spells each of these with six bytes.
            kind: "\n".repeat(MAX_KIND_BYTES),
            points: 1,
            growth: 1,
            color: None,
        });
    }
    assert_eq!(game.game().added_foods.len(), MAX_ADDED_FOODS);
    assert!(game.report().json().len() + LONGEST_BODY < REPORT_LIMIT);
}
