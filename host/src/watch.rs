//! Tells when files have been saved, however the editor does it. notify appears here only.
//!
//! Events are only a reason to look. What counts is content that differs from the last one
//! delivered and has stopped changing.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use xxhash_rust::xxh3::xxh3_64;

use crate::disk::files;

/// How long content must stay the same.
const QUIET: Duration = Duration::from_millis(45);
/// The same for a file that is empty or missing, which is mostly an editor at work.
const QUIET_IF_GONE: Duration = Duration::from_millis(1000);
/// The same while a writer is known to have it open.
const QUIET_IF_OPEN: Duration = Duration::from_secs(5);
/// Between looks while something is changing, and while nothing is.
const BUSY: Duration = Duration::from_millis(10);
const IDLE: Duration = Duration::from_millis(500);

/// A file's number, and what it holds now.
pub type Change = (usize, io::Result<Vec<u8>>);

/// Tells one content from another.
type Digest = Result<u64, io::ErrorKind>;

struct Watched {
    path: PathBuf,
    limit: usize,
    /// The names that events may come under: the path in its real folder, and what it links to.
    names: Vec<PathBuf>,
    delivered: Digest,
    pending: Option<(Digest, Instant)>,
    open_for_writing: bool,
}

fn digest(content: &io::Result<Vec<u8>>) -> Digest {
    content.as_deref().map(xxh3_64).map_err(io::Error::kind)
}

fn names(path: &Path) -> Vec<PathBuf> {
    let in_real_folder = files::parent(path)
        .canonicalize()
        .ok()
        .zip(path.file_name())
        .map(|(folder, name)| folder.join(name));
    [
        std::path::absolute(path).ok(),
        in_real_folder,
        path.canonicalize().ok(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

impl Watched {
    fn look(&mut self) -> Option<io::Result<Vec<u8>>> {
        // A pipe was read once, and has no more to give.
        if self
            .path
            .metadata()
            .is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
        {
            return None;
        }
        let content = files::read(&self.path, self.limit);
        let digest = digest(&content);
        let since = self
            .pending
            .filter(|pending| pending.0 == digest)
            .map_or_else(Instant::now, |pending| pending.1);
        let quiet = match &content {
            _ if self.open_for_writing => QUIET_IF_OPEN,
            Ok(bytes) if !bytes.is_empty() => QUIET,
            _ => QUIET_IF_GONE,
        };
        self.pending = (digest != self.delivered).then_some((digest, since));
        _ = self.pending.take_if(|_| since.elapsed() >= quiet)?;
        (self.delivered, self.open_for_writing) = (digest, false);
        Some(content)
    }
}

struct Watch {
    files: Vec<Watched>,
    /// `None` if the system has no watches to spare. Looking twice a second still works.
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    /// A watched folder was moved or replaced.
    stale: bool,
}

impl Watch {
    /// Watches each file's folder, and the one above to see that folder being replaced.
    fn watch_folders(&mut self) {
        self.files
            .iter_mut()
            .for_each(|file| file.names = names(&file.path));
        let names = self.files.iter().flat_map(|file| &file.names);
        let wanted = names
            .flat_map(|name| {
                name.ancestors()
                    .skip(1)
                    .filter_map(|folder| folder.canonicalize().ok())
                    .take(2)
            })
            .collect();
        if let Some(watcher) = self
            .watcher
            .as_mut()
            .filter(|_| std::mem::take(&mut self.stale) || wanted != self.folders)
        {
            self.folders
                .iter()
                .for_each(|folder| _ = watcher.unwatch(folder));
            self.folders = wanted;
            self.folders
                .iter()
                .for_each(|folder| _ = watcher.watch(folder, RecursiveMode::NonRecursive));
        }
    }

    /// Says whether the event concerns a watched file.
    fn note(&mut self, event: &Event) -> bool {
        let mut concerns = event.need_rescan();
        for (file, path) in
            (0..self.files.len()).flat_map(|file| event.paths.iter().map(move |path| (file, path)))
        {
            let file = &mut self.files[file];
            if file.names.contains(path) {
                concerns = true;
                file.open_for_writing = match event.kind {
                    // Only Linux also reports the close.
                    EventKind::Modify(ModifyKind::Data(_)) => cfg!(target_os = "linux"),
                    EventKind::Access(AccessKind::Close(AccessMode::Write))
                    | EventKind::Modify(ModifyKind::Name(_))
                    | EventKind::Remove(_) => false,
                    _ => file.open_for_writing,
                };
            } else if file.names.iter().any(|name| name.starts_with(path))
                && !matches!(event.kind, EventKind::Modify(ModifyKind::Any))
            {
                (concerns, self.stale, file.open_for_writing) = (true, true, false);
            }
        }
        concerns
    }

    fn run(mut self, events: &Receiver<notify::Result<Event>>, changes: &Sender<Change>) {
        loop {
            self.watch_folders();
            for (number, file) in self.files.iter_mut().enumerate() {
                if file
                    .look()
                    .is_some_and(|content| changes.send((number, content)).is_err())
                {
                    return;
                }
            }
            let looked = Instant::now();
            let mut wait = if self.files.iter().any(|file| file.pending.is_some()) {
                BUSY
            } else {
                IDLE
            };
            while let Some(left) = wait.checked_sub(looked.elapsed()) {
                match events.recv_timeout(left) {
                    Ok(Ok(event)) if self.note(&event) => wait = BUSY,
                    Err(RecvTimeoutError::Disconnected) => std::thread::sleep(left),
                    _ => {}
                }
            }
        }
    }
}

/// Watches files, each with its size limit. The first change of each is its present content, so
/// that a save made just before this call is not lost.
pub fn watch(files: Vec<(PathBuf, usize)>) -> Receiver<Change> {
    let (sender, changes) = mpsc::channel();
    std::thread::spawn(move || {
        let (events, inbox) = mpsc::channel();
        let config = notify::Config::default()
            .with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let delivered = Err(io::ErrorKind::Unsupported);
        let watched = |(path, limit)| Watched {
            path,
            limit,
            names: Vec::new(),
            delivered,
            pending: None,
            open_for_writing: false,
        };
        let files = files.into_iter().map(watched).collect();
        let watcher = RecommendedWatcher::new(events, config).ok();
        Watch {
            files,
            watcher,
            folders: BTreeSet::new(),
            stale: false,
        }
        .run(&inbox, &sender);
    });
    changes
}
