use host::commands::run::Runner;
use host::round::{Input, Round};
use host::storage::Archive;
use host::storage::recorder::Recorder;
use host::storage::replay::Replay;
use host_core::config::InvalidConfig;
use host_core::declaration::{Kind, Setting, Value};
use host_core::limits;
use sdk::Rng;

use crate::support::{Home, runner};

fn random_value(setting: &Setting, lists: usize, rng: &mut Rng) -> Value {
    let (min, max) = setting.bounds();
    match setting.kind {
        _ if lists > 0 => Value::List(
            (0..*rng.choose(&[0, 1, 2, 2, 2, 4]).unwrap())
                .map(|_| random_value(setting, lists - 1, rng))
                .collect(),
        ),
        Kind::Boolean => Value::Boolean(rng.range(0..2) == 0),
        Kind::Integer | Kind::Number => {
            let share =
                f64::from([0.0, 1.0, rng.float(), rng.float() / 8.0][rng.range(0..4) as usize]);
            Value::Number(setting.clamp(min + (max - min) * share))
        }
        Kind::Text => Value::Text(
            rng.choose(&["", "RG", "RR BP", "RGO", "R.OOGG", "BBBYYY"])
                .unwrap()
                .to_string(),
        ),
        Kind::Color => Value::Text(format!("#{:06X}", rng.range(0..1 << 24))),
        Kind::Choice => Value::Text(rng.choose(&setting.choices).unwrap().clone()),
    }
}

/// Plays a random line of script. A `set` may be rejected, but nothing else may go wrong.
fn play_at_random(runner: &mut Runner, rng: &mut Rng) {
    let declaration = runner.session.round.program.declaration().clone();
    let actions: Vec<String> = declaration.action_ids().map(|(_, name)| name).collect();
    let setting = rng.choose(&declaration.settings).unwrap();
    let line = match rng.range(0..20) {
        0 if runner.session.round.over().is_some() => "restart".into(),
        0..=2 => format!("rewind {}", rng.range(0..40)),
        3 | 4 if setting.is_rule() && setting.kind != Kind::Boolean => {
            format!(
                "set {}=(function(n) return function() n = n + 1 return n % 9 + math.random(9) end end)(0)",
                setting.name
            )
        }
        3..=9 => format!(
            "set {}={}",
            setting.name,
            random_value(setting, setting.lists, rng)
        ),
        _ => format!(
            "{} {} {}",
            rng.range(1..25),
            rng.choose(&actions).unwrap(),
            rng.choose(&actions).unwrap()
        ),
    };
    if let Err(why) = runner.line(&line) {
        assert!(
            why.is::<InvalidConfig>() && why.to_string().contains("the game rejects"),
            "`{line}`: {why:#}"
        );
    }
}

#[test]
fn no_sequence_of_valid_changes_crashes_a_game() {
    for (game, seed) in ["puyo", "snake"]
        .into_iter()
        .flat_map(|game| (0..8).map(move |seed| (game, seed)))
    {
        let (mut runner, mut rng) = (runner(game, "", seed, Archive::default()), Rng::new(seed));
        for _ in 0..400 {
            play_at_random(&mut runner, &mut rng);
            runner.session.round.checkpoint().unwrap();
        }
    }
}

