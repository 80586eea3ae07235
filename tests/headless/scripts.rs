//! The scripts of `host run`.

use std::cmp::Ordering;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{HOST, Home};

#[test]
fn a_bad_script_line_is_named_with_its_number() {
    for (line, message) in [
        ("1 lefft", "did you mean `left`?"),
        ("left", "as in `1 left`"),
        ("-3", "not a whole number of ticks"),
        ("99999999999999999999", "limit of 100000000"),
        ("reprot", "did you mean `report`?"),
        ("report 3", "nothing may follow"),
        ("pointer 1", "takes X and Y"),
        ("shot", "needs the name of a file"),
        ("set width=2", "from 4 to 128"),
        ("load nothing.wasm", "cannot read the game"),
    ] {
        let script = format!("# a comment\n\n{line}\n");
        Home::new()
            .run(&["snake"], &script)
            .expect(2, &["standard input:3", message]);
    }
}

#[test]
fn scripts_may_be_saved_in_any_way_and_a_hash_in_a_value_is_no_comment() {
    let home = Home::new();
    let script = r##"set palette={"#000000", '#111111', "#222222", "#333333"} # dark
  1 Right#go
30
REPORT
"##;
    let dark = home.run(&["snake"], script).last();
    let usual = home.run(&["snake"], "1 right\n30\nreport").last();
    assert_ne!(dark["frame"], usual["frame"]);
    for bytes in crate::config::encodings(script) {
        home.write("script.txt", bytes);
        let report = home
            .host(&["run", "snake", "--script", "script.txt"])
            .last();
        assert_eq!(report, dark);
    }
}

#[test]
fn an_action_on_consecutive_lines_stays_held() {
    let column_after = |script| {
        let report = Home::new().run(&["puyo", "--set=width=21"], script).last();
        report["game"]["pair"]["x"].clone()
    };
    assert_eq!(column_after("1 left\n1 left\nreport"), 9);
    assert_eq!(column_after("1 left\n1\n1 p1.left\nreport"), 8);
}

fn direction_of_food(game: &Value) -> &'static str {
    let compare = |axis: usize| {
        let head = game["body"][0][axis].as_i64();
        game["food"][axis].as_i64().cmp(&head)
    };
    match (compare(0), compare(1)) {
        (Ordering::Less, _) => "left",
        (Ordering::Greater, _) => "right",
        (Ordering::Equal, Ordering::Less) => "up",
        (Ordering::Equal, _) => "down",
    }
}

#[test]
fn a_bot_can_play_through_a_pipe() {
    const MOST_STEPS: usize = 400;
    const FOODS: u64 = 5;

    let home = Home::new();
    let mut host = home
        .command(HOST)
        .args(["run", "snake", "--script", "-"])
        .args([
            "--set=speed=0",
            "--set=ignore_reversal=false",
            "--set=growth=0",
        ])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut script = host.stdin.take().unwrap();
    let mut reports = BufReader::new(host.stdout.take().unwrap()).lines();

    let mut score = 0;
    for _ in 0..MOST_STEPS {
        writeln!(script, "1\nreport").unwrap();
        let report: Value = serde_json::from_str(&reports.next().unwrap().unwrap()).unwrap();
        score = report["game"]["score"].as_u64().unwrap();
        if score == FOODS {
            break;
        }
        writeln!(script, "1 {}", direction_of_food(&report["game"])).unwrap();
    }
    drop(script);
    assert!(host.wait().unwrap().success());
    assert_eq!(score, FOODS);
}

#[test]
fn a_shot_is_the_unscaled_frame() {
    let home = Home::new();
    home.run(&["puyo"], "shot \"a shot.png\" # here")
        .expect(0, &[]);
    let file = Cursor::new(home.read("a shot.png"));
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; 320 * 240 * 3];
    let frame = png.next_frame(&mut pixels).unwrap();
    assert_eq!([frame.width, frame.height], [320, 240]);
    assert_eq!(pixels[..3], [0x26, 0x2A, 0x4F]);
}
