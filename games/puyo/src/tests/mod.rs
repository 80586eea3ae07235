mod agreement;
mod computer;
mod control;
mod round;
mod versus;

use sdk::Harness;

use crate::Puyo;
use crate::player::Player;
use crate::settings::{Action, Settings};

type Game = Harness<Puyo>;

/// Longer than any chain here takes.
const SETTLE: u32 = 1000;

fn rows(picture: &str) -> Vec<String> {
    picture.split_whitespace().map(String::from).collect()
}

/// A round on a board of the picture's width, in which nothing falls by itself. It starts as the
/// first pair, red with a green child, comes in.
fn still(picture: &str, change: impl FnOnce(&mut Settings)) -> Game {
    let mut game = Game::with(0, |settings| {
        (settings.board, settings.sequence) = (rows(picture), "RG".into());
        (settings.width, settings.height) = (settings.board[0].len() as i32, 4);
        change(settings);
    });
    game.rule("speed", |_| 0.0).run(SETTLE);
    game
}

fn player(game: &Game, seat: usize) -> &Player {
    &game.game().seats[seat].player
}

fn taps(game: &mut Game, actions: &[Action]) {
    actions
        .iter()
        .for_each(|&action| _ = game.tap(action).run(1));
}

fn drop_pair(game: &mut Game, seat: usize) {
    let placed = player(game, seat).placed;
    while player(game, seat).placed == placed {
        assert!(player(game, seat).pair().is_some());
        game.player(seat).tap(Action::Down).player(0);
    }
}

/// The picture shows the lowest rows, and the falling pair in lower case. All above it is empty.
#[track_caller]
fn assert_field(game: &Game, seat: usize, picture: &str) {
    let player = player(game, seat);
    let mut found = player.field.rows();
    found.insert(0, ".".repeat(player.field.width() as usize));
    for (cell, puyo) in player.pair().iter().flat_map(|pair| pair.halves()) {
        let (x, letter) = (
            cell.x as usize,
            puyo.letter().to_ascii_lowercase().to_string(),
        );
        found[(player.field.height() + 1 - cell.row) as usize].replace_range(x..=x, &letter);
    }
    let found: Vec<_> = found
        .into_iter()
        .skip_while(|row| row.bytes().all(|cell| cell == b'.'))
        .collect();
    assert!(
        found == rows(picture),
        "the field is\n{}\n\nnot\n{}",
        found.join("\n"),
        rows(picture).join("\n")
    );
}
