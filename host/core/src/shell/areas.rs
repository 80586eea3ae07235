//! How a window is shared. No two of its areas overlap, and together they cover it.
//!
//! ```text
//! +-----------------+---------+
//! | stage           | sidebar |
//! |    +-------+    |         |
//! |    | frame |    |         |
//! |    +-------+    |         |
//! +-----------------+---------+
//! | bar                       |
//! +---------------------------+
//! ```

use super::sidebar::{ShownLine, Sidebar};
use super::{Font, bar};
use crate::frame::{Region, Scaling, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Areas {
    /// The game's part, at the top left.
    pub stage: Size,
    /// Where on the stage the frame shows.
    pub frame: Region,
    pub sidebar: Option<Sidebar>,
    pub bar: Region,
    pub font: Font,
}

impl Areas {
    /// Without `lines` there is no sidebar.
    pub fn new(window: Size, frame: Size, scaling: Scaling, lines: Option<&[ShownLine]>) -> Self {
        let room = bar::room_above(window);
        let sidebar = lines.map(|lines| Sidebar::new(frame, scaling, room, lines));
        let stage = sidebar.map_or(room, |sidebar| sidebar.stage);
        Self {
            stage,
            frame: scaling.place(frame, stage),
            sidebar,
            bar: Region::new(0, room.height, window.width, window.height - room.height),
            font: Font::for_page(window),
        }
    }
}
