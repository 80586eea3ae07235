//! Gets the previews that the library wants, from the cache or from a process each.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::process::ChildStdin;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;

use anyhow::{Context, Result, bail};
use host_core::library::Preview;
use host_core::limits;

use super::preview_process;
use crate::cache::{self, Kind};
use crate::game::Game;

const PREVIEWS: Kind = Kind {
    name: "preview",
    most_bytes: limits::PREVIEW_CACHE_BYTES,
};

/// Holds the standard input of a preview's process, which ends when this is dropped.
type ProcessInput = Mutex<Option<ChildStdin>>;

pub(super) struct Previews {
    /// By their games' numbers, the most wanted first.
    waiting: VecDeque<(usize, PathBuf)>,
    running: HashMap<usize, Arc<ProcessInput>>,
    sender: Sender<(usize, Preview)>,
    finished: Receiver<(usize, Preview)>,
}

impl Previews {
    pub fn new() -> Self {
        let (sender, finished) = mpsc::channel();
        Self {
            waiting: VecDeque::new(),
            running: HashMap::new(),
            sender,
            finished,
        }
    }

    /// These take the place of all that were wanted before, so a slow game that has been scrolled
    /// away holds nothing up.
    pub fn want(&mut self, games: Vec<(usize, PathBuf)>) {
        let is_wanted = |number: usize| games.iter().any(|(wanted, _)| *wanted == number);
        self.running.retain(|&number, _| is_wanted(number));
        self.waiting = games.into();
        self.waiting
            .retain(|(number, _)| !self.running.contains_key(number));
        self.start_some();
    }

    pub fn take_finished(&mut self) -> Vec<(usize, Preview)> {
        let finished: Vec<_> = self.finished.try_iter().collect();
        for (number, _) in &finished {
            self.running.remove(number);
        }
        self.start_some();
        finished
    }

    fn start_some(&mut self) {
        while self.running.len() < limits::PREVIEWS_AT_ONCE
            && let Some((number, game)) = self.waiting.pop_front()
        {
            let input = Arc::<ProcessInput>::default();
            let (weak_input, sender) = (Arc::downgrade(&input), self.sender.clone());
            let work = move || {
                let preview = obtain(&game, &weak_input);
                // A process that was ended has failed through no fault of its game.
                if weak_input.strong_count() > 0 {
                    _ = sender.send((number, preview.unwrap_or_else(failed)));
                }
            };
            if let Err(why) = thread::Builder::new().spawn(work) {
                _ = self.sender.send((number, failed(why.into())));
            }
            self.running.insert(number, input);
        }
    }
}

fn failed(why: anyhow::Error) -> Preview {
    Preview::failed(format!("{why:#}"))
}

fn obtain(game: &Path, input: &Weak<ProcessInput>) -> Result<Preview> {
    let variant = (env!("CARGO_PKG_VERSION"), Preview::VERSION);
    let module = Game::read(game)?.module;
    let entry = cache::Entry::new(&PREVIEWS, &module, variant);
    let cached = entry.as_ref().and_then(cache::Entry::load);
    if let Some(preview) = cached.and_then(|bytes| Preview::from_bytes(&bytes)) {
        return Ok(preview);
    }
    let bytes = run_process(game, input)?;
    let preview = Preview::from_bytes(&bytes).context("its picture could not be taken")?;
    // The process has read the file anew, and a build may have come between.
    let is_unchanged = Game::read(game).is_ok_and(|now| now.module == module);
    if is_unchanged && let Some(entry) = entry {
        entry.store(bytes);
    }
    Ok(preview)
}

fn run_process(game: &Path, input: &Weak<ProcessInput>) -> Result<Vec<u8>> {
    let mut child = preview_process::spawn(game).context("its picture cannot be taken")?;
    if let Some(input) = input.upgrade()
        && let Ok(mut stdin) = input.lock()
    {
        *stdin = child.stdin.take();
    }
    let output = child.wait_with_output()?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let stderr = String::from_utf8_lossy(&output.stderr);
    match stderr.strip_prefix("error: ") {
        Some(error) => bail!("{}", error.trim_end()),
        None => bail!("its picture could not be taken: {}", output.status),
    }
}
