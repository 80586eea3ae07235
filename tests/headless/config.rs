use host::game::Game;
use host_core::config::{self};
use host_core::input::Key;
use host_core::input::{Command, Target};
use serde_json::json;

use crate::support::{Home, in_repo};

const PLAY: &str = "1 right\n40\nreport";

pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let mut all = vec![
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
    ];
    all.extend(
        [
            windows,
            text.replace('\n', "\r"),
            text.trim_end().into(),
            text.replace(' ', "\u{A0}"),
        ]
        .map(String::into_bytes),
    );
    all
}

fn bindings(game: &str, text: &str) -> host_core::input::Bindings {
    let program = Game::open(game.as_ref()).unwrap().compile().unwrap();
    let loaded =
        crate::support::load_config(&*program, config::File::built_in("test".into(), text));
    loaded
        .config
        .unwrap_or_else(|| panic!("{}", config::render(&loaded.diagnostics)))
        .bindings
}

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let (home, clean) = (Home::new(), "-- mine\nwidth = 8\nwrap = true\nspeed = 12\n");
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
fn choices_and_keys_take_any_case_and_the_usual_aliases() {
    assert!(
        Home::new()
            .configured("puyo", "mode = 'VERSUS'", "report")
            .last()["game"]["rival"]
            .is_object()
    );
    let wanted = bindings(
        "snake",
        "keys.left = { 'Left', '1' } keys.up = { 'Enter' } host.keys.pause = { 'Escape' }",
    );
    for text in [
        "keys = { left = { 'ArrowLeft', 1 }, up = 'Return' } host = { keys = { pause = 'Esc' } }",
        "keys = keys or {} keys.p1.left = { 'left arrow', 'Digit1', 'LEFT' } keys = { p1 = { up = 'enter' } } host.keys.pause = 'ESCAPE'",
        "keys.left[2] = 'Key1' return { keys = { up = 'RETURN' }, host = { keys = { pause = 'esc' } } }",
    ] {
        assert_eq!(bindings("snake", text), wanted, "{text}");
    }
    assert!(
        sdk::abi::names::keys().all(|name| Key::parse(name).is_some_and(|key| key.name() == name))
    );
}

#[test]
fn a_users_key_is_taken_from_whatever_had_it() {
    let bound = bindings(
        "snake",
        "keys.left = 'P' keys.down = {} host.keys.stats = 'W'",
    );
    let target = |key| bound.target(Key::parse(key).unwrap());
    assert!(matches!(target("P"), Some(Target::Game(action)) if action.index == 0));
    assert_eq!(
        [target("W"), target("Left"), target("Down")],
        [Some(Target::Host(Command::Stats)), None, None]
    );
    let home = Home::new();
    home.configured("snake", "keys.left = 'P'", "").expect(
        0,
        &["warning: `host.keys.pause` has no key left", "game.lua:1"],
    );
    home.host(&["check", "snake", "--config", "game.lua"])
        .expect(0, &[]);
}

