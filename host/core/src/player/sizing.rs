//! Decides when the window gets another size.

use super::frame_watch::FrameWatch;
use super::mode::Mode;
use super::{Placement, Player, Request};
use crate::frame::Size;
use crate::shell::{BLANK_FRAME, window_size};

/// The host's latest choice of a size, and what that was made for.
#[derive(Clone, Copy)]
struct ChosenSize {
    /// A window of any other size was sized by the user.
    window: Size,
    frame: Size,
    scale: Option<usize>,
}

#[derive(Default)]
pub(super) struct Sizing {
    desktop: Option<Size>,
    /// There is none yet for a window that was opened before the game had compiled.
    choice: Option<ChosenSize>,
    /// The window has had its one chance to grow for the sidebar.
    has_seen_sidebar: bool,
    watch: FrameWatch,
}

impl Sizing {
    fn choice(&self) -> ChosenSize {
        self.choice.unwrap_or_else(|| ChosenSize {
            window: window_size(BLANK_FRAME, None, self.desktop),
            frame: BLANK_FRAME,
            scale: None,
        })
    }
}

impl Player {
    /// The size that a new window should have for the game's frame and the config. `desktop` is the
    /// room that the monitor has for it, if that is known.
    pub fn window_size(&mut self, desktop: Option<Size>) -> Size {
        self.sizing.desktop = desktop;
        self.draw_game();
        self.choose_window_size()
    }

    pub(super) fn note_placement(&mut self, placement: Placement) {
        self.sizing.desktop = placement.desktop;
        self.fullscreen.note(placement.is_fullscreen, self.now);
    }

    /// Asks for another size if the scale, the frame or a mod's first line calls for one.
    pub(super) fn fit_window(&mut self) {
        let frame = self.screen.frame().size;
        let is_running = matches!(self.mode, Mode::Running | Mode::Rewinding { .. });
        self.sizing.watch.see(frame, is_running, self.now);
        if self.fullscreen.decides_size(self.now) {
            return;
        }
        let window = self.canvas().size;
        let choice = self.sizing.choice();
        let has_new_frame = frame != choice.frame && self.sizing.watch.is_settled(self.now);
        let follows_frame = has_new_frame && window == choice.window;
        let wanted = if follows_frame || self.scale() != choice.scale {
            self.choose_window_size()
        } else if self.screen.has_lines() && !self.sizing.has_seen_sidebar {
            self.grow_for_sidebar()
        } else {
            window
        };
        if wanted != window {
            self.request(Request::ResizeWindow(wanted));
        }
    }

    fn scale(&self) -> Option<usize> {
        self.content.config().scale()
    }

    fn choose_window_size(&mut self) -> Size {
        let frame = self.screen.frame().size;
        let scale = self.scale();
        let window = self.with_room_for_sidebar(window_size(frame, scale, self.sizing.desktop));
        self.sizing.has_seen_sidebar = self.screen.has_lines();
        self.sizing.choice = Some(ChosenSize {
            window,
            frame,
            scale,
        });
        window
    }

    /// A window that the user has sized grows too, and stays the user's.
    fn grow_for_sidebar(&mut self) -> Size {
        self.sizing.has_seen_sidebar = true;
        let window = self.with_room_for_sidebar(self.canvas().size);
        let choice = self.sizing.choice();
        if choice.window == self.canvas().size {
            self.sizing.choice = Some(ChosenSize { window, ..choice });
        }
        window
    }

    fn with_room_for_sidebar(&self, window: Size) -> Size {
        let wanted = self.screen.with_room_for_sidebar(window);
        match self.sizing.desktop {
            Some(desktop) => wanted.at_most(desktop).at_least(window),
            None => wanted,
        }
    }
}
