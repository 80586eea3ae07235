use serde_json::{Value, json};

use crate::support::{Home, in_repo};

fn cases(name: &str, count: usize) -> Vec<Value> {
    let text = std::fs::read_to_string(in_repo(&format!("tests/cases/{name}.jsonl"))).unwrap();
    let cases: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), count);
    cases
}

fn set(name: &str, value: &Value) -> String {
    format!(
        "--set={name}={}",
        value.to_string().replace('[', "{").replace(']', "}")
    )
}

fn taps(keys: &Value) -> String {
    let action = |key| ["left", "right", "up", "down", "rotate_cw"]["LRUDX".find(key).unwrap()];
    keys.as_str()
        .unwrap()
        .chars()
        .map(|key| format!("1 {}\n1\n", action(key)))
        .collect()
}

#[test]
fn classic_puyo_plays_as_its_ancestor_did() {
    let (home, config) = (Home::new(), in_repo("games/puyo/classic.lua"));
    for case in cases("puyo-classic", 40) {
        let turns = case["turns"].as_array().unwrap();
        let pairs: Vec<_> = turns
            .iter()
            .map(|turn| turn["pair"].as_str().unwrap())
            .collect();
        let script: String = turns
            .iter()
            .map(|turn| taps(&turn["keys"]) + "4000\nreport\n")
            .collect();
        let reports = home
            .run(
                &[
                    "puyo",
                    "--config",
                    &config,
                    "--set=speed=0",
                    &set("sequence", &json!(pairs.join(" "))),
                ],
                &script,
            )
            .reports();
        assert_eq!(reports.len(), turns.len());
        for (report, turn) in reports.iter().zip(turns) {
            let rows: Vec<_> = turn["board"]
                .as_str()
                .unwrap()
                .split_terminator('/')
                .collect();
            let board = json!([vec!["......"; 13 - rows.len()], rows].concat());
            assert_eq!(
                (&report["game"]["board"], &report["game"]["over"]),
                (&board, &turn["over"]),
                "{}",
                case["name"]
            );
        }
    }
}

#[test]
fn classic_snake_plays_as_its_ancestor_did() {
    let (home, config) = (Home::new(), in_repo("games/snake/classic.lua"));
    for case in cases("snake-classic", 40) {
        let flags = [
            "snake",
            "--config",
            &config,
            "--set=speed=0",
            &set("start", &case["start"]),
            &set("foods", &case["foods"]),
        ];
        let report = home.run(&flags, &(taps(&case["moves"]) + "report")).last();
        for field in ["body", "score", "over"] {
            assert_eq!(
                report["game"][field], case[field],
                "{field} in {}",
                case["name"]
            );
        }
    }
}

#[test]
fn chains_resolve_and_score_as_in_puyoai() {
    let home = Home::new();
    for case in cases("puyo-chains", 244) {
        let game = &home
            .run(
                &["puyo", "--set=speed=0", &set("board", &case["field"])],
                "4000\nreport",
            )
            .last()["game"];
        assert_eq!(
            [&game["chain"], &game["score"], &game["board"]],
            [&case["chains"], &case["score"], &case["after"]],
            "{}",
            case["name"]
        );
    }
}
