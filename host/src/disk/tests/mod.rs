//! Games' stores, in a data folder of the test's own.

mod best_rounds;
mod ids;

use std::fs;
use std::path::PathBuf;

use host_core::format::replay::{Owner, Writer};
use host_core::results::{BestRound, Date, RoundId, RulesId};
use host_core::round::Tick;
use tempfile::TempDir;

use super::store::Store;
use super::{KeptRounds, Shelf, history};
use crate::game::Game;

struct Data(TempDir);

/// One build of a game, in one place.
struct Build {
    shelf: Shelf,
    owner: Owner,
}

/// A module that declares this id, and does nothing.
fn module(id: Option<&str>) -> Vec<u8> {
    let declaration = id.map_or("{}".into(), |id| format!(r#"{{"id": "{id}"}}"#));
    let text = format!(
        r#"(module
        (import "pixelhost" "reply" (func $reply (param i32 i32)))
        (memory (export "memory") 1)
        (data (i32.const 0) {declaration:?})
        (func (export "ph_version") (result i32) (i32.const 1))
        (func (export "ph_declare") (call $reply (i32.const 0) (i32.const {length})))
        (func (export "ph_start") (param i64))
        (func (export "ph_event") (param i32 i32 i32))
        (func (export "ph_update") (result i32) (i32.const 0))
        (func (export "ph_draw")))"#,
        length = declaration.len()
    );
    wat::parse_str(text).unwrap()
}

impl Data {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("data").join(name)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().flatten();
        let mut names = Vec::from_iter(entries.flat_map(|entry| entry.file_name().into_string()));
        names.sort();
        names
    }

    /// Writes the game's file.
    fn install(&self, file: &str, id: Option<&str>) -> Build {
        self.install_module(file, &module(id))
    }

    fn install_module(&self, file: &str, module: &[u8]) -> Build {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, module).unwrap();
        self.build_of(&Game::open(&path).unwrap())
    }

    fn uninstall(&self, file: &str) {
        fs::remove_file(self.0.path().join(file)).unwrap();
    }

    fn build_of(&self, game: &Game) -> Build {
        let program = game.compile().unwrap();
        Build {
            shelf: Shelf::of(game, &program).in_folder(self.path("")),
            owner: game.as_owner(&program),
        }
    }
}

/// The round with this number was played that many minutes into 1970.
fn best(rules: u64, round: u64, score: i64) -> BestRound {
    BestRound {
        rules: RulesId(rules),
        description: format!("Rules {rules}"),
        round: RoundId(round),
        score,
        date: Date(round as i64 * 60_000),
        length: Tick(60),
        mods: Vec::new(),
        was_rewound: false,
        was_slowed: false,
    }
}

impl Build {
    fn open(&self) -> Store {
        Store::open(&self.shelf, self.owner.clone())
    }

    /// Lists read no more of a replay than this start.
    fn add(&self, store: &Store, best: BestRound) {
        let start = Writer::for_best(&self.owner, &best).take_bytes().unwrap();
        store.scores.add(best, start);
    }

    fn keep_a_round(&self) {
        let start = Writer::owned_by(&self.owner).take_bytes().unwrap();
        KeptRounds::of(&self.shelf).add(&start).unwrap();
    }

    fn kept_rounds(&self) -> usize {
        KeptRounds::of(&self.shelf).list(Some(&self.owner)).len()
    }

    /// Of each table.
    fn scores(&self) -> Vec<Vec<i64>> {
        let mut scores = Vec::new();
        for table in history::tables_on(&self.shelf, &self.owner) {
            scores.push(table.entries.iter().flat_map(|entry| entry.score).collect());
        }
        scores
    }
}
