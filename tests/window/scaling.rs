//! The frame in windows of every size.

use crate::support::menu::keys_to;
use crate::support::module::Module;
use crate::support::screen::{Bounds, Screen, Window};

const WHITE: u32 = 0xFF_FFFF;
/// Its height in a small window. The frame is centred above it.
const BAR: usize = 48;

/// Its frame is 100 by 50.
fn open_white(screen: &Screen) -> Window<'_> {
    let module = Module {
        start: "(memory.fill (i32.const 4096) (i32.const 0xFF) (i32.const 20000))",
        draw: "(call $frame (i32.const 4096) (i32.const 100) (i32.const 50))",
        ..Module::default()
    };
    screen.home.write("white.wasm", module.wasm());
    screen.open(&["white.wasm"])
}

fn resize(window: &Window, width: u32, height: u32) {
    let line = format!("windowsize {} {width} {height}", window.id);
    window.screen.xdotool(&line);
}

#[track_caller]
fn sees_frame_at(window: &Window, wanted: Bounds) {
    window.sees(&format!("the frame at {wanted:?}"), |picture| {
        picture.bounds_of(WHITE) == Some(wanted)
    });
}

#[test]
fn the_frame_fills_the_window_or_is_scaled_by_whole_numbers() {
    let screen = Screen::new();
    let window = open_white(&screen);
    sees_frame_at(&window, Bounds::new(0, 0, 1000, 500));
    resize(&window, 450, 600);
    sees_frame_at(&window, Bounds::new(0, 163, 450, 225));
    screen.home.replace("white.lua", "host.whole_scale = true");
    sees_frame_at(&window, Bounds::new(25, 176, 400, 200));
    resize(&window, 60, 300);
    sees_frame_at(&window, Bounds::new(0, 111, 60, 30));

    screen.home.replace("white.lua", "host.scale = 7");
    window.sees("a window of that scale", |picture| {
        picture.bounds_of(WHITE).map(Bounds::width) == Some(700)
    });
    assert_eq!(window.bounds(), Bounds::new(0, 0, 700, 350 + BAR));
}

#[test]
fn the_menu_and_the_statistics_fit_any_window_and_leave_no_trace() {
    let screen = Screen::new();
    let window = open_white(&screen);
    let module = screen.home.path("white.wasm");
    let to_setting = keys_to(module.to_str().unwrap(), "Settings/n");
    for (n, (width, height)) in (2..).zip([(1, 1), (60, 300), (450, 600)]) {
        resize(&window, width, height);
        // The notice is printed along with a frame that shows the menu.
        window.keys("F3").keys(&to_setting).keys("Right");
        window.says(&format!("→ {n}"));
        window.keys("F1 F3");
    }
    sees_frame_at(&window, Bounds::new(0, 163, 450, 225));
    window.quit().expect(0, &[]);
}
