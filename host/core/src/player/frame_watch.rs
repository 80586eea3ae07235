//! Tells when a frame has kept its size long enough for the window to follow.

use std::time::Duration;

use crate::frame::Size;

const SHORTEST_WAIT: Duration = Duration::from_millis(400);
/// A frame that has kept its size this long no longer counts as one that changes often.
const CALM_TIME: Duration = Duration::from_secs(15);

pub struct FrameWatch {
    size: Size,
    since: Duration,
    /// It doubles each time the game leaves a size that the window could follow. So the window
    /// soon stands still for a game that keeps changing its frame, at whatever pace.
    wait: Duration,
}

impl Default for FrameWatch {
    fn default() -> Self {
        Self {
            size: Size::default(),
            since: Duration::ZERO,
            wait: SHORTEST_WAIT,
        }
    }
}

impl FrameWatch {
    /// While the game is not running, a change is the person's own, as in the menu.
    pub fn see(&mut self, size: Size, is_running: bool, now: Duration) {
        if size == self.size {
            return;
        }
        if !is_running || now >= self.since + CALM_TIME {
            self.wait = SHORTEST_WAIT;
        } else if self.is_settled(now) {
            self.wait = (2 * self.wait).min(CALM_TIME);
        }
        self.size = size;
        self.since = now;
    }

    pub fn is_settled(&self, now: Duration) -> bool {
        now >= self.since + self.wait
    }
}
