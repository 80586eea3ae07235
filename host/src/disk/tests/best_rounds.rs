//! The folder of the best rounds.

use std::fs;

use host_core::limits;
use host_core::results::{Retention, RulesId, retentions};
use sdk::abi::save::{Write, best_score_key};

use super::{Data, best, history};

#[test]
fn two_hosts_at_once_leave_the_ten_best_of_both_and_no_other_file() {
    let data = Data::new();
    let game = data.install("game.wasm", None);
    let stores = [game.open(), game.open()];
    for round in 0..40 {
        let score = (round * 7 % 40) as i64;
        game.add(&stores[round as usize % 2], best(0, round, score));
    }
    for mut store in stores {
        assert!(store.close().is_empty());
    }
    assert_eq!(game.scores(), [Vec::from_iter((30..40).rev())]);
    assert_eq!(data.names_in("game.scores").len(), 10);
}

#[test]
fn a_host_hears_of_the_rounds_of_another() {
    let data = Data::new();
    let game = data.install("game.wasm", None);
    let (one, other) = (game.open(), game.open());
    one.flush();
    game.add(&other, best(0, 1, 5));
    other.flush();
    one.flush();
    assert_eq!(one.scores.take_changed(), Some(vec![best(0, 1, 5)]));
}

#[test]
fn a_better_finish_of_a_round_takes_the_place_of_its_file() {
    let data = Data::new();
    let game = data.install("game.wasm", None);
    let store = game.open();
    for score in [3, 3, 8, 5] {
        game.add(&store, best(0, 1, score));
        store.flush();
    }
    assert_eq!(game.scores(), [[8]]);
    assert_eq!(data.names_in("game.scores").len(), 1);
}

#[test]
fn rounds_wait_while_the_disk_fails() {
    let data = Data::new();
    let game = data.install("game.wasm", None);
    fs::create_dir_all(data.path("")).unwrap();
    fs::write(data.path("game.scores"), "in the folder's way").unwrap();
    let mut store = game.open();
    game.add(&store, best(0, 1, 5));
    let told = format!("{:?}", store.close());
    assert!(told.contains("wait until the disk works again"), "{told}");
    assert_eq!(store.scores.take_changed(), Some(vec![best(0, 1, 5)]));

    fs::remove_file(data.path("game.scores")).unwrap();
    let told = format!("{:?}", store.close());
    assert!(
        told.contains("none is missing") && !told.contains("lost"),
        "{told}"
    );
    assert_eq!(game.scores(), [[5]]);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_hosts_is_left_alone() {
    let data = Data::new();
    let game = data.install("game.wasm", None);
    let mut store = game.open();
    for round in 1..=3 {
        game.add(&store, best(0, round, round as i64));
    }
    store.close();
    drop(store);
    let names = data.names_in("game.scores");
    for (name, offset) in [(&names[0], 30), (&names[1], 9)] {
        let path = data.path(&format!("game.scores/{name}"));
        let mut file = fs::read(&path).unwrap();
        file[offset] ^= 1;
        fs::write(path, file).unwrap();
    }
    assert_eq!(game.scores(), [[3]]);
    let told = format!("{:?}", game.open().close());
    assert!(told.contains("set aside"), "{told}");
    let aside = format!("{}.damaged-1", names[0]);
    assert_eq!(
        data.names_in("game.scores"),
        [&*aside, &names[1], &names[2]]
    );
}

#[test]
fn past_the_limit_the_least_used_table_goes() {
    let data = Data::new();
    let game = data.install("game.wasm", None);
    let mut store = game.open();
    game.add(&store, best(1, 0, 1));
    for rules in 0..limits::SCORE_TABLES as u64 {
        game.add(&store, best(rules, 1 + rules, 1));
    }
    assert!(store.close().is_empty());
    game.add(&store, best(500, 500, 1));
    let told = format!("{:?}", store.close());
    assert!(told.contains("this table has gone: Rules 2\""), "{told}");
    assert_eq!(game.scores().len(), limits::SCORE_TABLES);
}

#[test]
fn however_large_the_standard_table_and_the_newest_stay() {
    let all = [best(0, 1, 1), best(1, 2, 1), best(2, 3, 1)];
    let retentions = retentions(&all, |_| limits::SCORES_BYTES, RulesId(1));
    assert_eq!(
        retentions,
        [Retention::Held, Retention::Held, Retention::LostWithTable]
    );
}

#[test]
fn a_table_shows_the_saves_record_if_no_round_has_it() {
    let data = Data::new();
    let game = data.install("game.wasm", None);
    let store = game.open();
    for (rules, record) in [(0, 90), (1, 5), (2, 70), (3, 40), (4, 40), (5, 70)] {
        store
            .save
            .write(Write::Record(best_score_key(rules), record));
    }
    game.add(&store, best(1, 1, 5));
    let mut edited = best(2, 0, 5);
    edited.description = "Rules 1".into();
    game.add(&store, edited);
    store.flush();
    let tables = history::tables_on(&game.shelf, &game.owner);
    assert_eq!(
        Vec::from_iter(tables.iter().map(|table| (&*table.rules, table.record))),
        [
            ("Standard rules", Some(90)),
            ("Rules 1", None),
            ("Rules 1 (2)", Some(70)),
            ("Other rules", Some(40))
        ]
    );
}

#[test]
fn a_record_of_zero_makes_no_table() {
    let data = Data::new();
    let game = data.install("game.wasm", None);
    let store = game.open();
    for rules in [0, 1] {
        store.save.write(Write::Record(best_score_key(rules), 0));
    }
    store.flush();
    assert_eq!(history::tables_on(&game.shelf, &game.owner), []);
}

#[test]
fn rounds_that_may_be_a_namesakes_displace_none() {
    let data = Data::new();
    let original = data.install("one/game.wasm", None);
    let copy = data.install("two/game.wasm", None);
    for (game, rounds) in [(&original, 100..110), (&copy, 0..10)] {
        let store = game.open();
        for round in rounds {
            game.add(&store, best(0, round, round as i64));
        }
        store.flush();
    }
    assert_eq!(data.names_in("game.scores").len(), 20);
}
