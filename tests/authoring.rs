//! What the author of a game does, with the real cargo and clang.

mod support;

use std::fs;
use std::path::Path;

use host::project::STAMP;
use serde_json::json;
use support::{Home, Ran, in_repo, root};

fn cargo(home: &Home, folder: &str, arguments: &[&str]) -> Ran {
    home.finish(
        home.command("cargo")
            .args(arguments)
            .current_dir(home.path(folder)),
        "",
    )
}

/// A new game. Its name must differ from every other test's, because they share cargo's folder.
fn scaffold(home: &Home, name: &str) {
    home.host(&["new", name, "--sdk", &in_repo("sdk")])
        .expect(0, &[]);
}

fn edit(home: &Home, file: &str, edits: &[(&str, &str)]) {
    let apply = |text: String, (from, to): &(&str, &str)| {
        assert!(text.contains(from), "{file} lacks {from}");
        text.replacen(from, to, 1)
    };
    home.write(file, edits.iter().fold(home.text(file), apply));
}

fn stamp(module: &[u8]) -> Vec<u8> {
    let mut payloads = wasmparser::Parser::new(0)
        .parse_all(module)
        .map(Result::unwrap);
    let stamp = payloads.find_map(|payload| match payload {
        wasmparser::Payload::CustomSection(section) if section.name() == STAMP => {
            Some(section.data().to_vec())
        }
        _ => None,
    });
    stamp.expect("a stamp")
}

#[test]
fn the_committed_modules_are_built_from_the_present_source() {
    let home = Home::new();
    for game in ["puyo", "snake"] {
        home.host(&[
            "build",
            &in_repo(&format!("games/{game}")),
            "-o",
            "new.wasm",
        ])
        .expect(0, &[]);
        let committed = fs::read(in_repo(&format!("games/{game}.wasm"))).unwrap();
        assert!(
            stamp(&home.read("new.wasm")) == stamp(&committed),
            "run: host build games/{game} -o games/{game}.wasm"
        );
    }
}

/// Builds source that was written for the first SDK against today's, as `NAME/NAME.wasm`.
fn build_released_source(home: &Home, name: &str) {
    scaffold(home, name);
    copy_tree(
        &root().join("tests/fixtures/v1").join(name),
        &home.path(name).join("src"),
    );
    home.host(&["build", name]).expect(0, &[]);
    cargo(home, name, &["test"]).expect(0, &[]);
}

#[test]
fn source_for_the_first_sdk_builds_passes_its_tests_and_plays_the_same() {
    let home = Home::new();
    build_released_source(&home, "snake-source");
    let replay = in_repo("tests/fixtures/v1/snake.replay");
    home.host(&[
        "replay",
        &replay,
        "--verify",
        "--game",
        "snake-source/snake-source.wasm",
    ])
    .expect(0, &[]);

    build_released_source(&home, "minesweeper-source");
    let flags = [
        "minesweeper-source/minesweeper-source.wasm",
        "--set",
        "mines=999",
    ];
    let report = home
        .run(&flags, "pointer 50 70\n1 open_there\nreport")
        .last();
    assert_eq!(
        report["game"],
        json!({"opened": 9, "won": true, "lost": false})
    );
}

#[test]
fn the_stamp_follows_the_sources_but_not_their_line_ends() {
    let home = Home::new();
    home.host(&["new", "stamped"]).expect(0, &[]);
    let mut stamps = Vec::new();
    for (file, from, to) in [
        ("src/lib.rs", "", ""),
        ("src/lib.rs", "\n", "\r\n"),
        ("sdk/src/rng.rs", "\n", "\n\n"),
    ] {
        edit(&home, &format!("stamped/{file}"), &[(from, to)]);
        home.host(&["build", "stamped"]).expect(0, &[]);
        stamps.push(stamp(&home.read("stamped/stamped.wasm")));
    }
    assert!(stamps[0] == stamps[1] && stamps[1] != stamps[2]);
}

