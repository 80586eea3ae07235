//! Valid configs, flags and changes, through the binary.

use serde_json::{Value, json};

use crate::support::{Home, awkward, in_repo};

const PLAY: &str = "1 right\n40\nreport";

/// A text as various editors save it.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    vec![
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        windows.into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.trim_end().into(),
        text.replace(' ', "\u{A0}").into_bytes(),
    ]
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let home = Home::new();
    let clean = "-- mine\nwidth = 8\nwrap = true\nspeed = 12\n";
    let wanted = home.configured("snake", clean, PLAY).last();
    assert_eq!(wanted["game"]["width"], 8);
    let spellings = [
        &b"-- caf\xE9 \x93quoted\x94 \x82\xA0\nwidth = 8 wrap = true speed = 12"[..],
        b"local function growth(n) return n end local a, b = 0 width, wrap = table.unpack{ growth(8), true } speed = 12",
        b"wrap = 'false' width = '8' speed = not wrap and width > 5 and 12 wrap = true keys.up = 'I' table.insert(keys.up, 'K')",
        b"local width = 8 return { width = width, wrap = pairs(keys) and true, speed = 12 }",
        b"return { width = 8, wrap = true, speed = 12 }",
        b"local mine = {} mine.width = 8.0; mine.wrap = 'TRUE' mine['speed'] = ' 12 ' return mine",
        b"width, wrap = \"8\", not false\nfunction speed() return width + 4 end",
        b"width = 99 width = 8 wrap = true speed = 24 // 2 height = 7 height = nil",
        b"local t = { 1; #'ab' } width = 6 + #t wrap = true speed = 24 //\n 2",
    ];
    for bytes in encodings(clean).into_iter().chain(spellings.map(Vec::from)) {
        let ran = home.configured("snake", &bytes, PLAY);
        assert_eq!(ran.stderr, "");
        assert_eq!(ran.last(), wanted, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_choice_takes_any_case() {
    let report = Home::new()
        .configured("puyo", "mode = 'VERSUS'", "report")
        .last();
    assert!(report["game"]["rival"].is_object());
}

#[test]
fn later_files_win_flags_win_over_files_and_reading_gives_the_value_in_force() {
    let home = Home::new();
    let snake = std::fs::read(in_repo("games/snake.wasm")).unwrap();
    home.write("x/snake.wasm", snake);
    home.write("x/snake.lua", "width = 5");
    home.write("a.lua", "width = 6 height = 6");
    home.write("b.lua", "height = width + 1");
    let grow = "set height=height+1\nset height=height+1\nset wrap=true";
    for (flags, script, width, height) in [
        ("", "", 5, 20),
        ("--no-config", "", 20, 20),
        ("--config a.lua --config b.lua", "", 6, 7),
        ("--config a.lua --config b.lua --set width=10", "", 10, 11),
        ("--set width=width*2", grow, 10, 22),
        ("--config b.lua", "set width=width+5", 25, 26),
        ("", "set width=9\nset width=nil", 20, 20),
    ] {
        let mut arguments = vec!["x/snake.wasm", "--set=start={0,0}"];
        arguments.extend(flags.split_whitespace());
        let report = home.run(&arguments, &format!("{script}\nreport")).last();
        assert_eq!(report["game"]["width"], width, "{flags} {script}");
        assert_eq!(report["game"]["height"], height, "{flags} {script}");
    }
}

#[test]
fn a_bare_word_is_text_where_text_is_wanted() {
    let arguments = [
        "puyo",
        "--set=mode=cpu",
        "--set=sequence=RG BB",
        "--set=keys.left=J",
    ];
    let report = Home::new().run(&arguments, "report").last();
    assert_eq!(report["game"]["rival"]["pair"]["colors"], "RG");
    assert_eq!(report["game"]["next"], json!(["BB", "RG"]));
}

#[test]
fn a_change_keeps_the_round_and_says_what_changed() {
    let script =
        "1 right\n24\nset width=30\nset speed=6\nreport\nset width=4\nreport\nrestart\nreport";
    let ran = Home::new().run(&["snake", "--set=start={3,0}"], script);
    let ran = ran.expect(0, &["speed 5 → 6", "`width` applies from the next round"]);
    let width_and_body = |report: &Value| json!([report["game"]["width"], report["game"]["body"]]);
    let found: Vec<Value> = ran.reports().iter().map(width_and_body).collect();
    let wanted = [
        json!([30, [[5, 0]]]),
        json!([30, [[5, 0]]]),
        json!([4, [[3, 0]]]),
    ];
    assert_eq!(found, wanted);
}

#[test]
fn the_printed_config_changes_nothing_with_or_without_its_dashes() {
    let home = Home::new();
    for game in ["puyo", "snake"] {
        let printed = home.host(&["config", game]).stdout;
        let wanted = home.run(&[game], PLAY).last();
        for text in [printed.clone(), printed.replace("\n-- ", "\n")] {
            let ran = home.configured(game, text, PLAY);
            assert_eq!(ran.stderr, "");
            assert_eq!(ran.last(), wanted);
        }
    }
}

#[test]
fn the_printed_examples_pass_the_check() {
    let home = Home::new();
    home.write("awkward.wasm", awkward::module().wasm());
    for game in ["puyo", "snake", "awkward.wasm"] {
        let printed = home.host(&["config", game]).stdout;
        let rules = lines_after(&printed, "--- Example of a rule: ");
        let handlers = lines_after(&printed, "--- Example: ");
        assert!(rules.len() >= 2 && handlers.len() == 3);
        home.write("game.lua", [rules, handlers].concat().join("\n"));
        home.host(&["check", game, "--config", "game.lua"])
            .expect(0, &[]);
    }
}

/// The rest of each line that starts with `prefix`.
fn lines_after<'a>(text: &'a str, prefix: &str) -> Vec<&'a str> {
    text.lines()
        .filter_map(|line| line.strip_prefix(prefix))
        .collect()
}

/// Only names are looked for, so the test still passes after someone has tweaked a file.
#[test]
fn the_shipped_configs_mention_every_setting() {
    for game in ["puyo", "snake"] {
        let shipped = std::fs::read(in_repo(&format!("games/{game}.lua"))).unwrap();
        let shipped = String::from_utf8_lossy(&shipped);
        let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
        let words: Vec<&str> = shipped.split(is_separator).collect();
        let printed = Home::new().host(&["config", game]).stdout;
        let assignments = lines_after(&printed, "-- ");
        assert!(!assignments.is_empty());
        for assignment in assignments {
            let (name, _) = assignment.split_once(" = ").unwrap();
            let is_setting = !name.contains('.');
            assert!(
                !is_setting || words.contains(&name),
                "{game}.lua lacks {name}"
            );
        }
    }
}

#[test]
fn a_config_may_take_the_keys_that_the_first_release_left_free_without_a_warning() {
    let ran = Home::new().configured("snake", "keys.left, keys.right = 'F9', 'F11'", "");
    assert_eq!(ran.expect(0, &[]).stderr, "");
}
