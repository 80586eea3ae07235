//! The games that were last played from a path. `docs/formats.md` describes the file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use host_core::limits;
use serde_json::{Value, json};

use crate::disk::{files, folders};

const VERSION: u64 = 1;

pub struct Recent {
    file: PathBuf,
}

impl Recent {
    pub fn of_user() -> Result<Self> {
        let file = folders::data()?.join("recent.json");
        Ok(Self { file })
    }

    /// A file that is missing or damaged holds nothing.
    fn read(&self) -> Value {
        let bytes = files::read(&self.file, limits::RECENT_FILE_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// Full paths, the latest first. A game that has gone is left out.
    pub fn games(&self) -> Vec<PathBuf> {
        let stored = self.read();
        let mut games = paths_in(&stored);
        games.retain(|game| Path::new(game).is_file());
        games.into_iter().map(PathBuf::from).collect()
    }

    pub fn add(&self, game: &str) -> Result<()> {
        let stored = self.read();
        ensure!(
            stored["version"].as_u64() <= Some(VERSION),
            "a later Pixelhost has written the list"
        );
        let mut games = paths_in(&stored);
        if games.first() == Some(&game) {
            return Ok(());
        }
        games.retain(|other| *other != game && Path::new(other).is_file());
        games.insert(0, game);
        games.truncate(limits::RECENT_GAMES);
        fs::create_dir_all(files::parent(&self.file))?;
        let json = json!({ "version": VERSION, "games": games });
        files::write(&self.file, format!("{json:#}\n").as_bytes())
    }
}

fn paths_in(stored: &Value) -> Vec<&str> {
    if stored["version"] != VERSION {
        return Vec::new();
    }
    let listed = stored["games"].as_array().into_iter().flatten();
    let paths = listed.filter_map(Value::as_str);
    let full_paths = paths.filter(|path| Path::new(path).is_absolute());
    full_paths.take(limits::RECENT_GAMES).collect()
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn recent_in(folder: &TempDir) -> Recent {
        let file = folder.path().join("data/recent.json");
        Recent { file }
    }

    fn play(folder: &TempDir, name: &str) -> PathBuf {
        let game = folder.path().join(name);
        fs::write(&game, "").unwrap();
        recent_in(folder).add(game.to_str().unwrap()).unwrap();
        game
    }

    #[test]
    fn the_latest_come_first_each_once_and_those_that_have_gone_not_at_all() {
        let folder = TempDir::new().unwrap();
        let [_, b, c, a] = ["a", "b", "c", "a"].map(|name| play(&folder, name));
        fs::remove_file(c).unwrap();
        assert_eq!(recent_in(&folder).games(), [a, b]);
        for number in 0..2 * limits::RECENT_GAMES {
            play(&folder, &number.to_string());
        }
        assert_eq!(recent_in(&folder).games().len(), limits::RECENT_GAMES);
    }

    #[test]
    fn a_damaged_list_is_begun_anew_and_a_later_version_is_left_alone() {
        let folder = TempDir::new().unwrap();
        let recent = recent_in(&folder);
        play(&folder, "a");
        for damaged in ["", "[1", "7", r#"{"version": 1, "games": [3, "puyo"]}"#] {
            fs::write(&recent.file, damaged).unwrap();
            let game = play(&folder, "b");
            assert_eq!(recent.games(), [game]);
        }
        let later = r#"{"version": 2}"#;
        fs::write(&recent.file, later).unwrap();
        assert!(recent.add("/c.wasm").is_err());
        assert_eq!(fs::read_to_string(&recent.file).unwrap(), later);
    }

    #[test]
    fn the_first_version_is_still_read() {
        let stored = include_str!("../../../tests/fixtures/recent/v1.json");
        let stored = serde_json::from_str(stored).unwrap();
        if cfg!(unix) {
            let games = ["/home/ann/pong/pong.wasm", "/home/ann/Spiele/größer.wasm"];
            assert_eq!(paths_in(&stored), games);
        }
    }
}
