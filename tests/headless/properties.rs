//! What must hold however the shipped games are played and changed.

use host::commands::run::Runner;
use host::disk::read_replay;
use host_core::config::InvalidConfig;
use host_core::declaration::{Declaration, Kind, Setting, Value};
use host_core::input::Input;
use host_core::limits;
use host_core::player::Recording;
use host_core::round::{Rewind, Tick};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;
use proptest::test_runner::TestRunner;

use crate::support::in_process::{Launch, compile, runner};
use crate::support::{Home, seeded};

const GAMES: [&str; 2] = ["puyo", "snake"];
/// Each answer depends on how many came before it, and on chance.
const STATEFUL_RULE: &str =
    "(function(n) return function() n = n + 1 return n % 9 + math.random(9) end end)(0)";

fn values_of(setting: &Setting, lists: usize) -> BoxedStrategy<Value> {
    if lists > 0 {
        let item = values_of(setting, lists - 1);
        let lengths = select(vec![0, 1, 2, 2, 2, 4]);
        return lengths
            .prop_flat_map(move |length| vec(item.clone(), length))
            .prop_map(Value::List)
            .boxed();
    }
    let texts = |texts: Vec<String>| select(texts).prop_map(Value::Text).boxed();
    match setting.kind {
        Kind::Boolean => any::<bool>().prop_map(Value::Boolean).boxed(),
        Kind::Integer | Kind::Number => {
            let setting = setting.clone();
            let (min, max) = setting.bounds();
            let shares = prop_oneof![Just(0.0), Just(1.0), 0.0..1.0, 0.0..0.125];
            shares
                .prop_map(move |share| Value::Number(setting.clamp(min + (max - min) * share)))
                .boxed()
        }
        Kind::Text => texts(
            ["", "RG", "RR BP", "RGO", "R.OOGG", "BBBYYY"]
                .map(String::from)
                .into(),
        ),
        Kind::Color => (0..1u32 << 24)
            .prop_map(|rgb| Value::Text(format!("#{rgb:06X}")))
            .boxed(),
        Kind::Choice => texts(setting.choices.clone()),
        Kind::Record => {
            let named = |field: &Setting| (Just(field.name.clone()), values_of(field, field.lists));
            let fields: Vec<_> = setting.fields.iter().map(named).collect();
            fields
                .prop_map(|fields| Value::Record(fields.into_iter().collect()))
                .boxed()
        }
    }
}

fn set_lines(setting: &Setting) -> BoxedStrategy<String> {
    let name = setting.name.clone();
    let rule = Just(format!("set {name}={STATEFUL_RULE}"));
    let constants =
        values_of(setting, setting.lists).prop_map(move |value| format!("set {name}={value}"));
    if setting.is_rule() && setting.kind != Kind::Boolean {
        prop_oneof![2 => rule, 5 => constants].boxed()
    } else {
        constants.boxed()
    }
}

fn script_lines(declaration: &Declaration) -> impl Strategy<Value = String> + use<> {
    let actions: Vec<String> = declaration.action_ids().map(|(_, name)| name).collect();
    let ticks = (1..25, select(actions.clone()), select(actions));
    prop_oneof![
        1 => Just("restart".to_string()),
        2 => (0..40).prop_map(|ticks| format!("rewind {ticks}")),
        7 => Union::new(declaration.settings.iter().map(set_lines)),
        10 => ticks.prop_map(|(ticks, one, other)| format!("{ticks} {one} {other}")),
    ]
}

/// Runs a check on seeded scripts of this many lines, for each game.
fn for_random_scripts(scripts: u32, lines: usize, check: impl Fn(&str, u64, &[String])) {
    for game in GAMES {
        let inputs = (
            any::<u64>(),
            vec(script_lines(compile(game).declaration()), lines),
        );
        let result = TestRunner::new(seeded(scripts)).run(&inputs, |(seed, script)| {
            check(game, seed, &script);
            Ok(())
        });
        result.unwrap();
    }
}

/// The game may reject a `set`, but nothing else may go wrong.
fn play(runner: &mut Runner, line: &str) {
    // Rounds must get long enough to be of interest.
    if line == "restart" && runner.player().round().over().is_none() {
        return;
    }
    if let Err(why) = runner.play_line(line) {
        let is_rejected = why.is::<InvalidConfig>() && why.to_string().contains("the game rejects");
        assert!(is_rejected, "`{line}`: {why:#}");
    }
}

#[test]
fn no_sequence_of_valid_changes_crashes_a_game() {
    for_random_scripts(8, 400, |game, seed, script| {
        let mut runner = runner(game, "", seed);
        for line in script {
            play(&mut runner, line);
            runner.player().round_mut().checkpoint().unwrap();
        }
    });
}

