//! The state as scripts, bots and the host see it. Here `y` counts down from 0 at the hidden row.

use sdk::{Point, Report, Side, Standing};

use crate::Puyo;
use crate::deal::Colors;
use crate::field::{Cell, Field};
use crate::pair::Pair;
use crate::player::Player;
use crate::settings::Settings;

pub fn of_game(game: &Puyo, settings: &Settings) -> Report {
    let first = of_player(&game.seats[0].player, game, settings);
    let report = first.with("best", game.best.get());
    match game.seats.get(1) {
        Some(rival) => report.with("rival", of_player(&rival.player, game, settings)),
        None => report,
    }
}

/// A lone field has no winner. Two that fill up in the same tick have drawn.
pub fn standing(game: &Puyo) -> Standing {
    let mut standing = Standing::new();
    for (number, seat) in game.seats.iter().enumerate() {
        let side = if seat.is_person() {
            Side::person(number)
        } else {
            Side::computer()
        };
        standing = standing.with(side.scoring(seat.player.score));
    }
    match game.players().position(|player| !player.has_lost()) {
        Some(survivor) if game.is_over() => standing.won_by(survivor),
        _ => standing,
    }
}

fn of_player(player: &Player, game: &Puyo, settings: &Settings) -> Report {
    let pair = player.pair().map(|pair| of_pair(pair, &player.field));
    let previews = player.previews(settings);
    let next: Vec<String> = previews.into_iter().map(Colors::letters).collect();
    Report::new()
        .with("score", player.score)
        .with("over", game.is_over())
        .with("lost", player.has_lost())
        .with("chain", player.latest_chain)
        .with("best_chain", player.best_chain)
        .with("placed", player.pairs_placed)
        .with("level", player.level)
        .with("board", player.field.rows())
        .with("pair", pair)
        .with("next", next)
        .with("garbage", player.tray.total())
}

fn of_pair(pair: &Pair, field: &Field) -> Report {
    let to_point = |cell: Cell| Point::new(cell.x, field.hidden_row() - cell.row);
    let axis = to_point(pair.axis);
    Report::new()
        .with("x", axis.x)
        .with("y", axis.y)
        .with("child", to_point(pair.child()))
        .with("colors", pair.colors.letters())
}
