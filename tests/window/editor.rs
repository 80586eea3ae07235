//! The editor's annotations, while a game is being played.

use crate::support::screen::Screen;
use crate::support::{awkward, wait_until};

#[test]
fn the_annotations_follow_a_new_build() {
    const TYPES: &str = ".pixelhost/types/a.d.lua";
    let screen = Screen::new();
    let home = &screen.home;
    home.write("a.wasm", awkward::namesake().wasm());
    let mut edit = screen.host(&["config", "a.wasm", "--edit"]);
    home.finish(edit.env("VISUAL", "true"), "").expect(0, &[]);
    assert!(!home.text(TYPES).contains("foes"));

    let _window = screen.open(&["a.wasm"]);
    home.replace("a.wasm", awkward::module().wasm());
    wait_until("new annotations", || home.text(TYPES).contains("foes"));
}
