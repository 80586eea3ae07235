//! Changing a game's source in the middle of a round.

use serde_json::Value;

use crate::support::Home;
use crate::{build, edit, scaffold};

/// Catches one ball in the game that `host new` writes.
const PLAY: &str = "130\n20 left\n5 right\n";

#[test]
fn a_round_survives_a_changed_number_a_changed_string_a_longer_string_and_a_new_field() {
    let home = Home::new();
    scaffold(&home, "edited");
    build(&home, "edited", "first.wasm");
    let replace = |from, to| edit(&home, "edited/src/lib.rs", from, to);
    let report_after =
        |module, script: &str| home.run(&[module], &format!("{script}report")).last();

    let mut frames: Vec<Value> = vec![report_after("first.wasm", PLAY)["frame"].clone()];
    let mut assert_round_survives = || {
        build(&home, "edited", "next.wasm");
        let swapped = report_after("first.wasm", &format!("{PLAY}load next.wasm\n"));
        assert_eq!(swapped, report_after("next.wasm", PLAY));
        assert_eq!(swapped["game"]["score"], 1);
        assert!(
            !frames.contains(&swapped["frame"]),
            "the edit does not show"
        );
        frames.push(swapped["frame"].clone());
    };

    replace("4 * steer", "3 * steer");
    assert_round_survives();

    replace("Score {}", "Balls {}");
    assert_round_survives();

    replace("Balls {}", "The number of balls caught is {}");
    assert_round_survives();

    replace("    paddle: i32,\n", "    age: u64,\n    paddle: i32,\n");
    replace("score: 0,", "score: 0, age: 0,");
    replace("let steer", "self.age += 1; let steer");
    replace(", 8, 8,", ", 8, self.age as i32,");
    assert_round_survives();
}

#[test]
fn a_panic_is_reported_with_its_message_and_line() {
    let home = Home::new();
    scaffold(&home, "panicking");
    let source = "panicking/src/lib.rs";
    let assertion = r#"assert!(cx.tick() < 9, "too {}", "old");"#;
    edit(
        &home,
        source,
        "let steer",
        &format!("{assertion} let steer"),
    );
    let index = home
        .text(source)
        .lines()
        .position(|line| line.contains(assertion));
    let place = format!("lib.rs:{}:", index.unwrap() + 1);

    build(&home, "panicking", "game.wasm");
    home.run(&["game.wasm"], PLAY)
        .expect(1, &["the game panicked: too old", &place]);
}

#[cfg(target_os = "linux")]
#[test]
fn dev_rebuilds_on_each_save_and_shows_compile_errors_over_the_old_build() {
    use crate::support::screen::{Picture, Screen};

    const BLUE: u32 = 0x3F_8CFF;
    const PINK: u32 = 0xFF_80C0;

    fn has_paddle_at_left(picture: &Picture, color: u32) -> bool {
        picture
            .bounds_of(color)
            .is_some_and(|paddle| paddle.left == 0)
    }

    let screen = Screen::new();
    let home = &screen.home;
    scaffold(home, "live");
    home.write("live/live.lua", "speed = 0");
    home.host(&["build", "live"]).expect(0, &[]);
    let window = screen.open(&["dev", "live"]);
    screen.xdotool("keydown Left");
    window.sees("the paddle at the left", |picture| {
        has_paddle_at_left(picture, BLUE)
    });
    screen.xdotool("keyup Left");

    edit(home, "live/src/lib.rs", "0x3F8CFF", "PINK");
    window.says("cannot find value `PINK`");
    window.sees("the error", |picture| {
        picture.shows_error() && has_paddle_at_left(picture, BLUE)
    });

    edit(home, "live/src/lib.rs", "PINK", "0xFF80C0");
    window.sees("the new paddle where the old one was", |picture| {
        !picture.shows_error() && has_paddle_at_left(picture, PINK)
    });
}
