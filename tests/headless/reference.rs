//! The shipped games against the results of other programs. `tests/cases/README.md` names them.

use serde_json::{Value, json};

use crate::support::{Home, in_repo};

/// Runs long enough for any chain to end, and reports.
const SETTLE_AND_REPORT: &str = "4000\nreport\n";
/// Twelve visible rows and the hidden one.
const PUYO_ROWS: usize = 13;
const EMPTY_PUYO_ROW: &str = "......";

fn read_cases(name: &str, count: usize) -> Vec<Value> {
    let text = std::fs::read_to_string(in_repo(&format!("tests/cases/{name}.jsonl"))).unwrap();
    let cases: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), count);
    cases
}

fn set_flag(name: &str, value: &Value) -> String {
    let lua = value.to_string().replace('[', "{").replace(']', "}");
    format!("--set={name}={lua}")
}

/// A script that taps a key for each letter.
fn taps(letters: &Value) -> String {
    let mut script = String::new();
    for letter in letters.as_str().unwrap().chars() {
        let action = match letter {
            'L' => "left",
            'R' => "right",
            'U' => "up",
            'D' => "down",
            'X' => "rotate_cw",
            _ => panic!("no action is called {letter}"),
        };
        script += &format!("1 {action}\n1\n");
    }
    script
}

/// A case gives only the rows that hold something, each ended by a slash.
fn whole_board(filled_rows: &Value) -> Value {
    let filled: Vec<&str> = filled_rows
        .as_str()
        .unwrap()
        .split_terminator('/')
        .collect();
    let mut rows = vec![EMPTY_PUYO_ROW; PUYO_ROWS - filled.len()];
    rows.extend(filled);
    json!(rows)
}

#[test]
fn classic_puyo_plays_as_its_ancestor_did() {
    let home = Home::new();
    let config = in_repo("games/puyo/classic.lua");
    for case in read_cases("puyo-classic", 40) {
        let turns = case["turns"].as_array().unwrap();
        let mut pairs = Vec::new();
        let mut script = String::new();
        for turn in turns {
            pairs.push(turn["pair"].as_str().unwrap());
            script += &taps(&turn["keys"]);
            script += SETTLE_AND_REPORT;
        }
        let sequence = set_flag("sequence", &json!(pairs.join(" ")));
        let flags = ["puyo", "--config", &config, "--set=speed=0", &sequence];
        let reports = home.run(&flags, &script).reports();

        let name = &case["name"];
        assert_eq!(reports.len(), turns.len());
        for (report, turn) in reports.iter().zip(turns) {
            assert_eq!(
                report["game"]["board"],
                whole_board(&turn["board"]),
                "{name}"
            );
            assert_eq!(report["game"]["over"], turn["over"], "{name}");
        }
    }
}

#[test]
fn classic_snake_plays_as_its_ancestor_did() {
    let home = Home::new();
    let config = in_repo("games/snake/classic.lua");
    for case in read_cases("snake-classic", 40) {
        let start = set_flag("start", &case["start"]);
        let foods = set_flag("foods", &case["foods"]);
        let flags = [
            "snake",
            "--config",
            &config,
            "--set=speed=0",
            &start,
            &foods,
        ];
        let script = taps(&case["moves"]) + "report";
        let report = home.run(&flags, &script).last();

        let name = &case["name"];
        for field in ["body", "score", "over"] {
            assert_eq!(report["game"][field], case[field], "{field} in {name}");
        }
    }
}

#[test]
fn chains_resolve_and_score_as_in_puyoai() {
    let home = Home::new();
    for case in read_cases("puyo-chains", 244) {
        let board = set_flag("board", &case["field"]);
        let report = home
            .run(&["puyo", "--set=speed=0", &board], SETTLE_AND_REPORT)
            .last();

        let name = &case["name"];
        assert_eq!(report["game"]["chain"], case["chains"], "{name}");
        assert_eq!(report["game"]["score"], case["score"], "{name}");
        assert_eq!(report["game"]["board"], case["after"], "{name}");
    }
}
