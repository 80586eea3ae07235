//! Plays a round's journal into its game, and goes back in it.

use std::rc::Rc;

use super::{ActionNumber, Cursor, Entry, Place, Round, Tick, history};
use crate::guest::{ConfigNumber, Event, Fault, Settings};
use crate::limits;

/// What the host spends on an entry of the journal, counted as fuel.
const ENTRY_WORK: u64 = 400;
/// The same for each byte of a config, as text and as the game reads it.
const CONFIG_BYTE_WORK: u64 = 50;

/// Whether what the game asks for on the way is passed on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effects {
    Kept,
    Dropped,
}

impl Round {
    /// Goes silently to the moment right after a tick's update, backwards or forwards. The journal
    /// stays whole.
    pub fn seek(&mut self, tick: Tick) {
        self.begin_seek(tick);
        self.play_silently(tick, u64::MAX);
    }

    /// Goes to the best place from which [`Round::play_silently`] can reach this tick.
    pub fn begin_seek(&mut self, tick: Tick) {
        let Some(moment) = self.history.before(tick) else {
            return;
        };
        // At this very tick, the game may already have had the next one's events.
        let must_go_back = self.fault.is_some() || tick <= self.position.tick;
        let is_shortcut = moment.position.tick > self.position.tick;
        if must_go_back || is_shortcut {
            self.position = moment.position.clone();
            self.fault = self.guest.borrow_mut().restore(&moment.snapshot).err();
            self.set_fuel_limit();
        }
    }

    /// Plays towards this tick for about this much fuel. Says whether there is nothing more to do,
    /// because the tick, the end of the journal or a fault has been reached.
    pub fn play_silently(&mut self, until: Tick, work: u64) -> bool {
        self.play(until, work, Effects::Dropped)
    }

    /// The same with the game's tones and notices.
    pub fn play_aloud(&mut self, until: Tick, work: u64) -> bool {
        self.play(until, work, Effects::Kept)
    }

    fn play(&mut self, until: Tick, work: u64, effects: Effects) -> bool {
        let end = self.journal.end();
        let most_work = self.position.work.saturating_add(work);
        let earlier_effects = self.guest.borrow_mut().effects().len();
        while self.fault.is_none() && self.position.tick < until && self.position.cursor < end {
            if self.position.work >= most_work {
                return false;
            }
            self.answerer.enter(Place::after(self.position.cursor));
            self.fault = self.play_entry().err();
            self.answerer.leave();
            if effects == Effects::Dropped {
                self.guest.borrow_mut().effects().truncate(earlier_effects);
            }
        }
        true
    }

    pub(super) fn start_game(&mut self) -> Result<(), Fault> {
        self.set_fuel_limit();
        let settings = self.settings(ConfigNumber(0));
        let save = self.journal.save.clone();
        let started =
            self.guest
                .borrow_mut()
                .start(self.journal.seed, settings, save, self.answerer.clone());
        self.answerer.leave();
        self.note_fuel();
        started?;
        self.take_snapshot();
        Ok(())
    }

    fn play_entry(&mut self) -> Result<(), Fault> {
        let Cursor {
            index,
            ticks: ticks_played,
        } = self.position.cursor;
        self.position.work += ENTRY_WORK;
        let event = match self.journal.entries()[index] {
            Entry::Ticks(ticks) if ticks_played < ticks => return self.play_tick(),
            Entry::Ticks(_) => None,
            Entry::Press(action) => self.press(action),
            Entry::Release(action) => {
                self.position.held.retain(|&held| held != action);
                self.action_ids[action.0 as usize].map(Event::Release)
            }
            Entry::Move { dx, dy } => {
                let pointer = &mut self.position.pointer;
                pointer.x = pointer.x.wrapping_add(dx);
                pointer.y = pointer.y.wrapping_add(dy);
                Some(Event::Pointer(*pointer))
            }
            Entry::Configure(config) => {
                self.position.config = config;
                Some(Event::Settings(self.settings(config)))
            }
        };
        self.position.cursor = Cursor {
            index: index + 1,
            ticks: 0,
        };
        if let Some(event) = event {
            self.guest.borrow_mut().event(event)?;
            self.position.work += self.note_fuel();
        }
        Ok(())
    }

    fn press(&mut self, action: ActionNumber) -> Option<Event> {
        if self.position.held.contains(&action) {
            return None;
        }
        self.position.held.push(action);
        self.action_ids[action.0 as usize].map(Event::Press)
    }

    fn play_tick(&mut self) -> Result<(), Fault> {
        let is_over = self.guest.borrow_mut().update()?;
        self.position.work += self.note_fuel();
        self.position.cursor.ticks += 1;
        self.position.tick = self.position.tick + 1;
        self.set_fuel_limit();
        if is_over && self.position.over.is_none() {
            self.position.over = Some(self.position.tick);
        }
        if self.position.work >= self.position.snapshot_due {
            self.take_snapshot();
        }
        if self.is_checkpoint_due() {
            let checkpoint = self.checkpoint()?;
            self.journal.checkpoints.push(checkpoint);
        }
        Ok(())
    }

    fn take_snapshot(&mut self) {
        self.position.snapshot_due =
            self.position.work + history::spacing(self.guest.borrow().memory_bytes());
        self.history.record(&self.position, |earlier| {
            self.guest.borrow_mut().snapshot(earlier)
        });
    }

    fn is_checkpoint_due(&self) -> bool {
        let tick = self.position.tick;
        let is_on_interval = self
            .checkpoint_interval
            .is_some_and(|ticks| tick.0.is_multiple_of(ticks));
        is_on_interval
            && self
                .journal
                .checkpoints
                .last()
                .is_none_or(|last| last.tick < tick)
    }

    /// Another release of the host may have counted a little differently. So what has been played
    /// before gets headroom.
    pub(super) fn set_fuel_limit(&mut self) {
        let is_proven = self.position.tick < self.journal.proven_until;
        self.guest.borrow_mut().set_fuel_limit(if is_proven {
            limits::REPLAY_FUEL
        } else {
            limits::FUEL
        });
    }

    /// Returns what the latest call burned.
    pub(super) fn note_fuel(&mut self) -> u64 {
        let fuel = self.guest.borrow().fuel_used();
        self.peak_fuel = self.peak_fuel.max(fuel);
        fuel
    }

    /// One of the journal's configs, as this build reads it.
    fn settings(&mut self, number: ConfigNumber) -> Rc<Settings> {
        let config = self.journal.config(number).clone();
        let mut overrides = config.overrides();
        // The build that was running has checked each config as it came. A later one has not.
        if self.journal.earlier_builds > 0 {
            let passed_over = self.journal.passed_over.entry(number);
            passed_over.or_insert_with(|| self.program.unacceptable(&overrides));
        }
        for name in self.journal.passed_over.get(&number).into_iter().flatten() {
            overrides.remove(name);
        }
        let answers_of = |rule: &str| config.earlier_answers_of(rule).unwrap_or(number);
        let settings = Settings::new(self.program.declaration(), &overrides, answers_of);
        self.position.work += CONFIG_BYTE_WORK * (config.json().len() + settings.bytes()) as u64;
        settings
    }
}
