//! One mod's handlers and timers.

use std::collections::BTreeMap;

use super::Topic;
use crate::round::Tick;

/// A Lua function that the mod has handed over. Later ones have higher numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Callback(pub i64);

#[derive(Clone, Default)]
pub struct Agenda {
    handlers: Vec<(Topic, Callback)>,
    /// By when it is due, the period of each timer that repeats.
    timers: BTreeMap<(Tick, Callback), Option<u32>>,
    callbacks_so_far: i64,
}

impl Agenda {
    /// Whether a handler or a timer was ever added, even one that was over at once.
    pub fn was_used(&self) -> bool {
        self.callbacks_so_far > 0
    }

    /// How many handlers and timers there are.
    pub fn count(&self) -> usize {
        self.handlers.len() + self.timers.len()
    }

    pub fn new_callback(&mut self) -> Callback {
        self.callbacks_so_far += 1;
        Callback(self.callbacks_so_far)
    }

    pub fn add_handler(&mut self, topic: Topic, callback: Callback) {
        self.handlers.push((topic, callback));
    }

    pub fn add_timer(&mut self, due: Tick, period: Option<u32>, callback: Callback) {
        self.timers.insert((due, callback), period);
    }

    pub fn remove(&mut self, callback: Callback) {
        self.handlers.retain(|(_, other)| *other != callback);
        self.timers.retain(|(_, other), _| *other != callback);
    }

    pub fn clear(&mut self) {
        self.handlers.clear();
        self.timers.clear();
    }

    /// In the order in which they were added.
    pub fn handlers_of(&self, topic: Topic) -> Vec<Callback> {
        let handlers = self.handlers.iter().filter(|(other, _)| *other == topic);
        handlers.map(|(_, callback)| *callback).collect()
    }

    /// The timer that is due first, if one is, and whether this is its last time.
    pub fn take_due_timer(&mut self, now: Tick) -> Option<(Callback, bool)> {
        let first = self.timers.first_entry()?;
        let (due, callback) = *first.key();
        if due > now {
            return None;
        }
        let period = first.remove();
        if let Some(period) = period {
            self.add_timer(now + period, Some(period), callback);
        }
        Some((callback, period.is_none()))
    }
}