#[test]
fn each_fault_is_reported_with_file_line_and_cause() {
    let home = Home::new();
    for (text, line, cause) in [
        ("width = 99", 1, "from 3 to 32, not 99"),
        ("\nwidth = 6.5", 2, "a whole number"),
        (
            "speed = 'fast'",
            1,
            "from 0 to 60, or a function, not the text \"fast\"",
        ),
        ("speed = 0/0", 1, "not NaN"),
        ("kicks = 1", 1, "true or false"),
        ("mode = 'versis'", 1, "did you mean \"versus\"?"),
        (
            "palette = { '#123456', 'red' }",
            1,
            "`palette[2]` must be a colour",
        ),
        ("board = 'RRRR..'", 1, "write a list in braces"),
        ("board = { 'RRRR..', nil, 'GGGG..' }", 1, "gaps"),
        (
            "\nboard = {\n 'RR....',\n 'RGB',\n}",
            2,
            "the game rejects `board`: row 2 has 3 cells",
        ),
        ("return {\n speed = 3,\n width = 0,\n}", 3, "from 3 to 32"),
        (
            "keys = {\n left = 'J',\n right = 'Rihgt',\n down = 'K',\n}",
            3,
            "did you mean `Right`?",
        ),
        (
            "return { keys = {\n left = 'J',\n p2 = {\n  left = 'Nope',\n} } }",
            4,
            "no key `Nope`",
        ),
        (
            "keys.left = 'J'\nhost.keys.pause = 'j'",
            2,
            "`J` is bound twice",
        ),
        ("keys.p2 = keys.p1", 1, "cannot be a copy"),
        ("keys = 'J'", 1, "must be a table"),
        ("host.volume = 2", 1, "from 0 to 1"),
        ("speed = 2,5", 1, "decimals with a point"),
        ("return { speed = 2,5 }", 1, "decimals with a point"),
        ("keys.left = 'J', 'K'", 1, "lists in braces"),
        ("width, height = 8", 1, "1 value to 2 names"),
        ("kicks = yes", 1, "write `true` or `false`"),
        ("\n\nkeys.left = A", 3, "text needs quotes"),
        ("mode = “cpu”", 1, "curly quotes"),
        (
            "speed = 3\n// width = 8",
            2,
            "`//` does not start a comment",
        ),
        (
            "speed = 3 // much faster",
            1,
            "`//` does not start a comment",
        ),
        ("speed = 3 // faster", 1, "a comment starts with `--`"),
        (
            "# don't touch\nspeed = 3",
            1,
            "`#` does not start a comment",
        ),
        ("speed = 3 #fast", 1, "`#` does not start a comment"),
        ("width: 8\nheight = 9", 1, "with `=`, not `:`"),
        ("speed = 3\nwidth == 8", 2, "this is not Lua"),
        ("board = {\n", 1, "this is not Lua"),
        ("\nerror('no')", 2, "error: no"),
        ("return 5", 1, "returns a table or nothing"),
        ("local t = {} t[1] = t board = t", 1, "not a table"),
        (
            "local t = {} for i = 1, 50000 do t = { t } end palette = t",
            1,
            "not a table",
        ),
        (
            "local t = {} t.p1 = t t.p2 = t t.left = t keys = t",
            1,
            "must be a key or a list of keys",
        ),
    ] {
        home.configured("puyo", text, "report")
            .expect(2, &[&format!("--> game.lua:{line}\n"), cause]);
        home.host(&["check", "puyo", "--config", "game.lua"])
            .expect(2, &[cause]);
    }
}

#[test]
fn all_of_a_files_faults_are_reported_at_once() {
    let text = "// mine\nwidth: 9\nwrap = yes\nspeed = 2,5\nkeys.left = 'Lefft'\nstart = { 50, 1 }\nhieght = 9\n";
    let ran = Home::new().configured("snake", text, "").expect(2, &[]);
    assert!(
        (1..=7).all(|line| ran.stderr.contains(&format!("game.lua:{line}\n"))),
        "{}",
        ran.stderr
    );
}

#[test]
fn an_unknown_name_is_a_warning_that_fails_the_check_while_the_rest_applies() {
    let home = Home::new();
    for (text, help) in [
        ("widht = 9", "did you mean `width`?"),
        ("Width = 9", "did you mean `width`?"),
        ("keys.lefft = 'J'", "did you mean `left`?"),
        ("keys.pause = 'J'", "did you mean `host.keys.pause`?"),
        ("return { volume = 0.5 }", "did you mean `host.volume`?"),
        ("local width = 9", "remove `local`"),
        ("local width = 9 width = 8", "remove `local`"),
        ("local keys = {} keys.left = 'J'", "remove `local`"),
        ("local mine = { width = 9 }", "`return mine`"),
        ("width, wrap = math.floor(8.5)", "`wrap` gets no value"),
    ] {
        let ran = home
            .configured("snake", format!("height = 7\n{text}"), "report")
            .expect(0, &["warning", "game.lua:2", help]);
        assert_eq!(ran.last()["game"]["height"], 7);
        home.host(&["check", "snake", "--config", "game.lua"])
            .expect(1, &[help]);
    }
}

