//! The controls of a replay: seeking, its speed, and taking it over.

use std::sync::Arc;

use sdk::abi::TICKS_PER_SECOND;

use super::Player;
use super::content::Content;
use super::mode::Mode;
use super::viewer::Viewer;
use crate::guest::Program;
use crate::input::{Key, Stroke};
use crate::round::{Journal, Rewind, Tick};
use crate::shell::{Line, Timeline, hints};

const SEEK_TICKS: u32 = 5 * TICKS_PER_SECOND;
const SLOWEST: f64 = 0.25;
const FASTEST: f64 = 8.0;

/// A key that was pressed during a seek, and counts once that has reached its goal.
struct WaitingPress {
    key: Key,
    goal: Tick,
}

pub(super) struct Playback {
    pub speed: f64,
    /// The button went down on the timeline, and is still down.
    is_dragging: bool,
    is_taken_over: bool,
    waiting_press: Option<WaitingPress>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            speed: 1.0,
            is_dragging: false,
            is_taken_over: false,
            waiting_press: None,
        }
    }
}

impl Player {
    fn viewer(&self) -> Option<&Viewer> {
        match &self.content {
            Content::Replay(viewer) => Some(viewer),
            Content::Game(_) => None,
        }
    }

    /// The round up to where the person chose to play on, and the build that was playing it.
    pub fn take_over(&self) -> Option<(Arc<Program>, Journal)> {
        let round = self.round();
        let taken = || (round.program().clone(), round.journal_until_now());
        self.playback.is_taken_over.then(taken)
    }

    /// For a key that none of the host's actions has.
    pub(super) fn key_in_replay(&mut self, key: Key, stroke: Stroke) {
        let Some(viewer) = self.viewer() else {
            return;
        };
        let (previous, next) = (viewer.previous_round(), viewer.next_round());
        let is_at_rest = self.mode.is_round_at_rest();
        match (key.name(), stroke) {
            ("Left", _) => self.seek(self.tick_in_view().back(SEEK_TICKS)),
            ("Right", _) => self.seek(self.tick_in_view() + SEEK_TICKS),
            (_, Stroke::Repeat) => {}
            ("Home", _) => self.seek(Tick::START),
            ("End", _) => self.seek(Tick::END),
            ("Up", _) => self.playback.speed = (self.playback.speed * 2.0).min(FASTEST),
            ("Down", _) => self.playback.speed = (self.playback.speed / 2.0).max(SLOWEST),
            ("PageUp", _) if is_at_rest => self.turn_to(previous.map(|(number, _)| number)),
            ("PageDown", _) if is_at_rest => self.turn_to(next),
            ("Space", _) if is_at_rest => {
                self.playback.is_taken_over = true;
                self.close();
            }
            ("PageUp" | "PageDown" | "Space", _) if matches!(self.mode, Mode::Rewinding { .. }) => {
                let goal = self.tick_in_view();
                self.playback.waiting_press = Some(WaitingPress { key, goal });
            }
            ("MouseLeft", _) => {
                self.playback.is_dragging = self.screen.is_pointer_on_timeline();
                self.follow_drag();
            }
            _ => {}
        }
    }

    /// A seek that was cancelled on its way takes the press with it.
    pub(super) fn take_waiting_press(&mut self) {
        if self.mode.is_round_at_rest()
            && let Some(press) = self.playback.waiting_press.take()
            && self.round().tick() >= press.goal
        {
            self.key_in_replay(press.key, Stroke::First);
        }
    }

    fn turn_to(&mut self, round: Option<usize>) {
        if let Some(number) = round {
            self.silence();
            self.open_replay_round(number);
        }
    }

    pub(super) fn key_up_in_replay(&mut self, key: Key) {
        if key.name() == "MouseLeft" {
            self.playback.is_dragging = false;
        }
    }

    pub(super) fn follow_drag(&mut self) {
        if self.playback.is_dragging
            && let Some(viewer) = self.viewer()
            && let Some(share) = self.screen.pointer_along_timeline()
        {
            let tick = f64::from(viewer.last_tick().0) * f64::from(share);
            self.seek(Tick(tick.round() as u32));
        }
    }

    /// Where the replay is, or is on its way to.
    fn tick_in_view(&self) -> Tick {
        match &self.mode {
            Mode::Rewinding { rewind, .. } => rewind.goal(),
            _ => self.round().tick(),
        }
    }

    fn seek(&mut self, tick: Tick) {
        let Some(goal) = self.viewer().map(|viewer| tick.min(viewer.last_tick())) else {
            return;
        };
        match &mut self.mode {
            Mode::Running | Mode::Paused => self.begin_rewinding(Rewind::to(goal)),
            Mode::Rewinding {
                rewind,
                has_arrived,
                ..
            } => {
                *rewind = Rewind::to(goal);
                *has_arrived = false;
            }
            _ => {}
        }
    }

    /// Only a replay has one.
    pub(super) fn timeline(&self) -> Option<Timeline> {
        Some(Timeline::new(
            self.tick_in_view(),
            self.viewer()?.last_tick(),
        ))
    }

    /// For a replay that runs or is paused.
    pub(super) fn replay_status(&self) -> Option<Line> {
        let viewer = self.viewer()?;
        let mut status = format!(
            "{} / {}",
            self.tick_in_view().clock(),
            viewer.last_tick().clock()
        );
        if viewer.round_count() > 1 {
            status += &format!(
                ", round {} of {}",
                viewer.number() + 1,
                viewer.round_count()
            );
        }
        if self.mode.is_paused() {
            status += ", paused";
        } else {
            status += &format!(", speed {}", self.playback.speed);
        }
        Some(Line::status(&status).with([
            hints::of_keys(&["Left", "Right"], "Seek"),
            hints::of_keys(&["Up", "Down"], "Speed"),
            hints::of_key("Space", "Play from here"),
        ]))
    }
}