#[test]
fn any_mix_of_input_changes_stateful_rules_and_rewinds_replays_to_the_same_frames() {
    let (home, config) = (
        Home::new(),
        "local n = 0 speed = function() n = n + 1 return n % 7 * 4 + math.random(5) end",
    );
    for (game, seed) in ["puyo", "snake"]
        .into_iter()
        .flat_map(|game| (100..106).map(move |seed| (game, seed)))
    {
        let archive = Archive::recording(Some(Recorder::create(&home.path("r")).unwrap()));
        let (mut runner, mut rng) = (runner(game, config, seed, archive), Rng::new(seed));
        runner.session.round.checkpoint_interval = 3;
        (0..150).for_each(|_| play_at_random(&mut runner, &mut rng));
        runner.session.close().unwrap();
        let (live, replay) = (
            &mut runner.session.round,
            Replay::open(&home.path("r")).unwrap(),
        );
        assert_eq!(
            replay.rounds.last().unwrap().journal.entries(),
            live.journal().entries()
        );
        assert_eq!(replay.rounds.last().unwrap().end, live.checkpoint().ok());
        assert!(!replay.rounds[0].journal.checkpoints.is_empty());
        for recorded in replay.rounds {
            let mut round =
                Round::start(live.program.clone(), recorded.journal.clone(), None).unwrap();
            for checkpoint in &recorded.journal.checkpoints {
                assert_eq!(
                    round
                        .seek(checkpoint.tick)
                        .and_then(|()| round.checkpoint()),
                    Ok(*checkpoint),
                    "{game}, seed {seed}"
                );
            }
            assert_eq!(
                round.seek(u32::MAX).and_then(|()| round.checkpoint()).ok(),
                recorded.end,
                "{game}, seed {seed}"
            );
        }
    }
}

#[test]
fn two_computers_and_the_longest_snake_fit_the_fuel_limit_with_room_to_spare() {
    let duel = "mode, challenger = 'duel', 'hard'";
    let configs = [
        (6, 12, 4, 4),
        (32, 30, 4, 5),
        (32, 30, 2, 2),
        (8, 14, 5, 2),
        (8, 14, 12, 3),
        (3, 4, 3, 3),
    ];
    let duels = configs.map(|(width, height, pop, colors)| {
        (
            "puyo",
            format!("{duel} width, height, pop, color_count = {width}, {height}, {pop}, {colors}"),
        )
    });
    let crammed = format!(
        "{duel} width, height, pop, board = 32, 30, 2, {{}} for y = 1, 31 do board[y] = ('RRGGBBYY'):rep(4) end"
    );
    for (game, config) in duels.into_iter().chain([("puyo", crammed)]) {
        let round = &mut runner(game, &config, 0, Archive::default()).session.round;
        for _ in 0..100 {
            (0..12).for_each(|_| round.step(&Input::default()).unwrap());
            round.checkpoint().unwrap();
        }
        assert!(
            round.peak_fuel < limits::FUEL * 3 / 4,
            "{config}: {}",
            round.peak_fuel
        );
    }
    for side in [128, 67] {
        let config = format!(
            "width, height, start, wrap, speed, growth, start_length = {side}, {side}, {{0, 0}}, true, 60, 1000, 1000 foods = {{}} for x = 1, 20 do foods[x] = {{x, 0}} end"
        );
        let mut runner = runner("snake", &config, 0, Archive::default());
        (0..side).for_each(|_| {
            ["right", "down"]
                .iter()
                .zip([side - 1, 1])
                .for_each(|(way, ticks)| runner.line(&format!("{ticks} {way}")).unwrap())
        });
        let round = &mut runner.session.round;
        round.draw().unwrap();
        assert!(
            String::from_utf8(round.report().unwrap())
                .unwrap()
                .contains(r#""won":true"#)
        );
        assert!(
            round.peak_fuel < limits::FUEL * 3 / 4,
            "{side}: {}",
            round.peak_fuel
        );
    }
}

#[test]
fn snapshots_stay_within_their_budget_and_holding_rewind_reaches_the_start() {
    let round = &mut runner(
        "puyo",
        "mode = 'demo' level_pairs = 0",
        0,
        Archive::default(),
    )
    .session
    .round;
    for _ in 0..6000 {
        round.step(&Input::default()).unwrap();
        assert!(round.snapshot_bytes() <= limits::SNAPSHOT_BYTES / 4);
    }
    let (rewind, mut ticks) = (host::window::Rewind::new(round), vec![round.tick()]);
    while round.tick() > 0 {
        rewind.step(round);
        ticks.push(round.tick());
    }
    assert!(ticks.is_sorted_by(|later, earlier| later > earlier));
    assert!(
        ticks[..120].is_sorted_by(|later, earlier| later - earlier <= 2),
        "{ticks:?}"
    );
}
