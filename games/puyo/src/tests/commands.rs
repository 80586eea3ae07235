//! The events that mods hear, and what each command does.

use super::*;
use crate::mods::{Command, Event, MAX_SEQUENCE_BYTES};
use crate::player::Phase;
use crate::settings::Action::{Down, Left};
use crate::settings::Mode;

/// Its first pair pops the reds, and then the greens.
const TWO_CHAIN: &str = "GG....
                         RR.R.G";

fn garbage(count: u32, player: usize) -> Command {
    Command::AddGarbage { count, player }
}

fn board(picture: &str) -> Command {
    Command::SetBoard {
        rows: rows(picture),
        player: 1,
    }
}

fn pairs(sequence: &str, player: usize) -> Command {
    Command::SetPairs {
        sequence: sequence.into(),
        player,
    }
}

fn entered(colors: &str, placed: u32, player: usize) -> Event {
    Event::Pair {
        colors: colors.into(),
        placed,
        player,
    }
}

fn settled(placed: u32, chain: u32, score: u32, all_clear: bool) -> Event {
    Event::Settle {
        placed,
        chain,
        score,
        all_clear,
        player: 1,
    }
}

fn unscored_game(picture: &str) -> Game {
    still_game(picture, |settings| settings.drop_bonus = 0)
}

fn play_pair(game: &mut Game) {
    drop_pair(game, 0);
    game.run(SETTLE_TICKS);
}

#[test]
fn each_pair_enters_and_settles_once_with_what_it_set_off() {
    let mut game = unscored_game(
        "GG.G..
         RR.R..",
    );
    play_pair(&mut game);
    play_pair(&mut game);
    assert_eq!(
        game.events(),
        [
            entered("RG", 0, 1),
            // Both colours pop in one link.
            settled(1, 1, 240, true),
            entered("RG", 1, 1),
            settled(2, 0, 240, false),
            entered("RG", 2, 1),
        ]
    );
}

#[test]
fn the_start_of_a_round_tells_of_each_players_first_pair() {
    let game = Game::with(0, |settings| {
        settings.mode = Mode::Cpu;
        settings.sequence = "BY".into();
    });
    assert_eq!(game.events(), [entered("BY", 0, 1), entered("BY", 0, 2)]);
}

#[test]
fn garbage_falls_in_solo_after_the_next_lock_and_before_the_pair_settles() {
    let mut game = unscored_game("......");
    game.command(garbage(6, 1)).run(SETTLE_TICKS);
    assert_eq!(player(&game, 0).tray.total(), 6);
    drop_pair(&mut game, 0);
    while game.events().len() == 1 {
        game.run(1);
    }
    assert_eq!(garbage_on_field(&game, 0), 6);
    assert_eq!(game.events()[1], settled(1, 0, 0, false));
}

#[test]
fn garbage_that_comes_after_a_lock_waits_for_the_next() {
    let mut game = still_game("......", |settings| settings.height = 8);
    drop_pair(&mut game, 0);
    game.command(garbage(3, 1)).run(SETTLE_TICKS);
    assert_eq!(garbage_on_field(&game, 0), 0);
    play_pair(&mut game);
    assert_eq!(garbage_on_field(&game, 0), 3);
}

#[test]
fn a_chain_in_solo_cancels_waiting_garbage_if_offsetting_is_on() {
    for (offsetting, fallen) in [(true, 2), (false, 6)] {
        let mut game = still_game("RR.R..", |settings| {
            settings.drop_bonus = 0;
            settings.target_points = 10;
            settings.offsetting = offsetting;
        });
        play_pair(game.command(garbage(6, 1)));
        assert_eq!(garbage_on_field(&game, 0), fallen);
    }
}

#[test]
fn a_command_reaches_its_own_player_or_nobody() {
    let mut game = still_game("......", |settings| settings.mode = Mode::Versus);
    game.command(garbage(5, 2)).command(garbage(9, 3));
    game.command(pairs("YY", 2));
    let trays = [0, 1].map(|seat| player(&game, seat).tray.total());
    let colors = [0, 1].map(|seat| pair(&game, seat).colors.letters());
    assert_eq!(trays, [0, 5]);
    assert_eq!(colors, ["RG", "YY"]);
}

#[test]
fn the_pair_goes_on_over_a_board_that_is_at_rest() {
    let mut game = unscored_game("PP....");
    tap_each(&mut game, &[Left, Down]);
    game.command(board("BO..YY"));
    assert_field(
        &game,
        0,
        ".g....
         .r....
         ......
         BO..YY",
    );
    assert_eq!(game.events().len(), 1);
}

