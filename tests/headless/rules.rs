use std::time::Duration;

use serde_json::json;

use crate::support::Home;

/// How far right a snake gets in a second.
fn distance(config: &str) -> (u64, String) {
    let ran = Home::new().configured(
        "snake",
        format!("{config}\nwidth = 100 start = {{0, 0}} foods = {{{{0, 1}}}}"),
        "60 right\nreport",
    );
    let stderr = ran.stderr.clone();
    (ran.last()["game"]["body"][0][0].as_u64().unwrap(), stderr)
}

#[test]
fn a_rule_gets_whole_arguments_reads_settings_and_is_asked_once() {
    let config =
        "speed = function(length) print('asked', math.type(length), length) return width / 10 end";
    assert_eq!(distance(config), (10, "asked    integer    1\n".into()));
    assert_eq!(distance("speed = function() end"), (5, String::new()));
}

#[test]
fn a_failing_rule_is_reported_once_with_its_line_and_the_default_stands_in() {
    for (body, cause) in [
        ("error('boom')", "boom"),
        ("return lenght", "`lenght` is not defined"),
        ("return {}", "a table, not a number"),
        ("return 0/0", "NaN"),
        ("return 2,5", "decimals with a point"),
        ("return 4,5 + length / 4", "decimals with a point"),
        ("width = 9", "a rule cannot change `width`"),
        ("while true do end", "limit of 50 ms"),
    ] {
        let (cells, stderr) = distance(&format!(
            "start_length = 4\nspeed = function(length) {body} end"
        ));
        assert!(
            cells == 5 && stderr.contains(cause) && stderr.matches("game.lua:2").count() == 1,
            "{cells}: {stderr}"
        );
    }
    let home = Home::new();
    home.write("game.lua", "wall = function() return 1 end")
        .host(&["check", "snake", "--config", "game.lua"])
        .expect(1, &["true or false"]);
}

#[test]
fn a_rule_that_runs_too_long_does_not_take_the_others_with_it() {
    // The twelfth tick asks `speed`, then steps onto the food and asks `growth`.
    let config = "start, foods = {0, 0}, {{1, 0}, {0, 9}} growth = function() return 3 end";
    let script = "11 right\nset speed=function() while true do end end\n100\nreport";
    let ran = Home::new()
        .configured("snake", config, script)
        .expect(0, &["the rule `speed(1)` failed"]);
    assert_eq!(ran.last()["game"]["body"].as_array().unwrap().len(), 4);
}

#[test]
fn a_result_is_clamped_with_one_warning_and_floored() {
    let (cells, stderr) = distance("start_length = 4 speed = function() return 1000 end");
    assert_eq!((cells, stderr.matches("clamped").count()), (60, 1));
    let config = "board = {'RRRR..', 'GGGGG.'} link_score = function(chain, puyos, colors, bonus) return chain * 1000 + puyos * 100 + colors * 10 + bonus + 0.9 end";
    assert_eq!(
        Home::new().configured("puyo", config, "200\nreport").last()["game"]["score"],
        1922
    );
}

#[test]
fn a_maze_on_the_largest_board_is_within_the_limits() {
    let ran = Home::new().configured(
        "snake",
        "width, height, speed, start = 128, 128, 0, {0, 127} wall = function(x, y) return x == 2 end",
        "1 right\n1\n1 right\nreport",
    );
    assert_eq!(ran.stderr, "");
    assert_eq!(ran.last()["game"]["over"], true);
}

#[test]
fn ordinary_lua_works() {
    let config = r#"
        local function sum(list) local total = 0 for _, n in ipairs(list) do total = total + n end return total end
        local words = {}
        for word in ("b, a, c"):gmatch("[^, ]+") do table.insert(words, word:upper()) end
        table.sort(words)
        assert(("12, 14, 3, 5, 100"):match("(%d+),%s*(%d+),%s*(%d+),%s*(%d+)") and ("  a b "):rep(500):match("^%s*(.-)%s*$"))
        for x, y in ("10, 20; "):rep(500):gmatch("(%d+),%s*(%d+)") do assert(x + y == 30) end
        local key, value = ("size = 12"):match("^(%w+)%s*=%s*(%d+)$")
        print(table.concat(words), key, ("x"):rep(3), (("a-b"):gsub("%-", "+")), pcall(error, "e"), string.format("%.1f %s", math.pi, ("hello"):sub(2, 3)))
        speed = sum({ 1, 2 }) + #words + value // 4 + math.random(1, 1)"#;
    assert_eq!(
        distance(config),
        (10, "ABC    size    xxx    a+b    false    3.1 el\n".into())
    );
}

#[test]
fn a_config_reaches_no_file_process_or_metatable() {
    let home = Home::new();
    for code in [
        "io.open('x', 'w')",
        "os.execute('touch x')",
        "require('os')",
        "dofile('x')",
        "loadfile('x')",
        "load('return 1')",
        "debug.sethook()",
        "getmetatable('')",
        "_G.io.open('x', 'w')",
    ] {
        home.configured("snake", code, "")
            .expect(2, &["is not defined", "reach no files"]);
    }
    home.configured("snake", "(''):dump()", "")
        .expect(2, &["nil value"]);
    home.configured("snake", "\x1bLuaT", "")
        .expect(2, &["binary chunk"]);
    assert!(!home.path("x").exists());
    assert!(
        !home
            .configured("snake", r"print('\27[2J') error('\27]0;title\7')", "")
            .stderr
            .contains(['\x1b', '\x07'])
    );
}

