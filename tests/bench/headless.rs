//! The figures that need no window.

use std::hint::black_box;

use host::commands::run::Runner;
use host::round::{CatchUp, Input, Outcome, Round};
use host::storage::Archive;
use host::window::Rewind;
use sdk::{Actions, Game, Harness};
use serde_json::Value;

use crate::support::{self, Home, in_repo};
use crate::{median, row, seconds, side_by_side};

const HOUR: u32 = 216_000;

fn runner(game: &str, config: &str, seed: u64) -> Runner {
    support::runner(game, config, seed, Archive::default())
}

fn built(home: &Home, name: &str) -> String {
    home.host(&[
        "build",
        &in_repo(&format!("tests/bench/{name}")),
        "-o",
        "built.wasm",
    ])
    .expect(0, &[]);
    home.path("built.wasm").to_string_lossy().into()
}

fn report(round: &mut Round) -> Value {
    serde_json::from_slice(&round.report().unwrap()).unwrap()
}

/// Seconds for one update, and for one draw too if `draws`.
fn tick_time(round: &mut Round, ticks: u32, draws: bool) -> f64 {
    let tick = |_| {
        round.step(&Input::default()).unwrap();
        if draws {
            round.draw_with(|_, pixels| _ = black_box(pixels)).unwrap();
        }
    };
    seconds(|| (0..ticks).for_each(tick)) / f64::from(ticks)
}

fn against_native<G: Game>(name: &str, mut runner: Runner, mut native: Harness<G>) {
    let native_time =
        || seconds(|| (0..100).for_each(|_| _ = black_box(native.run(1).frame()))) / 100.0;
    let (wasm, native) = side_by_side(
        200,
        || tick_time(&mut runner.session.round, 100, true),
        native_time,
    );
    row(
        &format!("update + draw, sandbox ÷ native: {name}"),
        "≤ 1.3",
        format!(
            "{:.2} ({:.1} µs ÷ {:.1} µs)",
            wasm / native,
            wasm * 1e6,
            native * 1e6
        ),
    );
}

pub fn sandbox() {
    let board = ["RRGGBB", "YYRRGG", "BBYYRR", "GGBBYY", "RRGGBB", "YYRRGG"];
    let mut native = Harness::<puyo::Puyo>::with(0, |settings| {
        settings.board = board.map(String::from).into()
    });
    native.rule("speed", |_| 0.0);
    against_native(
        "Puyo",
        runner(
            &in_repo("games/puyo.wasm"),
            &format!("speed = 0 board = {{ '{}' }}", board.join("', '")),
            0,
        ),
        native,
    );

    let mut native = Harness::<snake::Snake>::with(0, |settings| {
        (settings.wrap, settings.start_length, settings.foods) = (true, 15, vec![vec![0, 0]])
    });
    let mut sandboxed = runner(
        &in_repo("games/snake.wasm"),
        "wrap, start_length, foods = true, 15, {{0, 0}}",
        0,
    );
    native.tap(Actions::ALL[0]);
    sandboxed.line("1 left").unwrap();
    against_native("Snake", sandboxed, native);
    against_native(
        "200 sprites",
        runner(&built(&Home::new(), "sprites"), "", 0),
        Harness::<sprites::Sprites>::new(),
    );
}

pub fn chains() {
    let cases = std::fs::read_to_string(in_repo("tests/cases/puyo-chains.jsonl")).unwrap();
    let cases: Vec<Value> = cases
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let fields = Value::from_iter(cases.iter().map(|case| case["field"].clone()))
        .to_string()
        .replace('[', "{")
        .replace(']', "}");
    let round = &mut runner(
        &built(&Home::new(), "chains"),
        &format!("fields = {fields}"),
        0,
    )
    .session
    .round;
    let time = median((0..50).map(|_| tick_time(round, 10, false)));
    let (totals, score) = (
        report(round),
        cases
            .iter()
            .map(|case| case["score"].as_u64().unwrap())
            .sum::<u64>(),
    );
    assert_eq!(totals["score"], 500 * 40 * score);
    let rate = totals["resolved"].as_f64().unwrap() / 500.0 / time;
    row(
        "Puyo chains resolved a second in the sandbox",
        "≥ puyoai's",
        format!("{:.2} M", rate / 1e6),
    );
}

pub fn computer() {
    let (mut chains, mut slowest) = (0.0, 0f64);
    for seed in 0..30 {
        let (round, mut times) = (
            &mut runner("puyo", "mode = 'demo'", seed).session.round,
            Vec::new(),
        );
        let game = loop {
            times.push(tick_time(round, 1, false));
            let game = report(round);
            if game["over"] == true || game["placed"] == 50 && !game["pair"].is_null() {
                break game;
            }
        };
        // The work is the same each time, so a second playing tells it from the machine's hiccups.
        let again = &mut runner("puyo", "mode = 'demo'", seed).session.round;
        slowest = times
            .into_iter()
            .map(|time| time.min(tick_time(again, 1, false)))
            .fold(slowest, f64::max);
        chains += game["best_chain"].as_f64().unwrap() / 30.0;
    }
    row(
        "hard computer: mean best chain in 50 pairs, 30 seeds; slowest tick",
        "≥ 10; ≤ 8 ms",
        format!("{chains:.1}; {:.1} ms", slowest * 1e3),
    );
}

