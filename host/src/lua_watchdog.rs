//! Ends the process if Lua is stuck where its time limit cannot stop it.
//!
//! A few operations inside Lua never call the hook, and only a config that is made for it keeps one
//! busy for long. No thread can be stopped from outside, so all that is left is to say why and go.
//! The round is on disk by then, as after any crash.

use std::process;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;
use host_core::limits;

use crate::commands::CANNOT_RUN;
use crate::terminal;

const LOOK_INTERVAL: Duration = Duration::from_secs(1);
const NO_RUN: u64 = 0;

static RUNS_SO_FAR: AtomicU64 = AtomicU64::new(0);
/// Counted from 1. The binary runs Lua on one thread only.
static CURRENT_RUN: AtomicU64 = AtomicU64::new(NO_RUN);

pub fn start() {
    // A machine that cannot spare a thread may still play.
    _ = thread::Builder::new().spawn(watch);
}

pub(crate) fn note_start_of_run() {
    let run = RUNS_SO_FAR.fetch_add(1, Ordering::Relaxed) + 1;
    CURRENT_RUN.store(run, Ordering::Relaxed);
}

pub(crate) fn note_end_of_run() {
    CURRENT_RUN.store(NO_RUN, Ordering::Relaxed);
}

/// It counts the processor's time, so a busy or sleeping machine does not set it off.
fn watch() {
    let mut watched_run = NO_RUN;
    let mut first_seen = Duration::ZERO;
    loop {
        thread::sleep(LOOK_INTERVAL);
        let Ok(now) = ProcessTime::try_now() else {
            return;
        };
        let run = CURRENT_RUN.load(Ordering::Relaxed);
        if run == NO_RUN || run != watched_run {
            watched_run = run;
            first_seen = now.as_duration();
        } else if now.as_duration().saturating_sub(first_seen) > limits::LUA_STUCK_TIME {
            give_up();
        }
    }
}

fn give_up() -> ! {
    let seconds = limits::LUA_STUCK_TIME.as_secs();
    terminal::print(&format!(
        "error: the config has kept Lua busy for over {seconds} s, in a step that cannot be \
         interrupted, such as a circle of `__call`\n\
         help: undo its last edit, or add `--no-config`. `--resume` goes on with a round in play"
    ));
    process::exit(CANNOT_RUN.into())
}
