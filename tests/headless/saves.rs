//! The save on disk, and the records in it.

use std::fs;

use host::disk::SaveFile;
use host_core::format::save::decode;
use sdk::abi::save::{Save, Write};

use crate::support::{Home, eventually};

fn open(home: &Home) -> SaveFile {
    SaveFile::at(Ok(home.path("game.save")))
}

fn record(key: &str, value: i64) -> Write {
    Write::Record(key.into(), value)
}

fn data(key: &str, len: usize) -> Write {
    Write::Data(key.into(), vec![1; len])
}

fn messages(file: &SaveFile) -> String {
    format!("{:?}", file.take_messages())
}

#[test]
fn two_hosts_merge_their_writes_and_neither_lowers_a_record() {
    let home = Home::new();
    let rising: Vec<i64> = (0..40).collect();
    let falling: Vec<i64> = (0..60).rev().collect();
    std::thread::scope(|scope| {
        for (name, values) in [("up", rising), ("down", falling)] {
            let file = open(&home);
            scope.spawn(move || {
                for value in values {
                    file.write(record("best", value));
                    file.write(data(&format!("{name} {value}"), 1));
                    let stored = eventually("a turn at the file", || file.load());
                    assert!(stored.records["best"] >= value);
                }
            });
        }
    });
    let save = decode(&home.read("game.save")).unwrap();
    assert_eq!(save.records["best"], 59);
    assert_eq!(save.data.len(), 100);
}

#[test]
fn a_host_hears_of_the_record_that_another_sets() {
    let home = Home::new();
    let waiting = open(&home);
    assert_eq!(waiting.load(), Some(Save::default()));
    open(&home).write(record("best", 7));
    let best = eventually("the news", || {
        waiting.take_changed()?.records.get("best").copied()
    });
    assert_eq!(best, 7);
}

#[test]
fn a_damaged_save_is_set_aside_and_reported() {
    let home = Home::new();
    for (number, content) in [(1, &b"scribbles"[..]), (2, b"PHsaved\n\x01\0\0\0\x09")] {
        let file = open(home.write("game.save", content));
        assert_eq!(file.load(), Some(Save::default()));
        let aside = format!("game.save.damaged-{number}");
        assert!(messages(&file).contains(&aside));
        assert_eq!(home.read(&aside), content);
    }
}

#[test]
fn a_save_from_a_newer_host_is_left_alone() {
    let home = Home::new();
    let content = b"PHsaved\n\x02\0\0\0";
    let file = open(home.write("game.save", content));
    file.write(record("best", 1));
    assert_eq!(file.load(), None);
    assert!(messages(&file).contains("newer host"));
    assert_eq!(home.read("game.save"), content);
}

#[test]
fn a_failing_disk_gives_one_warning_and_every_write_is_made_up_for_unasked() {
    let home = Home::new();
    home.write("folder", "a file in the way");
    let file = SaveFile::at(Ok(home.path("folder/game.save")));
    file.write(data("unlocked", 1));
    file.write(record("best", 7));
    assert_eq!(file.load(), None);
    for value in 0..5000 {
        file.write(record("best", value % 7));
        file.write(data("position", 1 + value as usize % 9));
    }
    assert_eq!(file.load(), None);
    assert_eq!(messages(&file).matches("goes on without saving").count(), 1);

    fs::remove_file(home.path("folder")).unwrap();
    let stored = eventually("the save", || {
        decode(&fs::read(home.path("folder/game.save")).ok()?).ok()
    });
    assert_eq!(stored.records["best"], 7);
    assert_eq!(stored.data["unlocked"], [1]);
    assert_eq!(stored.data["position"].len(), 1 + 4999 % 9);
}

#[test]
fn a_full_save_refuses_more_but_can_be_changed_and_emptied() {
    let mut save = Save::default();
    assert!(save.apply(&record("r", 1)));
    assert!(save.apply(&data("a", 65_536 - 18)));
    assert!(!save.apply(&data("b", 1)));
    assert!(!save.apply(&record("s", 1)));
    assert!(save.apply(&record("r", 2)));
    assert!(save.apply(&data("a", 0)));
    assert!(save.apply(&data("b", 1)));
}

#[test]
fn a_rewind_lowers_no_record_and_other_rules_have_their_own() {
    let config = "speed = function() return 0 end start = {0, 0} foods = {{1, 0}}";
    let script = "1 right\n1 up\nrewind 2\n1 up\nrestart\nreport
                  set keys.left=J\nset palette=palette\nrestart\nreport
                  set wrap=true\nrestart\nreport";
    let reports = Home::new().configured("snake", config, script).reports();
    let bests: Vec<_> = reports
        .iter()
        .map(|report| report["game"]["best"].clone())
        .collect();
    assert_eq!(bests, [1, 1, 0]);
}

#[test]
fn a_change_that_is_put_off_leaves_the_round_in_the_running() {
    let ran = Home::new().run(
        &["puyo"],
        "60 down\nset mode=cpu\nreport\nset pop=3\nreport",
    );
    let reports = ran.expect(0, &["from the next round"]).reports();
    assert_eq!(reports[0]["game"]["best"].as_u64(), Some(0));
    assert_eq!(reports[1]["game"]["best"].as_u64(), None);
}
