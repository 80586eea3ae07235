//! Pauses a game while its window is not in front, and counts down before it goes on. A round for
//! two begins with the same countdown.

use std::time::Duration;

use super::Player;
use super::content::Content;
use super::mode::Mode;

const COUNT: u32 = 3;
const TIME_PER_NUMBER: Duration = Duration::from_millis(500);

/// Why the game is paused, if the person has not asked for that.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Absence {
    #[default]
    None,
    Away,
    /// The game goes on at this time.
    BackAt(Duration),
}

/// Whoever did not press the key that starts a round for two needs time to get ready.
#[derive(Default)]
pub(super) struct Readiness {
    /// The round for two that has had its countdown, since the menu was last open.
    counted_round: Option<u64>,
}

impl Player {
    pub(super) fn pause_for_lost_focus(&mut self) {
        let is_wanted = !self.content.is_replay() && self.content.config().pauses_unfocused();
        let would_go_on = !self.mode.is_paused() || self.absence != Absence::None;
        if is_wanted && would_go_on && !self.content.has_ended() {
            self.set_paused(true);
            self.absence = Absence::Away;
        }
    }

    pub(super) fn begin_countdown_for_gained_focus(&mut self) {
        if self.absence == Absence::Away {
            self.begin_countdown();
        }
    }

    fn begin_countdown(&mut self) {
        self.set_paused(true);
        self.absence = Absence::BackAt(self.now + COUNT * TIME_PER_NUMBER);
    }

    /// Call this before any tick that may be the first of a round for two, or the first after the
    /// menu.
    pub(super) fn count_down_for_two_if_due(&mut self) {
        let Content::Game(session) = &self.content else {
            return;
        };
        let round = Some(session.round_number());
        match self.mode {
            Mode::Menu { .. } => self.readiness.counted_round = None,
            _ if !session.is_for_several_people() => self.readiness.counted_round = None,
            _ if self.readiness.counted_round == round => {}
            // Coming back counts down anyway.
            Mode::Paused if self.absence == Absence::Away => self.readiness.counted_round = round,
            // It counts down once the pause ends.
            Mode::Paused if self.absence == Absence::None => {}
            Mode::Running | Mode::Paused => {
                self.readiness.counted_round = round;
                if !self.content.has_ended() {
                    self.begin_countdown();
                }
            }
            _ => {}
        }
    }

    pub(super) fn go_on_after_countdown(&mut self) {
        if matches!(self.absence, Absence::BackAt(time) if self.now >= time) {
            self.set_paused(false);
        }
    }

    /// The number that the countdown is at.
    pub(super) fn countdown(&self) -> Option<u32> {
        let Absence::BackAt(time) = self.absence else {
            return None;
        };
        let left = time.saturating_sub(self.now);
        Some(left.div_duration_f32(TIME_PER_NUMBER).ceil() as u32)
    }
}
