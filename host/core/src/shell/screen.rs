//! Puts a game's frame, the overlay and the sidebar together into a window's pixels.

use super::sidebar::{self, Layout, ShownLine};
use super::{Overlay, Timeline};
use crate::frame::{Frame, Region, Scaling, Size};
use crate::input::Pointer;
use crate::round::Round;

/// What stands in for a game that has not drawn yet.
pub const BLANK_FRAME: Size = Size {
    width: 320,
    height: 240,
};

/// A place in the window, in its pixels.
#[derive(Clone, Copy)]
struct WindowPoint {
    x: f32,
    y: f32,
}

/// Along one side: the frame's pixel that shows at the middle of a window's pixel.
fn frame_pixel(offset: f32, shown_length: usize, frame_length: usize) -> i32 {
    let middle = f64::from(offset.floor()) + 0.5;
    (middle * frame_length as f64 / shown_length as f64).floor() as i32
}

/// It stays when its lines go, or the game would jump aside at each new round. Only a window of
/// another size starts without it again.
#[derive(Default)]
struct Sidebar {
    lines: Vec<ShownLine>,
    /// The canvas does not show these lines yet.
    has_changed: bool,
    /// How the canvas is shared now.
    layout: Option<Layout>,
    /// The game's part of the canvas.
    stage: Frame,
}

pub struct Screen {
    /// The game's latest frame.
    frame: Frame,
    scaling: Scaling,
    /// The game has changed since it last drew.
    is_stale: bool,
    /// The part of the frame that the canvas does not show yet.
    changed: Option<Region>,
    /// The window's pixels. It is empty while there is no window.
    canvas: Frame,
    /// The overlay that is on the canvas.
    overlay: Overlay,
    sidebar: Option<Sidebar>,
    pointer: Option<WindowPoint>,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            frame: Frame::black(BLANK_FRAME),
            scaling: Scaling::default(),
            is_stale: true,
            changed: None,
            canvas: Frame::default(),
            overlay: Overlay::default(),
            sidebar: None,
            pointer: None,
        }
    }
}

impl Screen {
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn canvas(&self) -> &Frame {
        &self.canvas
    }

    pub fn has_window(&self) -> bool {
        !self.canvas.pixels.is_empty()
    }

    pub fn resize(&mut self, size: Size) {
        self.canvas = Frame::black(size);
        if !self.has_lines() {
            self.sidebar = None;
        }
        self.expose();
    }

    pub fn set_scaling(&mut self, scaling: Scaling) {
        if self.scaling != scaling {
            self.scaling = scaling;
            self.expose();
        }
    }

    /// The window needs all of its pixels again.
    pub fn expose(&mut self) {
        self.changed = Some(self.frame.whole());
    }

    /// Takes the lines that mods show.
    pub fn show_lines(&mut self, lines: Vec<ShownLine>) {
        let shown = self.sidebar.as_ref().map(|sidebar| &sidebar.lines[..]);
        if lines != shown.unwrap_or_default() {
            let sidebar = self.sidebar.get_or_insert_default();
            sidebar.lines = lines;
            sidebar.has_changed = true;
        }
    }

    pub fn has_lines(&self) -> bool {
        let sidebar = self.sidebar.as_ref();
        sidebar.is_some_and(|sidebar| !sidebar.lines.is_empty())
    }

    /// The window's size, or a larger one if the sidebar would make the game smaller in it.
    pub fn with_room_for_sidebar(&self, window: Size) -> Size {
        let game_size = |room| self.scaling.place(self.frame.size, room).size;
        match self.layout(window).filter(|_| self.has_lines()) {
            Some(layout) if game_size(layout.stage) != game_size(window) => {
                sidebar::widened(window)
            }
            _ => window,
        }
    }

    fn layout(&self, window: Size) -> Option<Layout> {
        let sidebar = self.sidebar.as_ref()?;
        Some(Layout::new(
            self.frame.size,
            self.scaling,
            window,
            &sidebar.lines,
        ))
    }

    /// The game's part of the window.
    fn stage_size(&self) -> Size {
        let layout = self.layout(self.canvas.size);
        layout.map_or(self.canvas.size, |layout| layout.stage)
    }

    /// Says whether it was known to be elsewhere.
    pub fn move_pointer(&mut self, x: f32, y: f32) -> bool {
        let old = self.pointer.replace(WindowPoint { x, y });
        old.is_some_and(|old| (old.x, old.y) != (x, y))
    }

