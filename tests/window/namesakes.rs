//! Two games with one file name share a folder of rounds, and nothing in it.

use host_core::limits::KEPT_ROUNDS;

use crate::files::{complete_replay, count_presses, kept_rounds};
use crate::games::{play, resume};
use crate::support::module::Module;
use crate::support::screen::Screen;

/// A game whose rounds are known by how many presses they have.
struct Namesake {
    game: &'static str,
    presses: usize,
}

impl Namesake {
    fn play_too_many_rounds(&self, screen: &Screen) {
        let window = screen.open(&[self.game]);
        for _ in 0..KEPT_ROUNDS + 2 {
            play(window.keys("r"), &"Right ".repeat(self.presses));
        }
        window.quit().expect(0, &[]);
    }

    #[track_caller]
    fn assert_lists_and_resumes_its_own(&self, screen: &Screen) {
        let home = &screen.home;
        let window = resume(screen, &[self.game, "--resume"]);
        window.quit().expect(0, &[]);
        let mut files = kept_rounds(home, self.game);
        assert_eq!(files.len(), KEPT_ROUNDS);
        files.push("live.replay".into());
        for file in files {
            let replay = complete_replay(home, &file);
            assert_eq!(count_presses(&replay.rounds[0]), self.presses, "{file}");
        }
    }
}

/// Such games differ in nothing but their text, so their actions do not tell them apart.
fn write_game(screen: &Screen, file: &'static str) {
    let module = Module {
        declaration: r#"{"actions": [{"name": "right", "keys": [["Right"]]}]}"#.into(),
        text: file,
        ..Module::default()
    };
    screen.home.write(file, module.wasm());
}

fn assert_kept_apart(screen: &Screen, first: &'static str, second: &'static str) {
    let first = Namesake {
        game: first,
        presses: 1,
    };
    let second = Namesake {
        game: second,
        presses: 2,
    };
    first.play_too_many_rounds(screen);
    let firsts_files = kept_rounds(&screen.home, first.game);
    assert!(kept_rounds(&screen.home, second.game).is_empty());
    let window = screen.open(&[second.game, "--resume"]);
    let stderr = window.quit().expect(0, &["so this is a new round"]).stderr;
    assert!(!stderr.contains("resumed at"), "{stderr}");

    second.play_too_many_rounds(screen);
    assert_eq!(kept_rounds(&screen.home, first.game), firsts_files);
    first.assert_lists_and_resumes_its_own(screen);
    second.assert_lists_and_resumes_its_own(screen);
}

#[test]
fn games_in_two_folders_neither_resume_list_nor_prune_each_others_rounds() {
    let screen = Screen::new();
    write_game(&screen, "one/game.wasm");
    write_game(&screen, "two/game.wasm");
    assert_kept_apart(&screen, "one/game.wasm", "two/game.wasm");
}

#[test]
fn a_file_and_an_embedded_game_neither_resume_list_nor_prune_each_others_rounds() {
    let screen = Screen::new();
    write_game(&screen, "mine/snake.wasm");
    assert_kept_apart(&screen, "mine/snake.wasm", "snake");
}

#[test]
fn a_copy_of_a_game_resumes_the_originals_round_and_never_deletes_it() {
    let screen = Screen::new();
    let home = &screen.home;
    write_game(&screen, "one/game.wasm");
    home.write("two/game.wasm", home.read("one/game.wasm"));
    let window = screen.open(&["one/game.wasm"]);
    play(&window, "Right");
    window.quit().expect(0, &[]);
    let originals_file = kept_rounds(home, "one/game.wasm").remove(0);

    let window = resume(&screen, &["two/game.wasm", "--resume"]);
    window.quit().expect(0, &[]);
    let copy = Namesake {
        game: "two/game.wasm",
        presses: 2,
    };
    copy.play_too_many_rounds(&screen);
    let replay = complete_replay(home, &originals_file);
    assert_eq!(count_presses(&replay.rounds[0]), 1);
}