#[test]
fn later_files_win_flags_win_over_files_and_reading_gives_the_value_in_force() {
    let home = Home::new();
    home.write(
        "x/snake.wasm",
        std::fs::read(in_repo("games/snake.wasm")).unwrap(),
    )
    .write("x/snake.lua", "width = 5");
    home.write("a.lua", "width = 6 height = 6")
        .write("b.lua", "height = width + 1");
    let size = |flags: &[&str], script: &str| {
        let game = home
            .run(
                &[&["x/snake.wasm", "--set=start={0,0}"], flags].concat(),
                &format!("{script}\nreport"),
            )
            .last()["game"]
            .take();
        json!([game["width"], game["height"]])
    };
    assert_eq!(size(&[], ""), json!([5, 20]));
    assert_eq!(size(&["--no-config"], ""), json!([20, 20]));
    assert_eq!(
        size(&["--config", "a.lua", "--config", "b.lua"], ""),
        json!([6, 7])
    );
    assert_eq!(
        size(
            &[
                "--config", "a.lua", "--config", "b.lua", "--set", "width=10"
            ],
            ""
        ),
        json!([10, 11])
    );
    assert_eq!(
        size(
            &["--set", "width=width*2"],
            "set height=height+1\nset height=height+1\nset wrap=true"
        ),
        json!([10, 22])
    );
    assert_eq!(
        size(&["--config", "b.lua"], "set width=width+5"),
        json!([25, 26])
    );
    assert_eq!(size(&[], "set width=9\nset width=nil"), json!([20, 20]));
}

#[test]
fn a_bare_word_is_text_where_text_is_wanted() {
    let game = Home::new()
        .run(
            &[
                "puyo",
                "--set",
                "mode=cpu",
                "--set",
                "sequence=RG BB",
                "--set",
                "keys.left=J",
            ],
            "report",
        )
        .last()["game"]
        .take();
    assert_eq!(
        (&game["rival"]["pair"]["colors"], &game["next"]),
        (&json!("RG"), &json!(["BB", "RG"]))
    );
}

#[test]
fn a_change_keeps_the_round_and_says_what_changed() {
    let script =
        "1 right\n24\nset width=30\nset speed=6\nreport\nset width=4\nreport\nrestart\nreport";
    let ran = Home::new()
        .run(&["snake", "--set=start={3,0}"], script)
        .expect(0, &["speed 5 → 6", "`width` applies from the next round"]);
    let sizes: Vec<_> = ran
        .reports()
        .iter()
        .map(|report| json!([report["game"]["width"], report["game"]["body"]]))
        .collect();
    assert_eq!(
        sizes,
        [
            json!([30, [[5, 0]]]),
            json!([30, [[5, 0]]]),
            json!([4, [[3, 0]]])
        ]
    );
}

#[test]
fn the_printed_config_changes_nothing_with_or_without_its_dashes() {
    let home = Home::new();
    for game in ["puyo", "snake"] {
        let (text, wanted) = (
            home.host(&["config", game]).stdout,
            home.run(&[game], PLAY).last(),
        );
        for text in [text.clone(), text.replace("\n-- ", "\n")] {
            let ran = home.configured(game, text, PLAY);
            assert_eq!(ran.stderr, "");
            assert_eq!(ran.last(), wanted);
        }
        let examples: Vec<_> = text
            .lines()
            .filter_map(|line| line.strip_prefix("--- Or a rule: "))
            .collect();
        assert!(examples.len() >= 2);
        home.write("game.lua", examples.join("\n"))
            .host(&["check", game, "--config", "game.lua"])
            .expect(0, &[]);
    }
}

/// Only names are looked for, so the test still passes after someone has tweaked a file.
#[test]
fn the_shipped_configs_mention_every_setting() {
    for game in ["puyo", "snake"] {
        let text =
            String::from_utf8_lossy(&std::fs::read(in_repo(&format!("games/{game}.lua"))).unwrap())
                .into_owned();
        for setting in &Game::open(game.as_ref())
            .unwrap()
            .compile()
            .unwrap()
            .declaration()
            .settings
        {
            assert!(
                text.split(|c: char| !c.is_alphanumeric() && c != '_')
                    .any(|word| word == setting.name),
                "{game}.lua lacks {}",
                setting.name
            );
        }
    }
}
