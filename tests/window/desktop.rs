//! The window among others: full screen, its size and place, and what it tells a window manager.

use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, GetPropertyReply};

use crate::support::module::Module;
use crate::support::screen::{Bounds, Killed, Screen, Window};
use crate::support::wait_until;

const WHITE: u32 = 0xFF_FFFF;
/// Its height in a small window.
const BAR: usize = 48;

/// Its white frame is 100 by 50, and 100 by 100 from the first press of Space on.
fn open_growing<'a>(screen: &'a Screen, config: &str) -> Window<'a> {
    let module = Module {
        start: "(memory.fill (i32.const 4096) (i32.const 0xFF) (i32.const 40000))",
        event: "(i32.store (i32.const 12) (i32.const 50))",
        draw: "(call $frame (i32.const 4096)
                   (i32.const 100) (i32.add (i32.const 50) (i32.load (i32.const 12))))",
        ..Module::default()
    };
    screen.home.write("a.wasm", module.wasm());
    screen.home.write("a.lua", config);
    screen.open(&["a.wasm"])
}

fn property(screen: &Screen, window: Option<&Window>, name: &str) -> GetPropertyReply {
    let (connection, _) = x11rb::connect(Some(screen.display())).unwrap();
    let root = x11rb::connection::Connection::setup(&connection).roots[0].root;
    let id = window.map_or(root, |window| window.id.parse().unwrap());
    let request = connection.intern_atom(false, name.as_bytes()).unwrap();
    let atom = request.reply().unwrap().atom;
    let request = connection.get_property(false, id, atom, AtomEnum::ANY, 0, 1 << 20);
    request.unwrap().reply().unwrap()
}

fn start_window_manager(screen: &Screen) -> Killed {
    let openbox = screen.command("openbox").spawn();
    let openbox = Killed(openbox.expect("openbox; tools/setup installs it"));
    wait_until("the window manager", || {
        property(screen, None, "_NET_WORKAREA").value_len > 0
    });
    openbox
}

#[track_caller]
fn comes_to(window: &Window, wanted: Bounds) {
    wait_until(&format!("a window at {wanted:?}"), || {
        window.bounds() == wanted
    });
}

/// The screen is 1100 by 800, of which the bar takes 72 rows.
#[track_caller]
fn fills_the_screen(window: &Window) {
    window.sees("the frame on the whole screen", |picture| {
        picture.bounds_of(WHITE) == Some(Bounds::new(0, 89, 1100, 550))
    });
}

#[test]
fn full_screen_comes_and_goes_without_a_window_manager() {
    let screen = Screen::new();
    let window = open_growing(&screen, "host.scale = 4");
    screen.xdotool(&format!("windowmove --sync {} 30 40", window.id));
    fills_the_screen(window.keys("F11"));
    comes_to(
        window.keys("alt+Return"),
        Bounds::new(30, 40, 400, 200 + BAR),
    );
}

#[test]
fn a_window_manager_is_asked_for_full_screen_and_for_another_size() {
    let screen = Screen::new();
    let _window_manager = start_window_manager(&screen);
    let window = open_growing(&screen, "host.scale = 4 host.fullscreen = true");
    fills_the_screen(&window);
    assert!(property(&screen, Some(&window), "_NET_WM_STATE").value_len > 0);
    window.keys("space F11");
    wait_until("a window that follows the frame", || {
        let bounds = window.bounds();
        (bounds.width(), bounds.height()) == (400, 400 + BAR)
    });
}

#[test]
fn the_same_window_follows_the_frame_and_stays_on_the_screen() {
    let screen = Screen::new();
    let window = open_growing(&screen, "host.scale = 4");
    screen.xdotool(&format!("windowmove --sync {} 30 550", window.id));
    comes_to(
        window.keys("space"),
        Bounds::new(30, 400 - BAR, 400, 400 + BAR),
    );
    screen.home.replace("a.lua", "host.scale = 16");
    comes_to(&window, Bounds::new(30, 24, 728, 728 + BAR));
}

#[test]
fn the_window_has_a_class_and_an_icon_in_several_sizes() {
    let screen = Screen::new();
    let window = open_growing(&screen, "");
    let class = property(&screen, Some(&window), "WM_CLASS");
    assert_eq!(class.value, b"pixelhost\0Pixelhost\0");

    let icon = property(&screen, Some(&window), "_NET_WM_ICON");
    let words: Vec<u32> = icon.value32().unwrap().collect();
    let mut rest = &words[..];
    let mut sizes = Vec::new();
    while let [width, height, after @ ..] = rest {
        let pixels;
        (pixels, rest) = after.split_at((width * height) as usize);
        assert!(pixels.iter().any(|pixel| pixel >> 24 == 0xFF));
        sizes.push((*width, *height));
    }
    assert!(sizes.contains(&(16, 16)) && sizes.contains(&(128, 128)));
}