#[test]
fn a_round_survives_a_changed_number_a_changed_string_a_longer_string_and_a_new_field() {
    let (home, play) = (Home::new(), "130\n20 left\n5 right\n");
    scaffold(&home, "edited");
    home.host(&["build", "edited", "-o", "first.wasm"])
        .expect(0, &[]);
    let mut frames =
        vec![home.run(&["first.wasm"], &format!("{play}report")).last()["frame"].take()];
    for edits in [
        &[("4 * steer", "3 * steer")][..],
        &[("Score {}", "Balls {}")],
        &[("Balls {}", "The number of balls caught is {}")],
        &[
            ("    paddle: i32,\n", "    age: u64,\n    paddle: i32,\n"),
            ("score: 0,", "score: 0, age: 0,"),
            ("let steer", "self.age += 1; let steer"),
            (", 8, 8,", ", 8, self.age as i32,"),
        ],
    ] {
        edit(&home, "edited/src/lib.rs", edits);
        home.host(&["build", "edited", "-o", "next.wasm"])
            .expect(0, &[]);
        let mut swapped = home
            .run(&["first.wasm"], &format!("{play}load next.wasm\nreport"))
            .last();
        assert_eq!(
            swapped,
            home.run(&["next.wasm"], &format!("{play}report")).last()
        );
        assert!(swapped["game"]["score"] == 1 && !frames.contains(&swapped["frame"]));
        frames.push(swapped["frame"].take());
    }
    edit(
        &home,
        "edited/src/lib.rs",
        &[(
            "self.age += 1;",
            "assert!(cx.tick() < 9, \"too {}\", \"old\");",
        )],
    );
    let line = home
        .text("edited/src/lib.rs")
        .lines()
        .position(|line| line.contains("too {}"))
        .unwrap()
        + 1;
    home.host(&["build", "edited"]).expect(0, &[]);
    home.run(&["edited/edited.wasm"], play).expect(
        1,
        &["the game panicked: too old", &format!("lib.rs:{line}:")],
    );
}

#[test]
fn a_mistake_in_a_declaration_is_a_compile_error_that_points_at_it() {
    // Each mistake starts right after the `@`.
    let mistakes = [
        (
            "settings! { struct S { a: u32 = @99, 0..=9; } }",
            "lies outside 0..=9",
        ),
        (
            "settings! { struct S { a: u8 = 1, 0..=@300; } }",
            "lies outside",
        ),
        ("settings! { struct S { a: @u32 = 1; } }", "needs bounds"),
        (
            "settings! { struct S { a: u32 = @1.5, 0..=9; } }",
            "whole number",
        ),
        (
            "settings! { struct S { @pairs: bool = true; } }",
            "already use that name",
        ),
        (
            "settings! { struct S { a: bool = true; @a: bool = true; } }",
            "declared twice",
        ),
        ("settings! { struct S { a: @char = 'x'; } }", "type is bool"),
        (
            "settings! { struct S { a: Color = @\"red\"; } }",
            "a colour such as",
        ),
        (
            "settings! { struct S { a: bool = true@, b: bool = true } }",
            "ends with `;`",
        ),
        (
            "settings! { struct S { a: u8 = 1, 0..=9@, b: bool = true } }",
            "expected `;`",
        ),
        (
            "settings! { enum E { X } struct S { a: E = @Y; } }",
            "a variant of `E`",
        ),
        (
            "settings! { struct S { a: rule(n) -> @String = \"\"; } }",
            "yields a number",
        ),
        (
            "settings! { struct S { a: rule(n) -> u8 = 2 * @m, 0..=9; } }",
            "cannot find value `m`",
        ),
        (
            "actions! { enum A { Go = [@\"Lefft\"] } }",
            "no key `Lefft`",
        ),
        (
            "actions! { enum A { Go = [\"A\"], Stop = [@\"A\"] } }",
            "bound twice",
        ),
        ("actions! { enum A { @Go } }", "needs its keys"),
    ];
    let home = Home::new();
    scaffold(&home, "mistaken");
    let lines: Vec<String> = (10..)
        .zip(mistakes)
        .map(|(number, (code, _))| format!("mod m{number} {{ sdk::{code} }}"))
        .collect();
    home.write("mistaken/src/lib.rs", lines.join("\n").replace('@', ""));
    let errors = cargo(&home, "mistaken", &["check", "--message-format=short"]).stderr;
    for ((number, line), (_, cause)) in (1..).zip(&lines).zip(mistakes) {
        let place = format!("lib.rs:{number}:{}:", line.find('@').unwrap() + 1);
        assert!(
            errors
                .lines()
                .any(|error| error.contains(&place) && error.contains(cause)),
            "no `{cause}` at {place} in\n{errors}"
        );
    }
    home.host(&["build", "mistaken"])
        .expect(1, &["lies outside"]);
}

