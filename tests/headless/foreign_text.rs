//! A name stays text on its way to the terminal, whichever message carries it. Only Unix allows
//! such names for files.

#![cfg(unix)]

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use host_core::text::is_control;

use crate::support::{HOST, Home, Ran, in_repo};

/// It would set the terminal's title, reverse the text, and begin a line of its own.
const NAME: &str = "x\x1b]0;title\x07\u{9b}\u{202e}\r\nforged";
const SHOWN: &str = r"x\u{1b}]0;title\u{7}\u{9b}\u{202e}\r\nforged";

/// The host as on a terminal, where clap does not strip escape sequences.
fn host(home: &Home) -> Command {
    let mut command = home.command(HOST);
    command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    command
}

#[track_caller]
fn assert_name_is_shown_as_text(ran: &Ran) {
    let mut output = format!("{}{}", ran.stdout, ran.stderr);
    // clap's own styles.
    for style in ["0", "1", "4", "31", "32", "33"] {
        output = output.replace(&format!("\x1b[{style}m"), "");
    }
    assert!(output.contains(SHOWN), "{output:?}");
    for line in output.split('\n') {
        assert!(!line.contains(is_control), "{output:?}");
        assert!(!line.starts_with("forged"), "{output:?}");
    }
}

#[test]
fn usage_errors_spell_out_what_they_quote() {
    let home = Home::new();
    let flag = format!("--{NAME}");
    let resume = format!("--resume={NAME}");
    for arguments in [
        &["a.wasm", NAME][..],
        &["snake", "--seed", NAME],
        &["snake", &flag],
        &["snake", &resume],
        &["help", NAME],
    ] {
        let ran = home
            .finish(host(&home).args(arguments), "")
            .expect(2, &["error:"]);
        assert_eq!(ran.stdout, "");
        assert_name_is_shown_as_text(&ran);
    }
}

#[test]
fn the_programs_own_name_is_spelled_out_in_help_and_errors() {
    let home = Home::new();
    let help = home
        .finish(host(&home).arg0(NAME).arg("--help"), "")
        .expect(0, &[]);
    assert_eq!(help.stderr, "");
    assert_name_is_shown_as_text(&help);

    let mut command = host(&home);
    command
        .arg0(NAME)
        .args(["snake", "--set"])
        .arg(OsStr::from_bytes(b"\xFF\x1b]0;"));
    let error = home.finish(&mut command, "").expect(2, &["invalid UTF-8"]);
    assert_name_is_shown_as_text(&error);
}

#[test]
fn the_name_of_a_missing_or_invalid_file_stays_text() {
    for content in [None, Some("not what it should be")] {
        let home = Home::new();
        if let Some(content) = content {
            home.write(NAME, content);
        }
        let inside = format!("{NAME}/file");
        for arguments in [
            &[NAME][..],
            &["check", NAME],
            &["check", "snake", "--config", NAME],
            &["check", "snake", "--preset", NAME],
            &["run", "snake", "--script", NAME],
            &["run", "snake", "--script", "-", "--record", &inside],
            &["replay", NAME],
            &["build", NAME],
            &["new", "game", "--sdk", NAME],
        ] {
            assert_name_is_shown_as_text(&home.host(arguments).expect(2, &[]));
        }
    }
}

#[test]
fn a_games_name_stays_text() {
    let home = Home::new();
    let game = format!("{NAME}.wasm");
    std::fs::copy(in_repo("games/snake.wasm"), home.path(&game)).unwrap();
    for arguments in [
        &["config", &game][..],
        &["config", &game, "--edit"],
        &["config", &game, "--preset", "missing"],
        &["rounds", &game],
        &[&game, "--resume"],
    ] {
        let ran = home.finish(host(&home).args(arguments).env("VISUAL", "true"), "");
        assert_name_is_shown_as_text(&ran);
    }
}

#[test]
fn a_new_games_folder_stays_text_and_one_word_of_the_suggested_command() {
    let home = Home::new();
    assert_name_is_shown_as_text(&home.host(&["new", NAME]).expect(0, &[]));
    assert_name_is_shown_as_text(&home.host(&["new", NAME]).expect(2, &[]));
    home.host(&["new", "a; b"])
        .expect(0, &["`host dev 'a; b'`"]);
}
