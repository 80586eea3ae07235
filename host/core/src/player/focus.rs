//! Pauses a game while its window is not in front, and counts down before it goes on.

use std::time::Duration;

use super::Player;

/// Why the game is paused, if the person has not asked for that.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum AutoPause {
    #[default]
    None,
    Unfocused,
    /// The game goes on at this time.
    CountdownUntil(Duration),
}

impl Player {
    pub(super) fn pause_for_lost_focus(&mut self) {
        let is_wanted = !self.content.is_replay() && self.content.config().pauses_unfocused();
        let would_go_on = !self.mode.is_paused() || self.auto_pause != AutoPause::None;
        if is_wanted && would_go_on && !self.content.has_ended() {
            self.set_paused(true);
            self.auto_pause = AutoPause::Unfocused;
        }
    }

    pub(super) fn begin_countdown_for_gained_focus(&mut self) {
        if self.auto_pause == AutoPause::Unfocused {
            self.begin_countdown();
        }
    }
}
