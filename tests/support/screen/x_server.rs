//! An Xvfb of the test's own.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::{HEIGHT, WIDTH};

pub struct XServer {
    pub display: String,
    process: Child,
}

impl XServer {
    pub fn start(depth: u8, flags: &[impl AsRef<OsStr>]) -> Self {
        let mut process = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp"])
            .args(["-noreset", "-nocursor"])
            .args(["-screen", "0", &format!("{WIDTH}x{HEIGHT}x{depth}")])
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb; tests/run installs it");
        let mut number = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            display: format!(":{}", number.trim()),
            process,
        }
    }

    /// Asked politely, it removes its socket.
    pub fn stop(&mut self) {
        if let Ok(None) = self.process.try_wait() {
            _ = kill_process(Pid::from_child(&self.process), Signal::TERM);
            _ = self.process.wait();
        }
    }
}

impl Drop for XServer {
    fn drop(&mut self) {
        self.stop();
    }
}
