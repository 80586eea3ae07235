//! Tells of the event devices in a folder, as they appear.

use std::convert::Infallible;
use std::io;
use std::mem::MaybeUninit;
use std::path::Path;

use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use rustix::io::Errno;

const BUFFER_BYTES: usize = 4096;

/// Passes on each device that is there, then each that is new or whose permissions have changed.
/// It returns only if the folder cannot be watched.
pub fn watch(folder: &Path, mut found: impl FnMut(&Path)) -> io::Result<Infallible> {
    // The watch comes before the listing, so that no device slips in between.
    let watcher = inotify::init(CreateFlags::CLOEXEC).and_then(|watcher| {
        inotify::add_watch(&watcher, folder, WatchFlags::CREATE | WatchFlags::ATTRIB)?;
        Ok(watcher)
    });
    let entries = std::fs::read_dir(folder)?.flatten();
    let numbers = entries.filter_map(|entry| number_of(entry.file_name().to_str()?));
    let mut numbers: Vec<u32> = numbers.collect();
    numbers.sort();
    let mut tell = |number| found(&folder.join(format!("event{number}")));
    for number in numbers {
        tell(number);
    }

    let mut buffer = [MaybeUninit::uninit(); BUFFER_BYTES];
    let mut changes = inotify::Reader::new(watcher?, &mut buffer);
    loop {
        let change = match changes.next() {
            Err(Errno::INTR) => continue,
            change => change?,
        };
        let name = change.file_name().and_then(|name| name.to_str().ok());
        if let Some(number) = name.and_then(number_of) {
            tell(number);
        }
    }
}

fn number_of(file_name: &str) -> Option<u32> {
    file_name.strip_prefix("event")?.parse().ok()
}
