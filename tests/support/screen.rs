//! A private X server, with the real window in it, a keyboard, and eyes.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::{Home, eventually};

const SIZE: (usize, usize) = (1100, 800);

/// A process that ends with this value.
pub struct Killed(pub Child);

impl Drop for Killed {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Screen {
    pub home: Home,
    display: String,
    server: Child,
    /// These tests run in real time, so they take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Asked politely, it removes its socket.
        _ = Command::new("kill")
            .arg(self.server.id().to_string())
            .status();
        _ = self.server.wait();
    }
}

impl Screen {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (turn, home) = (
            TURN.lock().unwrap_or_else(PoisonError::into_inner),
            Home::new(),
        );
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            &format!("{}x{}x24", SIZE.0, SIZE.1),
        ]);
        let mut server = server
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
            _turn: turn,
        }
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.home.command(program);
        command.env("DISPLAY", &self.display);
        command
    }

    /// The server keeps its screen in a file, after a header.
    fn pixels(&self, first: usize, count: usize) -> Vec<u32> {
        let (file, mut bytes) = (
            File::open(self.home.path("Xvfb_screen0")).unwrap(),
            vec![0; 4 * count],
        );
        file.read_exact_at(
            &mut bytes,
            file.metadata().unwrap().len() - 4 * (SIZE.0 * SIZE.1 - first) as u64,
        )
        .unwrap();
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|pixel| u32::from_le_bytes(*pixel) & 0xFF_FFFF)
            .collect()
    }

    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels(y * SIZE.0 + x, 1)[0]
    }

    pub fn xdotool(&self, line: &str) -> String {
        let output = self
            .command("xdotool")
            .args(line.split_whitespace())
            .output();
        String::from_utf8(output.expect("xdotool; tests/run installs it").stdout).unwrap()
    }

    fn windows(&self) -> Vec<String> {
        self.xdotool("search --onlyvisible --name Pixelhost")
            .lines()
            .map(String::from)
            .collect()
    }

    pub fn open(&self, arguments: &[&str]) -> Window<'_> {
        let known = self.windows();
        let log = format!(".stderr-{}", known.len());
        let mut command = self.command(&self.home.binary);
        command
            .args(arguments)
            .stderr(File::create(self.home.path(&log)).unwrap());
        let mut host = Killed(command.spawn().unwrap());
        let id = eventually("the window", || {
            assert!(
                host.0.try_wait().unwrap().is_none(),
                "the host ended: {}",
                self.home.text(&log)
            );
            self.windows().into_iter().find(|id| !known.contains(id))
        });
        self.xdotool(&format!(
            "windowmove --sync {id} 0 0 windowfocus --sync {id}"
        ));
        let window = Window {
            screen: self,
            host,
            id,
            log,
        };
        window.sees("a first frame", |picture| {
            picture.0.iter().any(|&pixel| pixel != 0)
        });
        window
    }
}

#[derive(PartialEq)]
pub struct Picture(pub Vec<u32>);

impl Picture {
    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.0[y * SIZE.0 + x]
    }

    /// Left, top, right and bottom of the pixels that match, the last two inclusive.
    pub fn bounds(&self, matches: impl Fn(u32) -> bool) -> Option<[usize; 4]> {
        let places = self
            .0
            .iter()
            .enumerate()
            .filter(|(_, pixel)| matches(**pixel))
            .map(|(at, _)| (at % SIZE.0, at / SIZE.0));
        places.map(|(x, y)| [x, y, x, y]).reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        })
    }

    /// The dark red of an error's banner.
    pub fn shows_error(&self) -> bool {
        let [_, red, green, blue] = self.at(2, 2).to_be_bytes();
        red > 0x40 && green < 0x20 && blue < 0x20
    }
}

pub struct Window<'a> {
    screen: &'a Screen,
    host: Killed,
    pub id: String,
    log: String,
}

impl Window<'_> {
    pub fn pid(&self) -> u32 {
        self.host.0.id()
    }

    pub fn keys(&self, keys: &str) -> &Self {
        self.screen.xdotool(&format!("key {keys}"));
        self
    }

    pub fn picture(&self) -> Picture {
        Picture(self.screen.pixels(0, SIZE.0 * SIZE.1))
    }

    #[track_caller]
    pub fn sees(&self, what: &str, wanted: impl Fn(&Picture) -> bool) -> Picture {
        eventually(what, || Some(self.picture()).filter(&wanted))
    }

    pub fn stderr(&self) -> String {
        self.screen.home.text(&self.log)
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        eventually(&format!("`{text}` on stderr"), || {
            self.stderr().contains(text).then_some(())
        });
        self
    }

    /// For a window that was opened with `--record live.replay`: waits until its replay, verified
    /// as far as it has been written, ends in a report that fits.
    #[track_caller]
    pub fn reaches(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || {
            let ran = self
                .screen
                .home
                .host(&["replay", "live.replay", "--verify"]);
            assert!(!ran.stderr.contains("differs"), "{ran:#?}");
            serde_json::from_str(&ran.stdout).ok().filter(&wanted)
        })
    }

    /// Quits through the menu, and returns the exit status.
    pub fn quit(self) -> i32 {
        self.keys("Escape Down Down Return");
        self.status()
    }

    pub fn status(mut self) -> i32 {
        eventually("the host to end", || self.host.0.try_wait().unwrap())
            .code()
            .unwrap()
    }
}
