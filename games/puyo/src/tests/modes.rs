//! What differs between the modes: who plays, who wins, and which settings matter.

use sdk::{Color, Rng, Settings as _, Side, Standing};

use super::*;
use crate::mods::Command;
use crate::settings::Mode::{self, Cpu, Demo, Duel, Solo, Versus};
use crate::settings::Strength;

const MODES: [Mode; 5] = [Solo, Versus, Cpu, Demo, Duel];

fn start(mode: Mode) -> Game {
    Game::with(0, |settings| settings.mode = mode)
}

/// Fills these players' fields, counted from 1, and waits for the round to end.
fn bury(mode: Mode, players: &[usize]) -> Standing {
    let mut game = start(mode);
    for &player in players {
        let rows = vec!["OOOOOO".into(); 13];
        game.command(Command::SetBoard { rows, player });
    }
    assert_eq!(game.standing().winner(), None);
    assert!(game.run(SETTLE_TICKS).is_over());
    game.standing()
}

#[test]
fn the_standing_names_each_seat_with_its_score() {
    let person = Side::person(0).scoring(7);
    let computer = Side::computer().scoring(7);
    let rival = Side::computer().scoring(0);
    for (mode, sides) in [
        (Solo, vec![person]),
        (Versus, vec![person, Side::person(1).scoring(0)]),
        (Cpu, vec![person, rival]),
        (Demo, vec![computer]),
        (Duel, vec![computer, rival]),
    ] {
        let mut game = start(mode);
        game.command(Command::AddScore {
            points: 7,
            player: 1,
        });
        assert_eq!(game.standing().sides(), sides, "{mode:?}");
    }
}

#[test]
fn the_last_one_standing_wins_and_two_that_fall_together_draw() {
    for mode in [Versus, Cpu, Duel] {
        assert_eq!(bury(mode, &[1]).winner(), Some(1), "{mode:?}");
        assert_eq!(bury(mode, &[2]).winner(), Some(0), "{mode:?}");
        assert_eq!(bury(mode, &[1, 2]).winner(), None, "{mode:?}");
    }
    for mode in [Solo, Demo] {
        assert_eq!(bury(mode, &[1]).winner(), None, "{mode:?}");
    }
}

type Change = fn(&mut Settings);

/// One for each setting that has a `when`.
const CHANGES: [(&str, Change); 10] = [
    ("strength", |s| s.strength = Strength::Normal),
    ("challenger", |s| s.challenger = Strength::Easy),
    ("level_pairs", |s| s.level_pairs = 2),
    ("target_points", |s| s.target_points = 10_000),
    ("margin_time", |s| s.margin_time = 1),
    ("garbage_limit", |s| s.garbage_limit = 1),
    ("offsetting", |s| s.offsetting = false),
    ("repeat_delay", |s| s.repeat_delay = 1),
    ("repeat_interval", |s| s.repeat_interval = 9),
    ("drop_interval", |s| s.drop_interval = 9),
];

/// The reports and some frames of a round with many pops, in which people press keys at random.
fn play(mode: Mode, change: Change, has_rain: bool) -> Vec<(String, Vec<Option<Color>>)> {
    let mut game = Game::with(1, |settings| {
        settings.mode = mode;
        settings.strength = Strength::Easy;
        settings.color_count = 2;
        settings.target_points = 20;
        change(settings);
    });
    let mut rng = Rng::new(1);
    let mut seen = Vec::new();
    for turn in 0..160 {
        let held = [0, 1].map(|_| *rng.choose(<Action as sdk::Actions>::ALL).unwrap());
        for (seat, action) in held.into_iter().enumerate() {
            game.player(seat).hold(action);
        }
        game.run(14);
        for (seat, action) in held.into_iter().enumerate() {
            game.player(seat).release(action);
        }
        game.tap(Action::Down).player(0).tap(Action::Down);
        if has_rain && turn % 10 == 0 {
            game.command(Command::AddGarbage {
                count: 3,
                player: 1,
            });
        }
        let mut pixels = Vec::new();
        if turn % 20 == 0 {
            let frame = game.frame();
            let area = sdk::Rect::new(0, 0, frame.width(), frame.height());
            pixels.extend(area.points().map(|at| frame.get(at.x, at.y)));
        }
        seen.push((game.report().json(), pixels));
    }
    seen
}

/// Whether the setting's `when` holds.
fn is_said_to_apply(name: &str, mode: Mode) -> bool {
    let settings = Settings {
        mode,
        ..Settings::default()
    };
    let inspections = settings.inspect();
    let index = Settings::NAMES.iter().position(|known| *known == name);
    let mut bearing = inspections[index.unwrap()].bearing.clone();
    bearing.is_exempt = false;
    bearing.counts_among(&inspections)
}

#[test]
fn a_setting_is_said_to_apply_in_just_the_modes_in_which_it_changes_the_round() {
    for mode in MODES {
        let usual = play(mode, |_| {}, false);
        for (name, change) in CHANGES {
            let matters = play(mode, change, false) != usual;
            assert_eq!(is_said_to_apply(name, mode), matters, "{name} in {mode:?}");
        }
    }
    for name in Settings::NAMES {
        let always_applies = MODES.iter().all(|&mode| is_said_to_apply(name, mode));
        let was_tried = CHANGES.iter().any(|(tried, _)| tried == name);
        assert!(always_applies || was_tried, "{name}");
    }
}

#[test]
fn a_mods_garbage_makes_three_more_settings_matter_on_a_lone_field() {
    for mode in [Solo, Demo] {
        let usual = play(mode, |_| {}, true);
        let mut woken = Vec::new();
        for (name, change) in CHANGES {
            if !is_said_to_apply(name, mode) && play(mode, change, true) != usual {
                woken.push(name);
            }
        }
        assert_eq!(woken, ["target_points", "garbage_limit", "offsetting"]);
    }
}

#[test]
fn handling_and_what_the_mode_ignores_leave_a_round_in_the_running() {
    let mut game = start(Solo);
    drop_pair(&mut game, 0);
    game.set(|settings| settings.repeat_delay = 3);
    game.set(|settings| settings.strength = Strength::Easy);
    // This change is put off, so the strength still means nothing.
    game.set(|settings| settings.mode = Cpu);
    assert!(game.game().best.get().is_some());

    drop_pair(game.restart(), 0);
    game.set(|settings| settings.strength = Strength::Hard);
    assert_eq!(game.game().best.get(), None);
}
