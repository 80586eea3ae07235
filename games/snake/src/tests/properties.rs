//! What holds whatever commands come, at whatever moment.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::option;
use proptest::sample::select;

use super::*;
use crate::mods::Command;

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