#[test]
fn any_mix_of_input_changes_stateful_rules_and_rewinds_replays_to_the_same_frames() {
    let home = Home::new();
    for_random_scripts(6, 150, |game, seed, script| {
        let program = compile(game);
        let launch = Launch::new(program.clone(), &format!("speed = {STATEFUL_RULE}"));
        let recording = Recording::default().with_replay();
        let mut runner = Launch {
            seed,
            recording,
            ..launch
        }
        .runner();
        runner.record_to(&home.path("r")).unwrap();
        runner.player().round_mut().set_checkpoint_interval(Some(3));
        for line in script {
            play(&mut runner, line);
        }
        runner.close().unwrap();

        let live = runner.player().round_mut();
        let rounds = read_replay(&home.path("r")).unwrap().rounds;
        let last = rounds.last().unwrap();
        assert_eq!(last.journal.entries(), live.journal().entries());
        assert_eq!(last.end, live.checkpoint().ok());
        assert!(!rounds[0].journal.checkpoints.is_empty());
        for recorded in &rounds {
            let mut round = recorded.start(program.clone()).unwrap();
            for checkpoint in &recorded.journal.checkpoints {
                round.seek(checkpoint.tick);
                assert_eq!(round.checkpoint(), Ok(*checkpoint));
            }
            round.seek(Tick::END);
            assert_eq!(round.checkpoint().ok(), recorded.end);
        }
    });
}

const COMFORTABLE_FUEL: u64 = limits::FUEL * 3 / 4;

#[test]
fn two_computers_fit_the_fuel_limit_with_room_to_spare() {
    let sizes = [
        "6, 12, 4, 4",
        "32, 30, 4, 5",
        "32, 30, 2, 2",
        "8, 14, 5, 2",
        "8, 14, 12, 3",
        "3, 4, 3, 3",
    ];
    let mut configs = sizes
        .map(|size| format!("width, height, pop, color_count = {size}"))
        .to_vec();
    let crammed = "width, height, pop, board = 32, 30, 2, {}
                   for y = 1, 31 do board[y] = ('RRGGBBYY'):rep(4) end";
    configs.push(crammed.into());
    for config in configs {
        let mut runner = runner(
            "puyo",
            &format!("mode, challenger = 'duel', 'hard' {config}"),
            0,
        );
        for _ in 0..100 {
            runner.play_line("12").unwrap();
            runner.player().round_mut().checkpoint().unwrap();
        }
        let peak = runner.player().round_mut().take_peak_fuel();
        assert!(peak < COMFORTABLE_FUEL, "{config}: {peak}");
    }
}

#[test]
fn the_longest_snake_fits_the_fuel_limit_with_room_to_spare() {
    for side in [128, 67] {
        let config = format!(
            "width, height, start, wrap = {side}, {side}, {{0, 0}}, true
             speed, growth, start_length = 60, 1000, 1000
             foods = {{}} for x = 1, 20 do foods[x] = {{x, 0}} end"
        );
        let mut runner = runner("snake", &config, 0);
        for _ in 0..side {
            runner.play_line(&format!("{} right", side - 1)).unwrap();
            runner.play_line("1 down").unwrap();
        }
        let round = runner.player().round_mut();
        round.draw().unwrap();
        assert_eq!(round.report().unwrap()["won"], true);
        let peak = round.take_peak_fuel();
        assert!(peak < COMFORTABLE_FUEL, "{side}: {peak}");
    }
}

#[test]
fn snapshots_fill_their_budget_without_passing_it_and_holding_rewind_reaches_the_start() {
    let mut runner = runner("puyo", "mode = 'demo' level_pairs = 0", 0);
    let round = runner.player().round_mut();
    let mut fullest_percent = 0;
    for _ in 0..6000 {
        round.step(&Input::default());
        let budget = limits::SNAPSHOT_MEMORIES * round.memory_bytes();
        assert!(round.snapshot_bytes() <= budget);
        fullest_percent = fullest_percent.max(100 * round.snapshot_bytes() / budget);
    }
    assert!(
        fullest_percent >= 90,
        "the budget was never tried: {fullest_percent}%"
    );

    let mut rewind = Rewind::of(round);
    let mut steps = Vec::new();
    while round.tick() > Tick::START {
        let before = round.tick();
        rewind.step_back();
        assert!(rewind.run(round, u64::MAX));
        steps.push(before.since(round.tick()));
    }
    assert_eq!(steps[..120], [1; 120]);
    assert!(steps.iter().all(|step| (1..=8).contains(step)), "{steps:?}");
}