#[test]
fn the_pair_comes_in_again_if_the_new_board_falls_pops_or_is_in_its_way() {
    for picture in ["B..... ......", "BBBB..", ".B.... .Y.... .B...."] {
        let mut game = still_game("......", |settings| settings.sequence = "RG YY".into());
        tap_each(&mut game, &[Left, Down]);
        game.command(board(picture));
        assert!(player(&game, 0).pair().is_none());
        game.run(SETTLE_TICKS);
        assert_eq!(pair(&game, 0).axis, player(&game, 0).field.entry());
        assert_eq!(game.events(), [entered("RG", 0, 1), entered("RG", 0, 1)]);
    }
}

#[test]
fn a_chain_goes_on_with_what_pops_on_a_new_board() {
    for (picture, links) in [("B.....", 1), ("BBBB.Y", 2)] {
        let mut game = unscored_game(TWO_CHAIN);
        drop_pair(&mut game, 0);
        while !matches!(player(&game, 0).phase, Phase::Popping) {
            game.run(1);
        }
        game.command(board(picture)).run(SETTLE_TICKS);
        let score = player(&game, 0).score;
        assert_eq!(game.events()[1], settled(1, links, score, false));
    }
}

#[test]
fn a_full_board_loses() {
    let mut game = unscored_game("......");
    game.command(board(&"OOOOOO ".repeat(5))).run(SETTLE_TICKS);
    assert!(game.is_over());
    game.command(board(""));
    assert_eq!(garbage_on_field(&game, 0), 30);
}

#[test]
fn a_bad_board_or_sequence_says_why_and_changes_nothing() {
    let mut game = unscored_game("PP....");
    let before = game.report().json();
    game.command(board("RR")).command(board("RRX..."));
    game.command(pairs("RG O", 1));
    game.command(pairs(&"RG ".repeat(MAX_SEQUENCE_BYTES), 1));
    assert_eq!(game.report().json(), before);
    assert_eq!(
        game.notices(),
        [
            "set_board: row 1 has 2 cells, but `width` is 6",
            "set_board: row 1 holds `X`, but cells are . R G B Y P and O",
            "set_pairs: \"O\" is no pair: write two of R, G, B, Y and P, as in \"RG BB\"",
            "set_pairs: `sequence` is longer than 65536 bytes",
        ]
    );
}

#[test]
fn new_pairs_start_with_their_first_whether_one_is_falling_or_not() {
    let mut game = still_game("......", |settings| settings.height = 12);
    play_pair(&mut game);
    tap_each(&mut game, &[Left, Down]);
    game.command(pairs("BB YP PY", 1));
    assert_eq!(pair(&game, 0).axis, player(&game, 0).field.entry());
    assert_eq!(game.events().pop(), Some(entered("BB", 1, 1)));
    assert!(game.report().json().contains(r#""next":["YP","PY"]"#));

    drop_pair(&mut game, 0);
    game.command(pairs("GY RR GG", 1)).run(SETTLE_TICKS);
    assert_eq!(game.events().pop(), Some(entered("GY", 2, 1)));
}

#[test]
fn a_change_of_settings_before_the_first_lock_keeps_what_a_mod_did() {
    let mut game = Game::new();
    game.command(board("BO..YY")).command(pairs("PP", 1));
    game.set(|settings| settings.color_count = 3);
    assert_eq!(garbage_on_field(&game, 0), 1);
    assert!(game.report().json().contains(r#""next":["PP","PP"]"#));
}

#[test]
fn the_score_stops_at_zero_and_is_no_attack() {
    let mut game = unscored_game("......");
    for points in [30, -50, 700] {
        game.command(Command::AddScore { points, player: 1 });
    }
    assert_eq!(player(&game, 0).score, 700);
    assert_eq!(player(&game, 0).unspent_points, 0);
}

#[test]
fn the_computer_thinks_again_about_a_new_board() {
    // Whatever it had planned, that cannot be right for both.
    for picture in ["G....R GG..YR", "R....G RY..GG"] {
        let mut game = Game::with(0, |settings| {
            settings.mode = Mode::Demo;
            settings.sequence = "RR".into();
        });
        // The waiting garbage makes it fire whatever it can.
        game.command(garbage(6, 1));
        let entry = player(&game, 0).field.entry();
        while pair(&game, 0).axis == entry {
            game.run(1);
        }
        game.command(board(picture));
        while player(&game, 0).pairs_placed == 0 {
            game.run(1);
        }
        assert!(player(&game, 0).field.clone().mark_link(4).is_some());
    }
}
