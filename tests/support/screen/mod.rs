//! A private X server, with the real window in it, a keyboard, and eyes.

mod picture;
mod process;
mod window;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, Stdio};

pub use picture::{Bounds, Picture};
pub use process::Killed;
use rustix::process::{Pid, Signal, kill_process};
pub use window::Window;

use super::Home;

const WIDTH: usize = 1100;
const HEIGHT: usize = 800;
const BYTES_PER_PIXEL: usize = 4;
const COLOR_BITS: u32 = 0xFF_FFFF;

pub struct Screen {
    pub home: Home,
    display: String,
    server: Child,
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Asked politely, it removes its socket.
        _ = kill_process(Pid::from_child(&self.server), Signal::TERM);
        _ = self.server.wait();
    }
}

impl Screen {
    pub fn new() -> Self {
        let home = Home::new();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp"])
            .args(["-noreset", "-nocursor"])
            // No auto-repeat, since load can make any tap a long one.
            .arg("-r")
            .args(["-screen", "0", &format!("{WIDTH}x{HEIGHT}x24")])
            .arg("-fbdir")
            .arg(home.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb; tests/run installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            home,
            display: format!(":{}", number.trim()),
            server,
        }
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.home.command(program);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn host(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(&self.home.binary);
        command.args(arguments);
        command
    }

    /// Starts the host, and waits until its window shows something and has the focus.
    pub fn open(&self, arguments: &[&str]) -> Window<'_> {
        self.open_with(&mut self.host(arguments))
    }

    pub fn open_with(&self, host: &mut Command) -> Window<'_> {
        self.home.compile_game_of(host);
        self.open_uncompiled(host)
    }

    pub fn open_uncompiled(&self, host: &mut Command) -> Window<'_> {
        Window::open(self, host.env("DISPLAY", &self.display))
    }

    /// The server keeps its screen in a file, after a header.
    fn pixels(&self, first: usize, count: usize) -> Vec<u32> {
        let file = File::open(self.home.path("Xvfb_screen0")).unwrap();
        let bytes_to_end = BYTES_PER_PIXEL * (WIDTH * HEIGHT - first);
        let offset = file.metadata().unwrap().len() - bytes_to_end as u64;
        let mut bytes = vec![0; BYTES_PER_PIXEL * count];
        file.read_exact_at(&mut bytes, offset).unwrap();
        let (pixels, _) = bytes.as_chunks();
        pixels
            .iter()
            .map(|pixel| u32::from_le_bytes(*pixel) & COLOR_BITS)
            .collect()
    }

    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels(y * WIDTH + x, 1)[0]
    }

    /// It may be half painted.
    fn picture(&self) -> Picture {
        Picture::new(WIDTH, self.pixels(0, WIDTH * HEIGHT))
    }

    pub fn xdotool(&self, line: &str) -> String {
        let output = self
            .command("xdotool")
            .args(line.split_whitespace())
            .output()
            .expect("xdotool; tests/run installs it");
        String::from_utf8(output.stdout).unwrap()
    }

    fn window_ids(&self) -> Vec<String> {
        self.xdotool("search --onlyvisible --name Pixelhost")
            .lines()
            .map(String::from)
            .collect()
    }
}
