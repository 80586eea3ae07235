//! A running host and its window. Dropping it is `kill -9`.

use std::process::Command;

use serde_json::Value;

use super::process::Process;
use super::{Bounds, Picture, Screen};
use crate::support::{Ran, eventually, wait_until};

pub struct Window<'a> {
    pub screen: &'a Screen,
    pub process: Process,
    pub id: String,
}

impl<'a> Window<'a> {
    pub(super) fn open(screen: &'a Screen, host: &mut Command) -> Self {
        let known = screen.window_ids();
        let mut process = Process::start(host);
        let id = eventually("the window", || {
            assert_eq!(process.exit_status(), None, "the host ended");
            let mut ids = screen.window_ids().into_iter();
            ids.find(|id| !known.contains(id))
        });
        let window = Self {
            screen,
            process,
            id,
        };
        screen.xdotool(&format!("windowmove --sync {} 0 0", window.id));
        window.focus();
        window.sees("a first frame", |picture| !picture.is_black());
        window
    }

    pub fn focus(&self) {
        self.screen
            .xdotool(&format!("windowfocus --sync {}", self.id));
    }

    /// Where the window is on the screen. Under a window manager, only its size is right.
    pub fn bounds(&self) -> Bounds {
        let line = format!("getwindowgeometry --shell {}", self.id);
        let geometry = self.screen.xdotool(&line);
        let field = |name: &str| {
            let value = geometry.lines().find_map(|line| line.strip_prefix(name));
            value.unwrap().parse().unwrap()
        };
        Bounds::new(field("X="), field("Y="), field("WIDTH="), field("HEIGHT="))
    }

    /// Taps each of these keys. The host may not have seen them yet when this returns.
    pub fn keys(&self, keys: &str) -> &Self {
        self.screen.xdotool(&format!("key {keys}"));
        self
    }

    /// Taps keys so that no time passes for the game between them, or while one is down.
    pub fn keys_at_once(&self, keys: &str) -> &Self {
        self.process.while_stopped(|| {
            self.keys(keys);
        });
        self
    }

    /// Takes the game's own frame with F12. By then, the host has seen all earlier keys.
    #[track_caller]
    pub fn screenshot(&self) -> Picture {
        let taken = self.screenshot_names().len();
        self.keys("F12");
        let name = eventually("a screenshot", || {
            self.screenshot_names().into_iter().nth(taken)
        });
        Picture::from_png(&self.screen.home.read(&name))
    }

    pub fn screenshot_names(&self) -> Vec<String> {
        self.stderr()
            .lines()
            .filter_map(|line| line.strip_prefix("saved "))
            .map(String::from)
            .collect()
    }

    #[track_caller]
    pub fn sees(&self, what: &str, wanted: impl Fn(&Picture) -> bool) -> &Self {
        wait_until(what, || wanted(&self.screen.picture()));
        self
    }

    pub fn stderr(&self) -> String {
        self.process.stderr()
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        wait_until(&format!("`{text}` on stderr"), || {
            self.stderr().contains(text)
        });
        self
    }

    /// Waits for a line with this text, and returns the number that ends the line.
    #[track_caller]
    pub fn number_after(&self, text: &str) -> u32 {
        let stderr = self.says(text).stderr();
        let (_, rest) = stderr.rsplit_once(text).unwrap();
        rest.lines().next().unwrap().trim().parse().unwrap()
    }

    /// For a window that was opened with `--record live.replay`: waits until its replay, verified
    /// as far as it has been written, ends in a report that fits.
    #[track_caller]
    pub fn reaches(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let home = &self.screen.home;
        eventually(what, || {
            let ran = home.host(&["replay", "live.replay", "--verify"]);
            assert!(!ran.stderr.contains("differs"), "{ran:#?}");
            serde_json::from_str(&ran.stdout).ok().filter(&wanted)
        })
    }

    /// Quits through the menu.
    #[track_caller]
    pub fn quit(self) -> Ran {
        self.keys("Escape End Return");
        self.wait()
    }

    /// Waits for the host to end.
    #[track_caller]
    pub fn wait(mut self) -> Ran {
        Ran {
            status: self.process.wait().code().unwrap_or(-1),
            stdout: String::new(),
            stderr: self.stderr(),
        }
    }
}
