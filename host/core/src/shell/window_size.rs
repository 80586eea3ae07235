//! How large a window should be for a frame and the bar under it.

use super::bar;
use crate::frame::{Scaling, Size};

/// The game's part is no larger than this, unless the frame or the monitor is large.
const USUAL_ROOM: Size = Size {
    width: 1000,
    height: 740,
};
const ROOM_FOR_LARGE_FRAME: Size = Size {
    width: 1600,
    height: 1000,
};
/// On a large monitor, a window may take this much of each side.
const DESKTOP_PERCENT: usize = 75;
/// What the host's text needs.
const SMALLEST_ROOM: Size = Size {
    width: 480,
    height: 360,
};
const LARGEST_WINDOW: Size = Size {
    width: 4096,
    height: 4096,
};

/// Without a scale, the host chooses. `desktop` is the room that the monitor has for a window, if
/// that is known.
pub fn window_size(frame: Size, scale: Option<usize>, desktop: Option<Size>) -> Size {
    let largest = desktop.unwrap_or(LARGEST_WINDOW).at_most(LARGEST_WINDOW);
    let as_far_as_fits = |room| bar::room_above(bar::window_around(room).at_most(largest));
    if let Some(scale) = scale {
        let room = as_far_as_fits(frame.times(scale));
        return bar::window_around(Scaling::Fill.place(frame, room).size);
    }
    let mut room = if frame.fits_in(USUAL_ROOM) {
        USUAL_ROOM
    } else {
        ROOM_FOR_LARGE_FRAME
    };
    if let Some(desktop) = desktop {
        room = room.at_least(Size {
            width: desktop.width * DESKTOP_PERCENT / 100,
            height: desktop.height * DESKTOP_PERCENT / 100,
        });
    }
    let size = frame.fit(as_far_as_fits(room)).size;
    bar::window_around(size.at_least(SMALLEST_ROOM)).at_most(largest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(width: usize, height: usize) -> Size {
        Size { width, height }
    }

    #[test]
    fn the_host_chooses_a_whole_multiple_that_suits_the_monitor() {
        let on = |desktop| window_size(size(320, 240), None, desktop);
        assert_eq!(on(None), size(960, 720 + 72));
        assert_eq!(on(Some(size(800, 600))), size(640, 480 + 48));
        assert_eq!(on(Some(size(1920, 1080))), size(960, 720 + 72));
        assert_eq!(on(Some(size(2560, 1440))), size(1280, 960 + 72));
        assert_eq!(on(Some(size(3840, 2160))), size(1920, 1440 + 144));
    }

    #[test]
    fn a_scale_holds_as_far_as_the_monitor_allows() {
        let at = |scale| window_size(size(320, 240), Some(scale), Some(size(1920, 1080)));
        assert_eq!(at(1), size(320, 240 + 48));
        assert_eq!(at(4), size(1280, 960 + 72));
        assert_eq!(at(16), size(1296, 972 + 108));
    }

    #[test]
    fn no_window_is_empty_or_larger_than_the_monitor() {
        for frame in [size(1, 1), size(2048, 1), size(1, 2048), size(2048, 1024)] {
            for desktop in [size(1, 1), size(400, 300), size(3840, 2160)] {
                for scale in [None, Some(1), Some(16)] {
                    let window = window_size(frame, scale, Some(desktop));
                    assert!(size(1, 1).fits_in(window) && window.fits_in(desktop));
                }
            }
        }
    }
}
