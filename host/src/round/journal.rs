//! All that has entered a round. Played into the same module, it gives the same game.

use std::rc::Rc;

use indexmap::IndexSet;

use super::Answers;
use host_core::declaration::Overrides;
use sdk::abi::save::Save;

/// A count of updates since the round began.
pub type Tick = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    /// This many updates. Two of these are never neighbours.
    Ticks(u32),
    /// An index of `Journal::actions`.
    Press(u32),
    Release(u32),
    /// The pointer moves by this much.
    Move(i32, i32),
    /// An index of `Journal::configs` comes into force.
    Configure(u32),
}

/// A place in the entries: before entry `index`, or `ticks` into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub index: usize,
    pub ticks: u32,
}

/// A hash of the frame and the report, right after a tick's update.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checkpoint {
    pub tick: Tick,
    pub hash: u64,
}

#[derive(Clone)]
pub struct Journal {
    pub seed: u64,
    /// The save that the round began with.
    pub save: Rc<Save>,
    /// By name, so that another build can match them.
    pub actions: IndexSet<String>,
    /// The round starts with the first; the last is the one now in force. A cut removes none.
    pub configs: Vec<Rc<Overrides>>,
    pub answers: Rc<Answers>,
    /// These two describe what one build made of the entries.
    pub checkpoints: Vec<Checkpoint>,
    pub over: Option<Tick>,
    /// How many builds have played the round before this one.
    pub builds: u32,
    /// Whether anything was ever pressed.
    pub touched: bool,
    entries: Vec<Entry>,
    ticks: Tick,
    /// The end after each cut, for whoever keeps a copy up to date.
    cuts: Vec<(Cursor, Tick)>,
}

impl Journal {
    pub fn new(seed: u64, save: Save, configs: Vec<Rc<Overrides>>) -> Self {
        Self {
            seed,
            save: save.into(),
            actions: IndexSet::new(),
            configs,
            answers: Rc::default(),
            checkpoints: Vec::new(),
            over: None,
            builds: 0,
            touched: false,
            entries: Vec::new(),
            ticks: 0,
            cuts: Vec::new(),
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn ticks(&self) -> Tick {
        self.ticks
    }

    pub fn cuts(&self) -> &[(Cursor, Tick)] {
        &self.cuts
    }

    pub fn end(&self) -> Cursor {
        match self.entries.last() {
            Some(&Entry::Ticks(ticks)) => Cursor {
                index: self.entries.len() - 1,
                ticks,
            },
            _ => Cursor {
                index: self.entries.len(),
                ticks: 0,
            },
        }
    }

    pub fn push(&mut self, entry: Entry) {
        self.touched |= matches!(entry, Entry::Press(_));
        if let Entry::Ticks(more) = entry {
            self.ticks += more;
            if let Some(Entry::Ticks(ticks)) = self.entries.last_mut() {
                return *ticks += more;
            }
        }
        self.entries.push(entry);
    }

    /// Removes everything after the cursor.
    pub fn cut(&mut self, at: Cursor) {
        if at >= self.end() {
            return;
        }
        let ticks = |entry| {
            if let Entry::Ticks(ticks) = entry {
                ticks
            } else {
                0
            }
        };
        let kept = at.ticks.min(ticks(self.entries[at.index]));
        self.ticks -= self.entries.drain(at.index..).map(ticks).sum::<u32>();
        if kept > 0 {
            self.push(Entry::Ticks(kept));
        }
        self.checkpoints.truncate(
            self.checkpoints
                .partition_point(|checkpoint| checkpoint.tick <= self.ticks),
        );
        self.over = self.over.filter(|&over| over <= self.ticks);
        self.cuts.push((self.end(), self.ticks));
    }
}
