//! A game's save.

use crate::files::{read_save, records};
use crate::games::{ONE_BITE, open};
use crate::support::module::{Module, at_tick};
use crate::support::screen::Screen;
use crate::support::{eventually, wait_until};

#[test]
fn the_best_score_outlives_a_host_that_is_killed() {
    let screen = Screen::new();
    let window = open(&screen, "snake", ONE_BITE);
    window.keys("Right Up");
    wait_until("the save", || records(&screen.home, "snake") == [1]);
    drop(window);

    open(&screen, "snake", ONE_BITE).reaches("the record", |report| {
        report["game"]["best"] == 1 && report["game"]["score"] == 0
    });
}

#[test]
fn a_write_survives_the_hang_that_follows_it_and_is_filed_under_the_files_name() {
    let write_and_hang =
        "(drop (call $save_set (i32.const 16) (i32.const 9) (i32.const 16) (i32.const 2)))
         (loop $again (br $again))";
    let module = Module {
        text: "../other/",
        ..Module::updating(&at_tick(3, write_and_hang))
    };
    let screen = Screen::new();
    screen.home.write("mine.wasm", module.wasm());
    let window = screen.open(&["mine.wasm"]);
    window.says("out of fuel");
    let save = eventually("the save", || read_save(&screen.home, "mine"));
    assert_eq!(save.data["../other/"], b"..");
    window.quit().expect(1, &[]);
}

#[test]
fn the_game_goes_on_when_nothing_can_be_written() {
    let screen = Screen::new();
    screen.home.write("data", "a file in the way");
    let window = open(&screen, "snake", ONE_BITE);
    window.keys("Right Up");
    window.says("goes on without saving");
    window.says("not kept for `--resume`");
    window.keys("r");
    window.reaches("a new round that knows the record", |report| {
        report["game"]["best"] == 1 && report["game"]["over"] == false
    });
    window.quit().expect(0, &[]);
}
