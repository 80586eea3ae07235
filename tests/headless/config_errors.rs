//! What the binary says about a config that is wrong.

use crate::support::Home;

#[test]
fn each_error_is_reported_with_file_line_and_cause() {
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
            "palette = { '#123456', 'reed' }",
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
        (
            "keys.left = 'J'\nkeys.right = '@J'",
            2,
            "`@J` is bound twice",
        ),
        ("keys.left = '@Left'", 1, "`@` goes before a letter"),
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
        let place = format!("--> game.lua:{line}\n");
        home.configured("puyo", text, "report")
            .expect(2, &[&place, cause]);
        home.host(&["check", "puyo", "--config", "game.lua"])
            .expect(2, &[cause]);
    }
}

#[test]
fn all_of_a_files_errors_are_reported_at_once() {
    let lines = [
        "// mine",
        "width: 9",
        "wrap = yes",
        "speed = 2,5",
        "keys.left = 'Lefft'",
        "start = { 50, 1 }",
        "hieght = 9",
    ];
    let ran = Home::new().configured("snake", lines.join("\n"), "");
    assert_eq!(ran.status, 2);
    for line in 1..=lines.len() {
        let place = format!("game.lua:{line}\n");
        assert!(ran.stderr.contains(&place), "{}", ran.stderr);
    }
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
        ("local mine = {} mine.width = 9", "`return mine`"),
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
fn an_action_that_loses_its_last_key_is_a_warning_that_passes_the_check() {
    let home = Home::new();
    let warning = "warning: `host.keys.pause` has no key left";
    home.configured("snake", "keys.left = 'P'", "")
        .expect(0, &[warning, "game.lua:1"]);
    home.host(&["check", "snake", "--config", "game.lua"])
        .expect(0, &[warning]);
}

#[test]
fn a_wrong_set_names_the_line_of_the_script() {
    let home = Home::new();
    for (change, cause) in [
        ("width=999", "not 999"),
        ("start={50,1}", "rejects `start`"),
    ] {
        let ran = home.run(&["snake"], &format!("1\nset {change}"));
        ran.expect(2, &[cause, "--> standard input:2"]);
    }
}