#[test]
fn every_runaway_ends_within_a_second_with_a_message() {
    let home = Home::new();
    home.configured("snake", "", "").expect(0, &[]);
    for (code, cause) in [
        ("while true do end", "longer than the limit"),
        (
            "while true do pcall(function() while true do end end) end",
            "longer than the limit",
        ),
        (
            "local function f() pcall(f) pcall(f) end f()",
            "longer than the limit",
        ),
        (
            "xpcall(error, function() while true do end end)",
            "`xpcall` is not defined",
        ),
        (
            "setmetatable({}, { __gc = function() while true do end end })",
            "`setmetatable` is not defined",
        ),
        (
            "local x <close> = setmetatable({}, { __close = function() while true do end end })",
            "`setmetatable` is not defined",
        ),
        (
            "coroutine.wrap(function() while true do end end)()",
            "`coroutine` is not defined",
        ),
        (
            "(('a'):rep(40)):match(('a*'):rep(40) .. 'b')",
            "could take too long",
        ),
        (
            "string.find(('a'):rep(30), ('a?'):rep(30) .. ('a'):rep(30))",
            "could take too long",
        ),
        (
            "for _ in (('a'):rep(1e5)):gmatch('.-b') do end",
            "could take too long",
        ),
        (
            "string.gsub(('('):rep(1e6), '%b()', '')",
            "could take too long",
        ),
        (
            "string.gsub(('a'):rep(1e5), '', ('%0'):rep(1e5))",
            "could take too long",
        ),
        (
            "local s = ('aaaa'):rep(1e6) s:find(('a'):rep(1e6) .. 'b', 1, true)",
            "could take too long",
        ),
        (
            "for _ in (('^'):rep(1e5)):gmatch('^*b') do end",
            "could take too long",
        ),
        (
            "string.find(('*'):rep(1e5), '(**)b')",
            "could take too long",
        ),
        ("string.rep('', 2e9)", "could take too long"),
        ("table.move({}, 1, 1e15, 2)", "could take too long"),
        (
            "table.move({}, math.mininteger + 9, -1, 2)",
            "could take too long",
        ),
        (
            "local s = 'x' while true do s = s .. s end",
            "more memory than the limit of 16 MiB",
        ),
        (
            "local s = ('xxxx'):rep(1e6) while true do local t = s .. 'y' end",
            "longer than the limit",
        ),
        (
            "local s, t = ('xxxx'):rep(1e6), {} for i = 1, 9999 do t[i] = s end table.sort(t)",
            "longer than the limit",
        ),
        (
            "local t = {} while true do t = { t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t, t } end",
            "more memory than the limit",
        ),
        (
            "local function f() return 1 + f() end f()",
            "more memory than the limit",
        ),
        ("while true do print('x') end", "longer than the limit"),
    ] {
        let (loading, in_rule) = (
            home.configured("snake", code, "1"),
            home.configured("snake", format!("speed = function() {code} end"), "1"),
        );
        for ran in [
            loading.expect(2, &[cause, "game.lua:1"]),
            in_rule.expect(0, &["the rule `speed(1)` failed", "game.lua:1"]),
        ] {
            assert!(
                ran.took < Duration::from_secs(1),
                "{code} took {:?}",
                ran.took
            );
        }
    }
    for (text, cause) in [
        (
            format!("local a speed = {} 1", "a or ".repeat(200_000)),
            "limit of 10000",
        ),
        (format!("speed = {}", "(".repeat(500_000)), "overflow"),
        (" ".repeat(2 << 20), "limit of 1 MiB"),
        (
            "local a, b = {}, {} for i = 1, 9999 do a[i] = 1 b[i] = a end foods = b".into(),
            "limit of 1 MiB",
        ),
    ] {
        assert!(
            home.configured("snake", text, "1").expect(2, &[cause]).took < Duration::from_secs(1),
            "{cause}"
        );
    }
}

#[test]
fn every_preset_is_sound_and_can_be_printed_and_edited() {
    let home = Home::new();
    for game in &host::embedded::GAMES {
        for (preset, _) in game.presets {
            home.write(
                "copy.lua",
                home.host(&["config", game.name, "--preset", preset]).stdout,
            );
            assert_eq!(
                home.host(&["check", game.name, "--config", "copy.lua"])
                    .expect(0, &[])
                    .stderr,
                ""
            );
        }
    }
}

#[test]
fn the_presets_play_as_they_promise() {
    let home = Home::new();
    let game = |flags: &[&str], script: &str| {
        home.run(flags, &format!("{script}\nreport")).last()["game"].take()
    };
    // Up from the start lies a gap in the maze's rim; to the left, a wall.
    assert_eq!(
        game(&["snake", "--preset=maze"], "36 up")["body"][0],
        json!([10, 18])
    );
    assert_eq!(
        game(&["snake", "--preset=maze"], "200 left")["body"][0],
        json!([1, 2])
    );
    let rush = game(
        &[
            "snake",
            "--preset=rush",
            "--set=start={0,0}",
            "--set=width=60",
            "--set=start_length=30",
        ],
        "240 right",
    );
    assert!(rush["body"][0][0].as_u64() > Some(30), "{rush}");
    let giant = game(&["puyo", "--preset=giant", "--set=sequence=RR"], "300 down");
    assert!(
        giant["best_chain"] == 1 && giant["board"][20].as_str().unwrap().len() == 16,
        "{giant}"
    );
    let solved = game(
        &["puyo", "--preset=puzzle"],
        "100\n1 left\n1\n1 left\n30 down\n1000",
    );
    assert_eq!(
        (&solved["best_chain"], &solved["board"][12]),
        (&json!(5), &json!("......")),
        "{solved}"
    );
}
