use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::sync::mpsc::Receiver;
use std::thread::sleep;
use std::time::{Duration, Instant};

use host::watch::{Change, watch};

use crate::support::Home;

const NAME: &str = "my rules/gäme.lua";

fn next(changes: &Receiver<Change>) -> Result<String, ErrorKind> {
    let (_, content) = changes
        .recv_timeout(Duration::from_secs(10))
        .expect("a change");
    content
        .map(|bytes| String::from_utf8(bytes).unwrap())
        .map_err(|why| why.kind())
}

fn watching(home: &Home) -> Receiver<Change> {
    let changes = watch(vec![(home.path(NAME), 1000)]);
    _ = next(&changes);
    changes
}

/// Each save must arrive whole, and be the only thing that arrives. The median shows that events
/// brought them, not the look that is taken twice a second.
#[track_caller]
fn assert_saves_arrive(home: &Home, save: impl Fn(&str)) {
    let changes = watching(home);
    let delay = |number| {
        let text = format!("save number {number}");
        save(&text);
        let saved = Instant::now();
        assert_eq!(next(&changes), Ok(text));
        saved.elapsed()
    };
    let mut delays: Vec<Duration> = (0..9).map(delay).collect();
    delays.sort();
    assert!(delays[4] < Duration::from_millis(80), "{delays:?}");
}

#[test]
fn saves_in_place_arrive() {
    let home = Home::new();
    assert_saves_arrive(home.write(NAME, "first"), |text| _ = home.write(NAME, text));
}

#[test]
fn saves_by_rename_arrive() {
    let home = Home::new();
    assert_saves_arrive(home.write(NAME, "first"), |text| {
        fs::rename(home.write("draft", text).path("draft"), home.path(NAME)).unwrap()
    });
}

#[test]
fn a_briefly_missing_or_empty_file_is_not_seen() {
    let home = Home::new();
    assert_saves_arrive(home.write(NAME, "first"), |text| {
        fs::remove_file(home.path(NAME)).unwrap();
        sleep(Duration::from_millis(120));
        home.write(NAME, "");
        sleep(Duration::from_millis(120));
        home.write(NAME, text);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_half_written_file_is_not_seen() {
    let home = Home::new();
    assert_saves_arrive(home.write(NAME, "first"), |text| {
        let mut file = File::create(home.path(NAME)).unwrap();
        file.write_all(&text.as_bytes()[..5]).unwrap();
        sleep(Duration::from_millis(200));
        file.write_all(&text.as_bytes()[5..]).unwrap();
    });
}

#[cfg(unix)]
#[test]
fn saves_through_a_symlink_arrive_even_when_it_is_pointed_elsewhere() {
    let home = Home::new();
    home.write("my rules/other", "");
    assert_saves_arrive(&home, |text| {
        let target = format!("dotfiles {}/real.lua", text.ends_with(['3', '4', '5']));
        fs::rename(
            home.write(&format!("{target}.new"), text)
                .path(&format!("{target}.new")),
            home.path(&target),
        )
        .unwrap();
        if fs::read_link(home.path(NAME)).ok() != Some(home.path(&target)) {
            _ = fs::remove_file(home.path(NAME));
            std::os::unix::fs::symlink(home.path(&target), home.path(NAME)).unwrap();
        }
    });
}

#[test]
fn saves_in_a_replaced_folder_arrive() {
    let home = Home::new();
    assert_saves_arrive(home.write(NAME, "first"), |text| {
        if text.ends_with(['1', '4', '7']) {
            fs::rename(home.path("my rules"), home.path(text)).unwrap();
        }
        home.write(NAME, text);
    });
}

#[test]
fn a_file_may_appear_after_launch_and_go_away_for_good() {
    let home = Home::new();
    let changes = watching(&home);
    home.write(NAME, "here");
    assert_eq!(next(&changes), Ok("here".into()));
    home.write(NAME, "here");
    fs::remove_file(home.path(NAME)).unwrap();
    assert_eq!(next(&changes), Err(ErrorKind::NotFound));
}
