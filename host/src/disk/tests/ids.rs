//! What a game's id keeps apart, and what it keeps together.

use std::path::Path;

use sdk::abi::save::Write;

use super::{Build, Data, best, module};
use crate::embedded::GAMES;
use crate::game::Game;

impl Build {
    /// Leaves a record, a kept round and a best round.
    fn play(&self, score: i64) {
        let mut store = self.open();
        store.save.write(Write::Record("best".into(), score));
        self.keep_a_round();
        self.add(&store, best(0, score as u64, score));
        assert!(store.close().is_empty());
    }

    fn set_level(&self, level: &str) {
        let store = self.open();
        store.save.write(Write::Data("level".into(), level.into()));
        store.flush();
    }

    fn level(&self) -> String {
        let level = self.open().load_save().data.remove("level");
        String::from_utf8(level.unwrap_or_default()).unwrap()
    }

    fn record(&self) -> Option<i64> {
        self.open().load_save().records.remove("best")
    }

    /// Its record, how many rounds are kept, and its best scores.
    fn history(&self) -> (Option<i64>, usize, Vec<i64>) {
        (self.record(), self.kept_rounds(), self.scores().concat())
    }
}

fn embedded(data: &Data, name: &str) -> Build {
    data.build_of(&Game::open(Path::new(name)).unwrap())
}

#[test]
fn games_of_one_name_with_different_ids_share_nothing() {
    let data = Data::new();
    let one = data.install("one/game.wasm", Some("one"));
    let two = data.install("two/game.wasm", Some("two"));
    one.play(9);
    assert_eq!(two.history(), (None, 0, vec![]));
    two.play(4);
    assert_eq!(one.history(), (Some(9), 1, vec![9]));
    assert_eq!(two.history(), (Some(4), 1, vec![4]));
}

#[test]
fn all_from_before_the_id_is_found_even_after_a_renaming() {
    let data = Data::new();
    let old = data.install("game.wasm", None);
    old.play(9);
    old.set_level("3");
    let new = data.install("game.wasm", Some("id"));
    assert_eq!(new.history(), (Some(9), 1, vec![9]));
    new.play(4);

    data.uninstall("game.wasm");
    let renamed = data.install("other.wasm", Some("id"));
    assert_eq!(renamed.history(), (Some(9), 2, vec![9, 4]));
    assert_eq!(renamed.level(), "3");
}

#[test]
fn a_build_without_the_id_goes_on_with_its_own_and_hands_only_its_records_on() {
    let data = Data::new();
    let old = data.install("game.wasm", None);
    old.play(2);
    old.set_level("3");
    let new = data.install("game.wasm", Some("id"));
    new.play(4);
    new.set_level("");

    assert_eq!(old.history(), (Some(2), 1, vec![2]));
    assert_eq!(old.level(), "3");
    old.play(7);
    assert_eq!(new.history(), (Some(7), 3, vec![7, 4, 2]));
    assert_eq!(new.level(), "");
}

#[test]
fn a_game_that_takes_the_name_of_another_gets_nothing_of_it() {
    let data = Data::new();
    data.install("one/game.wasm", None).play(9);
    data.install("two/mine.wasm", Some("id")).play(4);
    let renamed = data.install("two/game.wasm", Some("id"));
    assert_eq!(renamed.history(), (Some(4), 1, vec![4]));
}

#[test]
fn the_embedded_games_stay_under_their_names_which_a_namesake_does_not_inherit() {
    let data = Data::new();
    for game in &GAMES {
        let name = game.name;
        embedded(&data, name).play(9);
        assert!(data.path(&format!("{name}.save")).exists());
        let namesake = data.install(&format!("{name}.wasm"), Some("mine"));
        assert_eq!(namesake.history(), (None, 0, vec![]));
        let id = format!("pixelhost.{name}");
        let rebuilt = data.install(&format!("{name}.wasm"), Some(&id));
        assert_eq!(rebuilt.history(), (Some(9), 1, vec![9]));
        assert_eq!(
            data.install("fork.wasm", Some(&id)).history(),
            (None, 0, vec![])
        );
        let renamed = data.install_module("renamed.wasm", game.module);
        assert_eq!(renamed.history(), (Some(9), 1, vec![9]));
    }
}

#[test]
fn a_module_out_of_a_replay_gets_nothing_by_declaring_an_id() {
    let data = Data::new();
    data.install("game.wasm", Some("id")).play(9);
    embedded(&data, "snake").play(9);
    for id in ["id", "pixelhost.snake"] {
        let foreign = data.build_of(&Game::in_memory("replay a", module(Some(id))));
        assert_eq!(foreign.history(), (None, 0, vec![]));
        assert_eq!(foreign.shelf.with_id(Some(id.into())), foreign.shelf);
    }
}

#[test]
fn a_new_game_inherits_nothing_from_a_namesake_that_plainly_is_another() {
    let data = Data::new();
    let with_actions = include_bytes!("../../../../tests/fixtures/v1/snake.wasm");
    data.install_module("one/game.wasm", with_actions).play(9);
    assert_eq!(
        data.install("two/game.wasm", Some("id")).history(),
        (None, 0, vec![])
    );
}

#[test]
fn a_second_file_with_one_id_is_told_of() {
    let data = Data::new();
    data.install("one.wasm", Some("id")).play(9);
    let second = data.install("two.wasm", Some("id"));
    let told = format!("{:?}", second.open().close());
    assert!(
        told.contains("the same id as") && told.contains("one.wasm"),
        "{told}"
    );
    data.uninstall("one.wasm");
    assert!(second.open().close().is_empty());
}
