//! Seeded mutation of each reader's input. `FUZZ_SECONDS=180` makes each run that long, from fresh seeds.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use host::round::Round;
use host::script::Parser;
use host::storage::replay::Replay;
use host_core::config;
use host_core::declaration::Declaration;
use host_core::guest::{Program, Settings};
use host_core::text::Lines;
use sdk::Rng;

use crate::support::Home;
use crate::support::module::Module;

const WORDS: [&str; 28] = [
    "\"",
    "'",
    "\\",
    "#",
    "//",
    "--",
    "[[",
    "]]",
    "{",
    "}",
    "(",
    ")",
    ",",
    ":",
    "=",
    ".",
    "\n",
    " ",
    "é",
    "\u{A0}",
    "“",
    "-",
    "null",
    "1e308",
    "4294967296",
    " function ",
    " end ",
    " local ",
];

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.range(1..5) {
        let at = rng.range(0..=bytes.len() as i32) as usize;
        let end = (at + rng.range(0..12) as usize).min(bytes.len());
        let from = rng.range(0..=bytes.len() as i32) as usize;
        let new = match rng.range(0..6) {
            0 => Vec::new(),
            1 => vec![rng.range(0..16) as u8; (end - at).min(1)],
            2 => vec![rng.bits() as u8],
            3 => vec![0xFF; rng.range(1..10) as usize],
            4 => bytes[from..]
                .iter()
                .take(rng.range(1..40) as usize)
                .copied()
                .collect(),
            _ => rng.choose(&WORDS).unwrap().as_bytes().into(),
        };
        bytes.splice(
            at..if rng.range(0..3) == 0 {
                end
            } else {
                (at + rng.range(0..2) as usize).min(end)
            },
            new,
        );
    }
}

/// `read` says whether it accepted the input. It must accept some and refuse some, and never panic.
fn fuzz(sample: &[u8], rounds: u32, read: impl Fn(&[u8]) -> bool) {
    let long = std::env::var("FUZZ_SECONDS")
        .ok()
        .map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let seed = long.map_or(0, |_| SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs());
    let (mut rng, mut corpus, start, mut counts) = (
        Rng::new(seed),
        vec![sample.to_vec()],
        Instant::now(),
        [0u64; 2],
    );
    assert!(read(sample));
    while long.map_or(counts[0] + counts[1] < rounds.into(), |long| {
        start.elapsed() < long
    }) {
        let mut input = rng.choose(&corpus).unwrap().clone();
        mutate(&mut input, &mut rng);
        let accepted = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&input)));
        let accepted =
            accepted.unwrap_or_else(|_| panic!("seed {seed}: b\"{}\"", input.escape_ascii()));
        counts[usize::from(accepted)] += 1;
        if accepted && input.len() < 2 * sample.len() {
            corpus.truncate(if corpus.len() > 200 { 1 } else { 201 });
            corpus.push(input);
        }
    }
    println!("refused and accepted: {counts:?}");
    assert!(counts[0] > 0 && counts[1] > 0);
}

fn program() -> Arc<Program> {
    host::game::Game::in_memory(
        "fuzz",
        Module::updating("(drop (call $rule (i32.const 1) (i32.const 0)))").wasm(),
    )
    .compile()
    .unwrap()
}

#[test]
fn the_replay_reader_takes_any_records_even_with_good_checksums() {
    let (home, program) = (Home::new(), program());
    let script = "130 go\npointer 5 -9\nset r=function() return 2 end\n130\nrewind 70\nload a.wasm\n9 go\nrestart\nset n=3\n130 go";
    home.write("a.wasm", program.bytes())
        .run(&["a.wasm", "--record", "r"], script)
        .expect(0, &[]);
    let (file, mut records, mut at) = (home.read("r"), Vec::new(), 12);
    while let Some(len) = file[at..]
        .first_chunk()
        .map(|len| u32::from_le_bytes(*len) as usize)
    {
        records.extend(&file[at + 12..][..len]);
        at += 12 + len;
    }
    // The modules are blanked, so that the mutations land in the journal.
    while let Some(at) = records
        .windows(program.bytes().len())
        .position(|bytes| *bytes == **program.bytes())
    {
        records.splice(at - 2..at + program.bytes().len(), [0]);
    }
    fuzz(&records, 20_000, |records| {
        let head = [
            records.len() as u32,
            !(records.len() as u32),
            crc32fast::hash(records),
        ]
        .map(u32::to_le_bytes);
        let Ok(replay) = Replay::parse(&[&file[..12], head.as_flattened(), records].concat())
        else {
            return false;
        };
        for recorded in replay.rounds {
            let mut round = Round::start(program.clone(), recorded.journal, None).unwrap();
            [400, 30]
                .into_iter()
                .try_for_each(|tick| round.seek(tick))
                .and_then(|()| round.step(&Default::default()))
                .unwrap();
        }
        true
    });
}

#[test]
fn the_script_reader_takes_any_bytes() {
    let parser = Parser::new(program().declaration());
    let sample = "4 go # x\npointer 3 -4\nset n = '#' # y\nrewind 60\nload \"a b.wasm\"\nrestart\nshot é.png\nreport";
    fuzz(sample.as_bytes(), 50_000, |bytes| {
        Lines::new(bytes, 100)
            .map(|line| line.is_ok_and(|line| parser.parse(&line).is_ok()))
            .min()
            .unwrap_or(true)
    });
}

#[test]
fn the_declaration_reader_takes_any_bytes() {
    let sample = r##"{"pointer":true,"actions":[{"name":"go","doc":"Go.","keys":[["A"],["B"]]}],"settings":[
        {"name":"a","type":"choice","choices":["x","y"],"default":"y"},{"name":"b","type":"color","lists":2,"default":[["#102030"]]},
        {"name":"c","type":"number","min":-1,"max":2.5,"arguments":["n"],"varies":true,"example":"n"},{"name":"d","type":"text","default":"t"}]}"##;
    fuzz(sample.as_bytes(), 30_000, |bytes| {
        let Ok(declaration) = Declaration::parse(bytes) else {
            return false;
        };
        assert!(
            config::template("x", &declaration, &[])
                .lines()
                .all(|line| line.is_empty() || line.starts_with("--"))
        );
        Settings::new(&declaration.into(), &Default::default(), |_| {
            Default::default()
        });
        true
    });
}

#[test]
fn the_config_reader_takes_any_bytes() {
    let program = program();
    let sample = "local t <const> = { [1] = 'a\\z ', x = [[b]] } --[[ c ]] n = #t + 0x1p1\nfor i = 1, 2 do if i then goto e elseif n then break end ::e:: end\n\
                  function r(x) return t.x:len() // 1 end keys.go = { \"A\" } return { host = { keys = { pause = 'B' } } }";
    fuzz(sample.as_bytes(), 3000, |bytes| {
        let mut file = config::File::built_in("fuzz".into(), "");
        file.update(Ok(bytes.into()));
        let loaded = crate::support::load_config(&*program, file);
        assert!(!config::render(&loaded.diagnostics).contains("Lua failed"));
        loaded
            .config
            .inspect(|config| _ = config.rules.ask("r", &[1.0], true))
            .is_some()
    });
}
