//! Pauses a game while its window is not in front, and counts down before it goes on.

use std::time::Duration;

use super::Player;

const COUNT: u32 = 3;
const TIME_PER_NUMBER: Duration = Duration::from_millis(500);

/// Why the game is paused, if the person has not asked for that.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Absence {
    #[default]
    None,
    Away,
    /// The window is in front again, and the game goes on at this time.
    BackAt(Duration),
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
            self.absence = Absence::BackAt(self.now + COUNT * TIME_PER_NUMBER);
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
