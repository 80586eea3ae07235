//! `docs/tutorial.md`, followed as a reader would.

use std::fs;

use serde_json::json;

use crate::build;
use crate::building::assert_minesweeper_plays;
use crate::support::{Home, in_repo};

const EXAMPLE: &str = "sdk/examples/minesweeper";

fn read(path: &str) -> String {
    fs::read_to_string(in_repo(path)).unwrap().replace('\r', "")
}

/// The tutorial's blocks of code in this language.
fn blocks(language: &str) -> Vec<String> {
    let tutorial = read("docs/tutorial.md");
    let mut blocks = Vec::new();
    for block in tutorial.split(&format!("```{language}\n")).skip(1) {
        let (inside, _) = block.split_once("```").unwrap();
        blocks.push(inside.into());
    }
    blocks
}

/// Applies a diff that only adds lines.
fn patch(code: &str, diff: &str) -> String {
    let mut before = String::new();
    let mut after = String::new();
    for line in diff.split_inclusive('\n') {
        let (mark, text) = line.split_at(1);
        if mark != "+" {
            before += text;
        }
        after += text;
    }
    assert_eq!(code.matches(&before).count(), 1, "{diff}");
    code.replace(&before, &after)
}

#[test]
fn the_tutorial_is_the_minesweeper_example() {
    let mut code = blocks("rust").concat();
    for diff in blocks("diff") {
        code = patch(&code, &diff);
    }
    let example = read(&format!("{EXAMPLE}/src/lib.rs"));
    assert!(
        code.split_whitespace().eq(example.split_whitespace()),
        "docs/tutorial.md and the example differ"
    );
    assert_eq!(
        blocks("lua"),
        [read(&format!("{EXAMPLE}/presets/hints.lua"))]
    );
}

#[test]
fn the_tutorials_game_plays_with_and_without_its_mod() {
    let home = Home::new();
    build(&home, &in_repo(EXAMPLE), "mines.wasm");
    assert_minesweeper_plays(&home, "mines.wasm");
    home.host(&["check", "mines.wasm"]).expect(0, &[]);

    let click = "1 open\n1\n";
    let script = format!("{click}{click}report\n{click}report\n7200\nreport");
    let arguments = ["mines.wasm", "--seed", "1", "--mod", "hints"];
    let plain = home.run(&arguments[..3], &script).reports();
    let modded = home.run(&arguments, &script).reports();
    // The flag shows after the third click.
    assert_eq!(modded[0]["frame"], plain[0]["frame"]);
    assert_ne!(modded[1]["frame"], plain[1]["frame"]);
    let shown = json!({"opened": modded[1]["game"]["opened"]});
    assert_eq!(modded[1]["round"]["shown"], shown);
    assert_eq!(modded[2]["round"]["result"], "lose");
}