    pub fn is_pointer_on_timeline(&self) -> bool {
        self.pointer
            .is_some_and(|point| Timeline::is_at_height(point.y, self.stage_size()))
    }

    pub fn pointer_along_timeline(&self) -> Option<f32> {
        let point = self.pointer.filter(|_| self.has_window())?;
        Some(Timeline::share_at(point.x, self.stage_size()))
    }

    pub fn pointer(&self) -> Option<Pointer> {
        let point = self.pointer.filter(|_| self.has_window())?;
        let frame = self.frame.size;
        let Region { left, top, size } = self.scaling.place(frame, self.stage_size());
        Some(Pointer {
            x: frame_pixel(point.x - left as f32, size.width, frame.width),
            y: frame_pixel(point.y - top as f32, size.height, frame.height),
        })
    }

    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// A game with a fault leaves its last frame standing.
    pub fn draw(&mut self, round: &mut Round) {
        self.is_stale = false;
        let Ok(changed) = round.draw_with(|size, bytes| self.frame.take(size, bytes)) else {
            return;
        };
        match self.changed {
            None => self.changed = changed,
            Some(_) => self.expose(),
        }
    }

    /// Brings the canvas up to date, and returns the part of it that has changed. Presenting costs
    /// many times what a game does, so it is done only for that part.
    pub fn compose(&mut self, overlay: Overlay) -> Option<Region> {
        if overlay != self.overlay {
            self.overlay = overlay;
            self.expose();
        }
        if self.sidebar.is_some() {
            return self.compose_with_sidebar();
        }
        let changed = self.changed.take()?;
        self.frame.scale_with(self.scaling, &mut self.canvas);
        self.overlay.paint(&mut self.canvas);
        Some(
            self.frame
                .scaled_region(changed, self.scaling, &self.canvas),
        )
    }

    fn compose_with_sidebar(&mut self) -> Option<Region> {
        let layout = self.layout(self.canvas.size)?;
        let sidebar = self.sidebar.as_mut()?;
        if sidebar.layout != Some(layout) {
            sidebar.layout = Some(layout);
            sidebar.stage = Frame::black(layout.stage);
            self.changed = Some(self.frame.whole());
        }
        sidebar.has_changed |= self.changed == Some(self.frame.whole());

        let mut changed = None;
        if let Some(part) = self.changed.take() {
            self.frame.scale_with(self.scaling, &mut sidebar.stage);
            self.overlay.paint(&mut sidebar.stage);
            self.canvas.paste(&sidebar.stage, 0, 0);
            changed = Some(self.frame.scaled_region(part, self.scaling, &sidebar.stage));
        }
        if std::mem::take(&mut sidebar.has_changed) {
            let Region { left, top, .. } = layout.sidebar;
            self.canvas.paste(&layout.paint(&sidebar.lines), left, top);
            changed = match changed {
                None => Some(layout.sidebar),
                Some(_) => Some(self.canvas.whole()),
            };
        }
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_reaches_each_corner_of_a_frame_that_fills_the_window() {
        let mut screen = Screen::default();
        screen.resize(Size {
            width: 940,
            height: 700,
        });
        let mut at = |x, y| {
            screen.move_pointer(x, y);
            screen.pointer().map(|pointer| (pointer.x, pointer.y))
        };
        // The frame is 933 pixels wide, after a border of 3.
        assert_eq!(at(3.0, 0.0), Some((0, 0)));
        assert_eq!(at(935.0, 699.0), Some((319, 239)));
        assert_eq!(at(2.0, -1.0), Some((-1, -1)));
        assert_eq!(at(936.0, 700.0), Some((320, 240)));
    }

    #[test]
    fn the_pointer_follows_the_game_when_the_sidebar_moves_it() {
        let mut screen = Screen::default();
        screen.resize(Size {
            width: 1000,
            height: 480,
        });
        screen.move_pointer(300.0, 100.0);
        // The frame is doubled, and centred in the window or in the 756 pixels that are left.
        assert_eq!(screen.pointer(), Some(Pointer { x: 60, y: 50 }));
        screen.show_lines(vec![("a".into(), "b".into())]);
        assert_eq!(screen.pointer(), Some(Pointer { x: 121, y: 50 }));
    }
}
