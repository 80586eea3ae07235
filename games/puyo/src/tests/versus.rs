use super::*;
use crate::garbage::target;
use crate::settings::Action::Left;
use crate::settings::Mode;

/// Both players can pop four reds, for 40 points, by dropping their pair where it is.
fn duel(target_points: u32, change: impl FnOnce(&mut Settings)) -> Game {
    still("RR.RY.", |settings| {
        (
            settings.mode,
            settings.height,
            settings.drop_bonus,
            settings.target_points,
        ) = (Mode::Versus, 8, 0, target_points);
        change(settings);
    })
}

fn garbage(game: &Game, seat: usize) -> usize {
    player(game, seat)
        .field
        .rows()
        .concat()
        .matches('O')
        .count()
}

fn drop_aside(game: &mut Game, seat: usize) {
    taps(
        game.player(seat),
        &[Action::Right, Action::Right, Action::Right],
    );
    drop_pair(game, seat);
    game.run(SETTLE);
}

#[test]
fn garbage_waits_in_the_tray_and_falls_in_rows_after_the_next_pair() {
    let mut game = duel(6, |_| {});
    drop_pair(&mut game, 0);
    game.run(SETTLE);
    assert_eq!(
        (
            player(&game, 1).tray.total(),
            garbage(&game, 1),
            player(&game, 0).unspent
        ),
        (6, 0, 4)
    );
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
    drop_aside(game.run(SETTLE), 1);
    assert_eq!((garbage(&game, 1), player(&game, 1).tray.total()), (10, 30));
    let rows = player(&game, 1).field.rows();
    assert!((0..6).all(|x| (1..=2).contains(&rows.iter().filter(|row| row.as_bytes()[x] == b'O').count())));
}

#[test]
fn a_chain_offsets_its_senders_own_garbage_first() {
    for (offsetting, left) in [(true, (0, 0)), (false, (8, 8))] {
        let mut game = duel(5, |settings| settings.offsetting = offsetting);
        drop_pair(&mut game, 0);
        drop_pair(game.run(SETTLE), 1);
        game.run(SETTLE);
        assert_eq!((player(&game, 0).tray.total(), garbage(&game, 1)), left);
    }
}

#[test]
fn garbage_is_not_ready_until_its_chain_ends() {
    let mut game = duel(5, |_| {});
    drop_pair(&mut game, 0);
    taps(
        game.player(1),
        &[Action::Right, Action::Right, Action::Right],
    );
    drop_pair(&mut game, 1);
    game.run(SETTLE);
    assert_eq!((garbage(&game, 1), player(&game, 1).tray.ready), (0, 8));
}

#[test]
fn garbage_beside_a_pop_goes_with_it_and_takes_no_other_garbage() {
    let game = still("O....O ORRRRO", |settings| {
        (settings.height, settings.board[0]) = (4, "O...OO".into())
    });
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
    let targets: Vec<u32> = (0..13)
        .map(|step| target(&Settings::default(), (80 + 16 * step) * 60))
        .collect();
    assert_eq!(targets, [70, 52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1, 1]);
    assert_eq!(target(&Settings::default(), 96 * 60 - 1), 70);
}

#[test]
fn both_players_read_one_sequence_and_steer_only_their_own_pair() {
    let mut game = Game::with(3, |settings| settings.mode = Mode::Versus);
    game.rule("speed", |_| 0.0);
    for _ in 0..4 {
        let colors = player(&game, 0).pair().unwrap().colors;
        taps(game.player(0), &[Left]);
        drop_pair(&mut game, 0);
        let second = player(game.run(SETTLE), 1).pair().unwrap();
        assert_eq!((second.colors, second.axis.x), (colors, 2));
        drop_pair(&mut game, 1);
        game.run(SETTLE);
    }
}
