//! A game's best rounds on disk. A thread of its own does the work, so a slow disk holds up no tick.

mod folder;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::Result;
pub(super) use folder::{BestFile, Listing};
use host_core::format::replay::{self, Owner};
use host_core::results::{self, BestRound, Retention};
use host_core::text::Message;

use super::Shelf;
use super::outage::Outage;
use super::shelf::SCORES;

/// This often, writes that failed are tried again, and the folder is checked for another host's.
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

/// A best round that has not reached the disk.
#[derive(Clone)]
struct Waiting {
    best: BestRound,
    replay: Arc<[u8]>,
}

impl AsRef<BestRound> for Waiting {
    fn as_ref(&self) -> &BestRound {
        &self.best
    }
}

#[derive(Default)]
struct Shared {
    waiting: Vec<Waiting>,
    /// What the folder holds, if that is news.
    changed: Option<Vec<BestRound>>,
    messages: Vec<Message>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes the thread look at the folder now. The sender is dropped once it has.
type Wake = Option<Sender<()>>;

pub struct Scores {
    shared: Arc<Mutex<Shared>>,
    wakes: SyncSender<Wake>,
}

impl Scores {
    pub fn open(shelf: Shelf, game: Owner) -> Self {
        let shared = Arc::<Mutex<Shared>>::default();
        let (wakes, inbox) = mpsc::sync_channel(1);
        let worker = Worker {
            shelf,
            game,
            shared: shared.clone(),
            modified: None,
            outage: Outage::new(
                "the best rounds wait until the disk works again",
                "the best rounds are stored again, and none is missing",
            ),
        };
        std::thread::spawn(move || worker.run(&inbox));
        Self { shared, wakes }
    }

    pub fn add(&self, best: BestRound, replay: Vec<u8>) {
        let mut shared = lock(&self.shared);
        let rules = best.rules;
        shared.waiting.push(Waiting {
            best,
            replay: replay.into(),
        });
        // While the disk fails, memory has the same limits as the folder.
        let retentions = results::retentions(&shared.waiting, |round| round.replay.len(), rules);
        for (round, retention) in std::mem::take(&mut shared.waiting)
            .into_iter()
            .zip(retentions)
        {
            if retention == Retention::Held {
                shared.waiting.push(round);
            }
        }
        // If the channel is full, the thread is about to wake anyway.
        _ = self.wakes.try_send(None);
    }

    /// Waits until all that has been added is stored, or the disk has refused it.
    pub fn flush(&self) {
        let (sender, done) = mpsc::channel();
        if self.wakes.send(Some(sender)).is_ok() {
            _ = done.recv();
        }
    }

    pub fn has_unwritten(&self) -> bool {
        !lock(&self.shared).waiting.is_empty()
    }

    /// Every best round, stored or waiting, if the folder has been read since this was last called.
    pub fn take_changed(&self) -> Option<Vec<BestRound>> {
        let mut shared = lock(&self.shared);
        let mut all = shared.changed.take()?;
        all.extend(shared.waiting.iter().map(|round| round.best.clone()));
        Some(all)
    }

    pub fn take_messages(&self) -> Vec<Message> {
        std::mem::take(&mut lock(&self.shared).messages)
    }
}

struct Worker {
    shelf: Shelf,
    /// The build that has played last.
    game: Owner,
    shared: Arc<Mutex<Shared>>,
    /// The folder's time just before it was last read.
    modified: Option<SystemTime>,
    outage: Outage,
}

impl Worker {
    fn run(mut self, wakes: &Receiver<Wake>) {
        self.update(&[]);
        loop {
            let wake = wakes.recv_timeout(LOOK_INTERVAL);
            if matches!(wake, Err(RecvTimeoutError::Disconnected)) {
                return;
            }
            let stored = self.store_waiting();
            if !stored.is_empty() || self.read_modified() != self.modified {
                self.update(&stored);
            }
            drop(wake);
        }
    }

    fn read_modified(&self) -> Option<SystemTime> {
        let folder = self.shelf.path(SCORES).ok()?;
        folder.metadata().ok()?.modified().ok()
    }

    /// Returns those that are on disk now.
    fn store_waiting(&mut self) -> Vec<BestRound> {
        let waiting = lock(&self.shared).waiting.clone();
        let mut stored = Vec::new();
        let mut result: Result<()> = Ok(());
        for round in waiting {
            match folder::store(&self.shelf, &round.best, &round.replay) {
                Ok(()) => stored.push(round.best),
                Err(why) => result = Err(why),
            }
            if let Some(owner) = replay::read_owner(&round.replay) {
                self.game = owner;
            }
        }
        let message = self.outage.note(&result);
        lock(&self.shared).messages.extend(message);
        stored
    }

    /// Reads the folder, and removes what the newly `stored` rounds have displaced.
    fn update(&mut self, stored: &[BestRound]) {
        self.modified = self.read_modified();
        let mut messages = Vec::new();
        let mut listing = Listing::of(&self.shelf, &self.game);
        listing.set_damaged_aside(&mut messages);
        if let Some(newest) = stored.last() {
            listing.prune(newest, &mut messages);
        }
        let mut shared = lock(&self.shared);
        shared.messages.extend(messages);
        shared.waiting.retain(|round| !stored.contains(&round.best));
        shared.changed = Some(listing.files.into_iter().map(|file| file.best).collect());
    }
}
