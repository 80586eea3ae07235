//! Processes that run beside the test.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, prlimit};

use crate::support::{eventually, wait_until};

/// The unit of the times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);
/// Places in `/proc/PID/stat`, counted from the end of the program's name.
const STATE_FIELD: usize = 0;
const USER_TIME_FIELD: usize = 11;
const SYSTEM_TIME_FIELD: usize = 12;

/// A process that ends with this value.
pub struct Killed(pub Child);

impl Drop for Killed {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Process {
    child: Killed,
    /// It comes through a pipe, because a file would be hit by `limit_file_size`.
    stderr: Arc<Mutex<String>>,
    stderr_reader: JoinHandle<()>,
}

impl Drop for Process {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("the host's stderr:\n{}", self.stderr());
        }
    }
}

impl Process {
    pub(super) fn start(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let pipe = BufReader::new(child.stderr.take().unwrap());
        let stderr = Arc::<Mutex<String>>::default();
        let text = stderr.clone();
        let stderr_reader = thread::spawn(move || {
            for line in pipe.lines() {
                let line = line.unwrap() + "\n";
                text.lock().unwrap().push_str(&line);
            }
        });
        Self {
            child: Killed(child),
            stderr,
            stderr_reader,
        }
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.child.0)
    }

    /// The whole lines so far.
    pub fn stderr(&self) -> String {
        self.stderr.lock().unwrap().clone()
    }

    pub(super) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.0.try_wait().unwrap()
    }

    /// After this, `stderr` is complete.
    #[track_caller]
    pub(super) fn wait(&mut self) -> ExitStatus {
        let status = eventually("the host to end", || self.exit_status());
        wait_until("the end of stderr", || self.stderr_reader.is_finished());
        status
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    pub fn while_stopped(&self, action: impl FnOnce()) {
        self.signal(Signal::STOP);
        wait_until("the host to stop", || self.stat_field(STATE_FIELD) == "T");
        action();
        self.signal(Signal::CONT);
    }

    /// No file can grow past this many bytes, as on a full disk.
    pub fn limit_file_size(&self, bytes: u64) {
        let limit = Rlimit {
            current: Some(bytes),
            ..getrlimit(Resource::Fsize)
        };
        prlimit(Some(self.pid()), Resource::Fsize, limit).unwrap();
    }

    pub fn lift_file_size_limit(&self) {
        let usual = getrlimit(Resource::Fsize);
        prlimit(Some(self.pid()), Resource::Fsize, usual).unwrap();
    }

    fn stat_field(&self, place: usize) -> String {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.0.id())).unwrap();
        let (_, fields) = stat.rsplit_once(") ").unwrap();
        fields.split(' ').nth(place).unwrap().into()
    }

    /// Over all threads.
    pub fn processor_time(&self) -> Duration {
        let user: u32 = self.stat_field(USER_TIME_FIELD).parse().unwrap();
        let system: u32 = self.stat_field(SYSTEM_TIME_FIELD).parse().unwrap();
        CLOCK_TICK * (user + system)
    }
}
