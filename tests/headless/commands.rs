use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::{HOST, Home, in_repo};

#[test]
fn with_no_arguments_it_lists_the_games_and_help_has_examples() {
    let home = Home::new();
    let listing = home.host(&[]).expect(0, &[]).stdout;
    assert!(
        ["puyo", "snake", "maze", "host new"]
            .iter()
            .all(|word| listing.contains(word)),
        "{listing}"
    );
    assert!(
        home.host(&["--help"])
            .stdout
            .contains("Examples:\n  host puyo")
    );
    assert_eq!(
        home.host(&["--version"]).stdout,
        format!("host {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn bad_files_and_arguments_give_one_message_and_status_2() {
    let home = Home::new();
    home.write("text.wasm", "hello")
        .write("notes.txt", "mine")
        .write("folder/x", "");
    for (ran, said) in [
        (
            home.host(&["nothing.wasm"]),
            "cannot read the game nothing.wasm",
        ),
        (home.host(&["folder"]), "it is a folder"),
        (home.host(&["text.wasm"]), "not a wasm module"),
        (home.host(&["snake", "--resume"]), "no round of snake"),
        (home.host(&["snake", "--set", "width=1"]), "from 4 to 128"),
        (
            home.host(&["replay", "notes.txt"]),
            "not a Pixelhost replay",
        ),
        (home.host(&["build", "folder"]), "holds no Cargo.toml"),
        (home.host(&["new", "folder"]), "not an empty folder"),
        (
            home.host(&["run", "snake", "--script", "nothing.txt"]),
            "cannot read the script nothing.txt",
        ),
        (
            home.run(&["snake"], "shot no/such/folder.png"),
            "cannot write no/such/folder.png",
        ),
        (
            home.run(&["snake", "--record", "no/such.replay"], ""),
            "cannot write no/such.replay",
        ),
        (
            home.run(&["snake", "--record", "notes.txt"], ""),
            "is not a replay",
        ),
        (
            home.run(&["snake", "--config", "nothing.lua"], ""),
            "nothing.lua",
        ),
        (
            home.run(&["snake", "--preset", "mace"], ""),
            "did you mean `maze`?",
        ),
        (home.run(&["snake", "--set", "width"], ""), "NAME=VALUE"),
    ] {
        let ran = ran.expect(2, &[said]);
        assert_eq!(
            (ran.stderr.matches("error:").count(), ran.stdout.as_str()),
            (1, ""),
            "{ran:#?}"
        );
    }
    assert_eq!(home.text("notes.txt"), "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_an_endless_device_and_a_silent_pipe_are_refused() {
    let home = Home::new();
    home.host(&["snake"]).expect(2, &["cannot open a window"]);
    home.host(&["/dev/zero"]).expect(2, &["limit of 16 MiB"]);
    home.finish(home.command("mkfifo").arg("pipe"), "")
        .expect(0, &[]);
    home.run(&["snake", "--config", "pipe"], "")
        .expect(2, &["does not end"]);
}

#[test]
fn a_bad_script_line_is_named_with_its_number() {
    for (line, said) in [
        ("1 lefft", "did you mean `left`?"),
        ("left", "as in `1 left`"),
        ("-3", "not a whole number of ticks"),
        ("99999999999999999999", "limit of 100000000"),
        ("reprot", "did you mean `report`?"),
        ("report 3", "nothing may follow"),
        ("pointer 1", "takes X and Y"),
        ("shot", "needs the name of a file"),
        ("set width=2", "from 4 to 128"),
        ("load nothing.wasm", "cannot read the game"),
    ] {
        Home::new()
            .run(&["snake"], &format!("# a comment\n\n{line}\n"))
            .expect(2, &["standard input:3", said]);
    }
}

#[test]
fn scripts_may_be_saved_in_any_way_and_a_hash_in_a_value_is_no_comment() {
    let home = Home::new();
    let script = "set palette={\"#000000\", '#111111', \"#222222\", \"#333333\"} # dark\n  1 Right#go\n30\nREPORT\n";
    let wanted = home.run(&["snake"], script).last();
    assert_ne!(
        wanted["frame"],
        home.run(&["snake"], "1 right\n30\nreport").last()["frame"]
    );
    for bytes in crate::config::encodings(script) {
        assert_eq!(
            home.write("s.txt", bytes)
                .host(&["run", "snake", "--script", "s.txt"])
                .last(),
            wanted
        );
    }
}

#[test]
fn an_action_on_consecutive_lines_stays_held() {
    let x = |script: &str| {
        Home::new().run(&["puyo", "--set=width=21"], script).last()["game"]["pair"]["x"].clone()
    };
    assert_eq!(
        [
            x("1 left\n1 left\nreport"),
            x("1 left\n1\n1 p1.left\nreport")
        ],
        [json!(9), json!(8)]
    );
}

#[test]
fn a_bot_can_play_through_a_pipe() {
    let home = Home::new();
    let mut command = home.command(HOST);
    command.args([
        "run",
        "snake",
        "--set=speed=0",
        "--set=ignore_reversal=false",
        "--set=growth=0",
        "--script",
        "-",
    ]);
    let mut host = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        host.stdin.take().unwrap(),
        BufReader::new(host.stdout.take().unwrap()).lines(),
    );
    for _ in 0..400 {
        writeln!(input, "1\nreport").unwrap();
        let game = serde_json::from_str::<serde_json::Value>(&output.next().unwrap().unwrap())
            .unwrap()["game"]
            .take();
        if game["score"] == 5 {
            drop(input);
            return assert!(host.wait().unwrap().success());
        }
        let way = |axis: usize| {
            game["food"][axis]
                .as_i64()
                .cmp(&game["body"][0][axis].as_i64()) as i8
        };
        writeln!(
            input,
            "1 {}",
            if way(0) != 0 {
                ["left", "", "right"][(way(0) + 1) as usize]
            } else {
                ["up", "", "down"][(way(1) + 1) as usize]
            }
        )
        .unwrap();
    }
    host.kill().and_then(|()| host.wait()).unwrap();
    panic!("the bot did not get five foods");
}

#[test]
fn a_shot_is_the_unscaled_frame() {
    let home = Home::new();
    home.run(&["puyo"], "shot \"a shot.png\" # here")
        .expect(0, &[]);
    let mut png = png::Decoder::new(std::io::Cursor::new(home.read("a shot.png")))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; 320 * 240 * 3];
    assert_eq!(
        png.next_frame(&mut pixels)
            .map(|frame| (frame.width, frame.height))
            .unwrap(),
        (320, 240)
    );
    assert_eq!(pixels[..3], [0x26, 0x2A, 0x4F]);
}

#[test]
fn the_seed_decides_the_round_and_the_rounds_after_it() {
    let foods = |flags: &[&str]| Home::new().run(flags, "report\nrestart\nreport").reports();
    let (first, other) = (foods(&["snake"]), foods(&["snake", "--seed", "1"]));
    assert_eq!(first, foods(&["snake", "--seed", "0"]));
    assert!(first[0] != first[1] && first[0] != other[0] && first[1] != other[1]);
    assert_eq!(first[1]["tick"], 0);
}

#[test]
fn the_shipped_games_pass_their_check_which_writes_nothing() {
    let home = Home::new();
    for game in ["games/puyo.wasm", "games/snake.wasm"] {
        let stdout = home
            .host(&["check", &in_repo(game), "--no-config"])
            .expect(0, &[])
            .stdout;
        assert!(
            stdout.contains("peak fuel") && stdout.contains("peak memory"),
            "{stdout}"
        );
    }
    assert!(!home.path("data").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn edit_creates_the_users_file_once_and_opens_it() {
    let home = Home::new();
    let edit = || {
        home.finish(
            home.command(HOST)
                .args(["config", "snake", "--edit"])
                .env("VISUAL", "head -c 24"),
            "",
        )
        .expect(0, &[])
        .stdout
    };
    assert_eq!(edit(), "--- Settings for snake, ");
    home.write("config/pixelhost/snake.lua", "width = 7");
    assert_eq!(edit(), "width = 7");
    assert_eq!(home.run(&["snake"], "report").last()["game"]["width"], 7);
}
