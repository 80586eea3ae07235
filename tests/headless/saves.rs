use host::storage::save_file::{SaveFile, decode};
use sdk::abi::save::{Save, Write};

use crate::support::Home;

fn open(home: &Home) -> SaveFile {
    SaveFile::at(Ok(home.path("game.save")))
}

fn record(key: &str, value: i64) -> Write {
    Write::Record(key.into(), value)
}

fn warnings(file: &SaveFile) -> String {
    format!("{:?}", file.messages.try_iter().collect::<Vec<_>>())
}

#[test]
fn two_hosts_merge_their_writes_and_neither_lowers_a_record() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for (name, values) in [
            ("up", (0..40).collect::<Vec<_>>()),
            ("down", (0..60).rev().collect()),
        ] {
            let file = open(&home);
            scope.spawn(move || {
                for value in values {
                    file.write(record("best", value));
                    file.write(Write::Data(format!("{name} {value}"), vec![1]));
                    assert!(file.load().unwrap().records["best"] >= value);
                }
            });
        }
    });
    let save = decode(&home.read("game.save")).unwrap();
    assert_eq!((save.records["best"], save.data.len()), (59, 100));
}

#[test]
fn a_damaged_save_is_set_aside_and_reported() {
    let home = Home::new();
    for (number, content) in [(1, &b"scribbles"[..]), (2, b"PHsaved\n\x01\0\0\0\x09")] {
        let file = open(home.write("game.save", content));
        assert_eq!(file.load(), Some(Save::default()));
        assert!(warnings(&file).contains(&format!("game.save.damaged-{number}")));
        assert_eq!(home.read(&format!("game.save.damaged-{number}")), content);
    }
}

#[test]
fn a_save_from_a_newer_host_is_left_alone() {
    let (home, content) = (Home::new(), b"PHsaved\n\x02\0\0\0");
    let file = open(home.write("game.save", content));
    file.write(record("best", 1));
    assert_eq!(file.load(), None);
    assert!(warnings(&file).contains("newer host"));
    assert_eq!(home.read("game.save"), content);
}

#[test]
fn a_failing_disk_gives_one_notice_and_the_write_is_made_up_for() {
    let home = Home::new();
    let file = SaveFile::at(Ok(home
        .write("folder", "a file in the way")
        .path("folder/game.save")));
    for value in [7, 3] {
        file.write(record("best", value));
        assert_eq!(file.load(), None);
    }
    assert_eq!(warnings(&file).matches("goes on without saving").count(), 1);
    std::fs::remove_file(home.path("folder")).unwrap();
    assert_eq!(file.load().unwrap().records["best"], 7);
}

#[test]
fn a_full_save_refuses_more_but_can_be_changed_and_emptied() {
    let (mut save, data) = (Save::default(), |key: &str, len| {
        Write::Data(key.into(), vec![1; len])
    });
    assert!(save.apply(&record("r", 1)) && save.apply(&data("a", 65_536 - 18)));
    assert!(!save.apply(&data("b", 1)) && !save.apply(&record("s", 1)));
    assert!(save.apply(&record("r", 2)) && save.apply(&data("a", 0)) && save.apply(&data("b", 1)));
}

#[test]
fn a_rewind_lowers_no_record_and_other_rules_have_their_own() {
    let home = Home::new();
    let config = "speed = function() return 0 end start = {0, 0} foods = {{1, 0}}";
    let script = "1 right\n1 up\nrewind 2\n1 up\nrestart\nreport\nset keys.left=J\nset palette=palette\nrestart\nreport\nset wrap=true\nrestart\nreport";
    let bests: Vec<_> = home
        .configured("snake", config, script)
        .reports()
        .iter()
        .map(|report| report["game"]["best"].clone())
        .collect();
    assert_eq!(bests, [1, 1, 0]);
}

#[test]
fn a_change_that_is_put_off_leaves_the_round_in_the_running() {
    let reports = Home::new()
        .run(
            &["puyo"],
            "60 down\nset mode=cpu\nreport\nset pop=3\nreport",
        )
        .expect(0, &["from the next round"])
        .reports();
    assert_eq!(
        (
            reports[0]["game"]["best"].as_u64(),
            reports[1]["game"]["best"].as_u64()
        ),
        (Some(0), None)
    );
}