#[test]
fn the_tutorial_is_the_minesweeper_example_and_it_plays() {
    let tutorial = fs::read_to_string(in_repo("docs/tutorial.md")).unwrap();
    let code: String = tutorial
        .split("```rust")
        .skip(1)
        .map(|block| block.split("```").next().unwrap())
        .collect();
    let example = fs::read_to_string(in_repo("sdk/examples/minesweeper/src/lib.rs")).unwrap();
    assert!(
        code.split_whitespace().eq(example.split_whitespace()),
        "docs/tutorial.md and the example differ"
    );
    let home = Home::new();
    home.host(&[
        "build",
        &in_repo("sdk/examples/minesweeper"),
        "-o",
        "mines.wasm",
    ])
    .expect(0, &[]);
    let report = home
        .run(
            &["mines.wasm", "--set", "mines=999"],
            "pointer 50 70\n1 open_there\nreport",
        )
        .last();
    assert_eq!(
        report["game"],
        json!({"opened": 9, "won": true, "lost": false})
    );
    home.host(&["check", "mines.wasm"]).expect(0, &[]);
}

#[test]
fn a_game_in_c_runs_with_settings_and_rewind() {
    let home = Home::new();
    let flags = "--target=wasm32 -O2 -nostdlib -mbulk-memory -Wl,--no-entry -Wall -Wextra -Werror -o dodge.wasm";
    home.finish(
        home.command("clang")
            .args(flags.split(' '))
            .arg(in_repo("sdk/c/dodge.c")),
        "",
    )
    .expect(0, &[]);
    let config = "rocks = 1 ship = '#FFFFFF' speed = function(score) return 60 + score end";
    let reports = home
        .configured(
            "dodge.wasm",
            config,
            "10 left\nreport\n200 right\nreport\nrewind 200\nreport",
        )
        .reports();
    assert_eq!(
        (
            &reports[0]["game"]["ship"],
            &reports[1]["game"]["score"],
            &reports[2]
        ),
        (&json!(38), &json!(2), &reports[0])
    );
    home.host(&["check", "dodge.wasm"]).expect(0, &[]);
}

#[test]
fn the_vector_code_of_the_fast_resolver_agrees_with_the_rules() {
    let home = Home::new();
    home.host(&["build", &in_repo("tests/bench/chains"), "-o", "chains.wasm"])
        .expect(0, &[]);
    assert!(
        home.run(&["chains.wasm", "--set", "trials=20"], "500\nreport")
            .last()["game"]["links"]
            .as_u64()
            > Some(10_000)
    );
}

#[cfg(unix)]
#[test]
fn a_missing_wasm_target_is_named_with_its_fix() {
    let home = Home::new();
    scaffold(&home, "targetless");
    // As a compiler, `echo` names a folder of libraries that is not there.
    home.finish(
        home.command(&home.binary)
            .args(["build", "targetless"])
            .env("RUSTC", "echo"),
        "",
    )
    .expect(2, &["rustup target add wasm32-unknown-unknown"]);
}

