//! A game's kept rounds and best rounds, for lists. Nothing in here plays a round or writes a file.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use host_core::declaration::{Kind, Setting, Value};
use host_core::format::replay::{Owner, Replay};
use host_core::guest::{ConfigNumber, Program};
use host_core::results::{self, RoundSummary, RulesId, ScoreTable};
use host_core::round::Journal;
use host_core::text::one_line;
use sdk::abi::save::{Save, best_score_key};

use super::scores::{BestFile, Listing};
use super::{KeptRounds, Shelf, inheritance, read_replay};
use crate::clock;
use crate::game::Game;

const LONGEST_DESCRIPTION: usize = 300;
/// A save knows its records' rules only by their fingerprint.
const UNKNOWN_RULES: &str = "Other rules";

/// In the order of `--resume=N`.
pub fn kept_rounds(game: &Game, program: &Program) -> Vec<RoundSummary> {
    let kept = KeptRounds::of(&Shelf::of(game, program)).list(Some(&game.as_owner(program)));
    let mut settings = program.declaration().settings.iter();
    let mode = settings.find(|setting| setting.mode && setting.kind == Kind::Choice);
    kept.iter()
        .map(|file| summarise(&file.path, mode))
        .collect()
}

/// For a game that does not load. Its id is unknown, and its rounds cannot be told from those of a
/// namesake.
pub fn kept_rounds_by_name(game: &Game) -> Vec<RoundSummary> {
    let kept = KeptRounds::of(&Shelf::by_name(&game.name)).list(None);
    kept.iter()
        .map(|file| summarise(&file.path, None))
        .collect()
}

/// A round from before there were notes has its file's date, and no score.
fn summarise(path: &Path, mode: Option<&Setting>) -> RoundSummary {
    let written = path.metadata().and_then(|metadata| metadata.modified());
    let written = written.ok().map(clock::date_of);
    let file = path.to_string_lossy().into_owned();
    let Ok(replay) = read_replay(path) else {
        return RoundSummary {
            file,
            date: written.and_then(clock::local_time),
            is_unreadable: true,
            ..RoundSummary::default()
        };
    };
    let journal = &replay.rounds[0].journal;
    let notes = &journal.notes;
    RoundSummary {
        file,
        date: notes.date.or(written).and_then(clock::local_time),
        // The journal goes on while the results card shows.
        length: journal.over.unwrap_or(journal.last_tick()),
        score: notes.score,
        is_over: journal.over.is_some(),
        mode: mode.and_then(|setting| choice_in(journal, setting)),
        mods: match notes.id {
            Some(_) => notes.mods.clone(),
            None => mods_in_setup(&replay),
        },
        was_rewound: notes.was_rewound,
        was_slowed: notes.was_slowed,
        is_unreadable: false,
    }
}

/// `None` if it was changed during the round, since only the game knows whether it put that off.
fn choice_in(journal: &Journal, setting: &Setting) -> Option<String> {
    let value_in = |number| {
        let given = journal.config(number).overrides().remove(&setting.name);
        given.or_else(|| setting.default.clone())
    };
    let first = value_in(ConfigNumber::default())?;
    let latest = value_in(journal.latest_config())?;
    match &first {
        Value::Text(choice) if first == latest => Some(setting.choice_label(choice)),
        _ => None,
    }
}

fn mods_in_setup(replay: &Replay) -> Vec<String> {
    let mut names = Vec::new();
    for stored in replay.setup.iter().flat_map(|setup| &setup.presets) {
        let path = Path::new(stored);
        match path.file_stem().filter(|_| path.is_absolute()) {
            Some(stem) => names.push(stem.to_string_lossy().into()),
            None => names.push(stored.clone()),
        }
    }
    names
}

/// The standard rules come first, and then the tables that have gained a round most lately.
pub fn score_tables(game: &Game, program: &Program) -> Vec<ScoreTable> {
    tables_on(&Shelf::of(game, program), &game.as_owner(program))
}

pub(super) fn tables_on(shelf: &Shelf, game: &Owner) -> Vec<ScoreTable> {
    let listing = Listing::of(shelf, game);
    let mut save = inheritance::peek_at_save(shelf, game);
    save.records.retain(|_, score| *score != 0);

    let mut ranked = results::tables(&listing.files);
    if save
        .records
        .contains_key(&best_score_key(RulesId::STANDARD.0))
    {
        ranked.entry(RulesId::STANDARD).or_default();
    }
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort_by_key(|(rules, files)| {
        let latest = files.iter().map(|file| file.best.date).max();
        std::cmp::Reverse((*rules == RulesId::STANDARD, latest))
    });

    let mut tables = Vec::new();
    for (rules, files) in &ranked {
        tables.push(table_of(*rules, files, &save));
    }
    let listed = Vec::from_iter(ranked.iter().map(|(rules, _)| *rules));
    for record in other_records(&save, &listed) {
        tables.push(ScoreTable {
            rules: UNKNOWN_RULES.into(),
            entries: Vec::new(),
            record: Some(record),
        });
    }
    number_namesakes(&mut tables);
    tables
}

/// The save's records for rules that have no table, the highest first. One record may stand under
/// several keys, so each score is given once.
fn other_records(save: &Save, listed: &[RulesId]) -> Vec<i64> {
    let mut scores = BTreeSet::new();
    for (key, &score) in &save.records {
        let digits = key.rsplit('-').next().unwrap_or_default();
        if u64::from_str_radix(digits, 16).is_ok_and(|rules| best_score_key(rules) == *key) {
            scores.insert(score);
        }
    }
    for rules in listed {
        if let Some(score) = save.records.get(&best_score_key(rules.0)) {
            scores.remove(score);
        }
    }
    scores.into_iter().rev().collect()
}

/// Two versions of a mod or a function read the same.
fn number_namesakes(tables: &mut [ScoreTable]) {
    let mut counts = HashMap::new();
    for table in tables {
        let count = counts.entry(table.rules.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            table.rules += &format!(" ({count})");
        }
    }
}

fn table_of(rules: RulesId, files: &[&BestFile], save: &Save) -> ScoreTable {
    // The latest build has the latest labels.
    let latest = files.iter().max_by_key(|file| file.best.date);
    let description = latest.map_or(RulesId::STANDARD_NAME, |file| &file.best.description);
    let top_score = files.first().map(|file| file.best.score);
    let record = save.records.get(&best_score_key(rules.0)).copied();
    ScoreTable {
        rules: one_line(description, LONGEST_DESCRIPTION),
        entries: files.iter().map(|file| entry_of(file)).collect(),
        record: record.filter(|&record| top_score.is_none_or(|top| record > top)),
    }
}

fn entry_of(file: &BestFile) -> RoundSummary {
    let best = &file.best;
    RoundSummary {
        file: file.path.to_string_lossy().into(),
        date: clock::local_time(best.date),
        length: best.length,
        score: Some(best.score),
        is_over: true,
        // Its table tells the rules.
        mode: None,
        mods: best.mods.clone(),
        was_rewound: best.was_rewound,
        was_slowed: best.was_slowed,
        is_unreadable: false,
    }
}