/// Solo play that never ends: every second pair pops, and a key changes every 30 ticks.
fn play_solo(runner: &mut Runner, ticks: u32) {
    (0..ticks / 60).for_each(|_| {
        ["30 down", "30"]
            .into_iter()
            .for_each(|line| runner.line(line).unwrap())
    });
    assert_eq!(runner.session.round.over(), None);
}

fn solo(ticks: u32) -> Runner {
    let mut runner = runner("puyo", "sequence = 'RR'", 0);
    play_solo(&mut runner, ticks);
    runner
}

fn catch_up_time(runner: &Runner) -> f64 {
    let (round, rules) = (
        &runner.session.round,
        runner.session.stack.config().rules.clone(),
    );
    seconds(|| {
        assert_eq!(
            CatchUp::new(round.program.clone(), round.journal().clone(), rules, true)
                .unwrap()
                .finish(),
            Outcome::Complete
        )
    })
}

pub fn journal() {
    let time = median(
        (0..9)
            .map(|_| solo(0))
            .map(|mut runner| seconds(|| play_solo(&mut runner, HOUR))),
    );
    row(
        "headless ticks a second, solo Puyo",
        "≥ 2 M",
        format!("{:.1} M", f64::from(HOUR) / time / 1e6),
    );
    let mut hour = solo(HOUR);
    row(
        "catching up an hour after a rebuild",
        "≤ 0.5 s",
        format!("{:.2} s", median((0..9).map(|_| catch_up_time(&hour)))),
    );
    let round = &mut hour.session.round;
    let rewind = Rewind::new(round);
    let steps: Vec<f64> = (0..1800)
        .map(|_| seconds(|| rewind.step(round)) * 1e3)
        .collect();
    let worst = steps.iter().copied().fold(0.0, f64::max);
    row(
        "a step of rewind after an hour: median; worst of 1800",
        "≤ 8 ms",
        format!("{:.1} ms; {worst:.1} ms", median(steps)),
    );
}

pub fn growth() {
    let compare = |what: &str, [mut small, mut large]: [Runner; 2], ticks: u32, draws: bool| {
        let time = |runner: &mut Runner| tick_time(&mut runner.session.round, ticks, draws);
        let (small, large) = side_by_side(30, || time(&mut small), || time(&mut large));
        row(what, "≤ 10", format!("{:.1}", large / small));
    };
    compare(
        "update + draw at ten times the area: Puyo",
        ["8, 12", "32, 30"]
            .map(|size| runner("puyo", &format!("speed = 0 width, height = {size}"), 0)),
        20,
        true,
    );
    compare(
        "update + draw at ten times the area: Snake",
        [40, 127].map(|side| runner("snake", &format!("width, height = {side}, {side}"), 0)),
        20,
        true,
    );
    // The snake sweeps the whole board, row by row, and never meets itself.
    let sweep = |runner: &mut Runner, rows: u32| {
        seconds(|| {
            (0..rows).for_each(|_| {
                ["127 right", "1 down"]
                    .into_iter()
                    .for_each(|line| runner.line(line).unwrap())
            })
        })
    };
    let [mut short, mut long] = [100, 1000].map(|length| {
        let config = format!(
            "width, height, wrap, speed, growth, start_length = 128, 128, true, 60, 0, {length}"
        );
        let mut runner = runner("snake", &config, 0);
        sweep(&mut runner, 10);
        runner
    });
    let (short_time, long_time) =
        side_by_side(30, || sweep(&mut short, 50), || sweep(&mut long, 50));
    row(
        "a step at ten times the snake's length",
        "≤ 10",
        format!("{:.1}", long_time / short_time),
    );
    compare(
        "update + draw at ten times the snake's length",
        [short, long],
        1,
        true,
    );
    let (short, long) = (solo(HOUR), solo(10 * HOUR));
    let (short_time, long_time) =
        side_by_side(5, || catch_up_time(&short), || catch_up_time(&long));
    row(
        "catching up ten hours ÷ one hour",
        "≤ 10",
        format!("{:.1}", long_time / short_time),
    );
    let memory = |runner: &Runner| {
        let round = &runner.session.round;
        format!(
            "{} + {} + {} KiB",
            round.memory_bytes() >> 10,
            round.snapshot_bytes() >> 10,
            size_of_val(round.journal().entries()) >> 10
        )
    };
    row(
        "game + snapshots + journal after one hour; after ten",
        "only the journal grows freely",
        format!("{}; {}", memory(&short), memory(&long)),
    );
}