#[cfg(target_os = "linux")]
#[test]
fn dev_rebuilds_on_each_save_and_shows_compile_errors_over_the_old_build() {
    let screen = support::screen::Screen::new();
    scaffold(&screen.home, "live");
    screen
        .home
        .write("live/live.lua", "speed = 0")
        .host(&["build", "live"])
        .expect(0, &[]);
    let window = screen.open(&["dev", "live"]);
    let paddle = |picture: &support::screen::Picture, color| {
        picture
            .bounds(|pixel| pixel == color)
            .map(|bounds| bounds[0])
    };
    screen.xdotool("keydown Left sleep 1 keyup Left");
    window.sees("the paddle at the left", |picture| {
        paddle(picture, 0x3F_8CFF) == Some(0)
    });
    edit(&screen.home, "live/src/lib.rs", &[("0x3F8CFF", "PINK")]);
    window
        .says("cannot find value `PINK`")
        .sees("the error", |picture| {
            picture.shows_error() && paddle(picture, 0x3F_8CFF) == Some(0)
        });
    edit(&screen.home, "live/src/lib.rs", &[("PINK", "0xFF80C0")]);
    window.sees("the new paddle where the old one was", |picture| {
        !picture.shows_error() && paddle(picture, 0xFF_80C0) == Some(0)
    });
}

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from)
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.file_name() != "target" && entry.file_name() != ".git")
    {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_tree(&entry.path(), &target)
        } else {
            _ = fs::copy(entry.path(), target).unwrap()
        }
    }
}

#[cfg(unix)]
#[test]
fn from_an_install_or_an_archive_to_a_game_of_ones_own_with_the_checkout_gone() {
    let (mut home, checkout) = (Home::new(), tempfile::tempdir().unwrap());
    copy_tree(root(), checkout.path());
    for git in [
        "init -q",
        "add -A",
        "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm test",
    ] {
        home.finish(
            home.command("git")
                .args(git.split(' '))
                .current_dir(&checkout),
            "",
        )
        .expect(0, &[]);
    }
    // A copy of the compiled dependencies saves minutes, and leaves the binary under test alone.
    let compiled = Path::new(support::HOST).parent().unwrap();
    home.finish(home.command("mkdir").arg("target"), "")
        .expect(0, &[]);
    home.finish(
        home.command("cp")
            .arg("-Rp")
            .arg(compiled)
            .arg("target/release"),
        "",
    )
    .expect(0, &[]);
    let url = format!("file://{}", checkout.path().display());
    cargo(
        &home,
        "",
        &[
            "install",
            "--locked",
            "--git",
            &url,
            "host",
            "--root",
            "installed",
            "--target-dir",
            "target",
        ],
    )
    .expect(0, &[]);
    home.binary = home.path("installed/bin/host");
    home.finish(
        home.command(checkout.path().join("tools/archive"))
            .arg(&home.binary)
            .arg(home.path("")),
        "",
    )
    .expect(0, &[]);
    home.host(&["new", "from git", "--sdk", &url])
        .expect(0, &[]);
    home.host(&["build", "from git"]).expect(0, &[]);
    drop(checkout);

    assert_eq!(
        home.run(&["puyo", "--preset", "classic"], "31\nreport")
            .last()["game"]["pair"]["y"],
        2
    );
    home.write("Cargo.toml", "[workspace]")
        .host(&["new", "2 Fast"])
        .expect(0, &[]);
    let source = home.text("2 Fast/src/lib.rs");
    assert!(
        source.lines().count() < 80
            && !source.contains("unsafe")
            && home.path("2 Fast/.gitignore").exists()
    );
    assert!(
        cargo(&home, "2 Fast", &["test"])
            .expect(0, &[])
            .stdout
            .contains("1 passed")
    );
    cargo(
        &home,
        "2 Fast",
        &["clippy", "--all-targets", "--", "-D", "warnings"],
    )
    .expect(0, &[]);
    cargo(&home, "2 Fast", &["fmt", "--check"]).expect(0, &[]);
    home.host(&["build", "2 Fast"]).expect(0, &[]);
    assert_eq!(
        home.run(&["2 Fast/2 Fast.wasm"], "120\nreport").last()["game"]["score"],
        1
    );
    home.host(&["new", "2 Fast"]).expect(2, &["already exists"]);

    let unpack = "tar xzf pixelhost-*.tar.gz && cd pixelhost-*/ && test -f docs/config.md -a -f games/snake.lua && ./host check games/snake.wasm --config games/snake/classic.lua";
    home.finish(home.command("sh").args(["-c", unpack]), "")
        .expect(0, &[]);
}
