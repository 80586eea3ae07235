//! Where things are. They are placed on a plan of 320x240, which is zoomed for large boards.

use sdk::prelude::*;

use crate::board::Board;

const PLAN_WIDTH: i32 = 320;
const PLAN_HEIGHT: i32 = 240;
/// The square of the plan that holds the board. The score panel takes the rest.
const STAGE_SIZE: i32 = 224;
pub const STAGE_CENTER: i32 = 120;

/// The smallest cell with room for a face, in pixels.
const FACE_CELL_SIZE: i32 = 10;
const MAX_CELL_SIZE: i32 = 32;
/// Cells below this size are drawn with less detail.
const TINY_CELL_SIZE: i32 = 8;

/// How much larger than the plan the frame is. Each zoom fills a 960x720 window exactly.
#[derive(Clone, Copy)]
pub struct Zoom {
    halves: i32,
}

impl Zoom {
    const NONE: Self = Self { halves: 2 };
    const ONE_AND_A_HALF: Self = Self { halves: 3 };
    const TRIPLE: Self = Self { halves: 6 };

    /// The least that leaves room for a face in each of this many cells.
    fn for_cells(count: i32) -> Self {
        for zoom in [Self::NONE, Self::ONE_AND_A_HALF] {
            if zoom.cell_size(count) >= FACE_CELL_SIZE {
                return zoom;
            }
        }
        Self::TRIPLE
    }

    fn cell_size(self, count: i32) -> i32 {
        (self.apply(STAGE_SIZE) / count).min(MAX_CELL_SIZE)
    }

    /// A length on the plan, in pixels.
    pub fn apply(self, length: i32) -> i32 {
        length * self.halves / 2
    }

    /// The zoom rounded down, since text has only whole scales.
    pub fn whole(self) -> i32 {
        self.apply(1)
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub zoom: Zoom,
    pub cell_size: i32,
    /// The board's place in the frame.
    pub board: Rect,
}

impl Layout {
    pub fn of(board: &Board) -> Self {
        let longer_side = board.area.width.max(board.area.height);
        let zoom = Zoom::for_cells(longer_side);
        let cell_size = zoom.cell_size(longer_side);
        let width = board.area.width * cell_size;
        let height = board.area.height * cell_size;
        let center = zoom.apply(STAGE_CENTER);
        Self {
            zoom,
            cell_size,
            board: Rect::new(center - width / 2, center - height / 2, width, height),
        }
    }

    pub fn frame_size(self) -> (i32, i32) {
        (self.zoom.apply(PLAN_WIDTH), self.zoom.apply(PLAN_HEIGHT))
    }

    pub fn board_with_edge(self) -> Rect {
        self.board.inset(-self.zoom.apply(2))
    }

    pub fn has_tiny_cells(self) -> bool {
        self.cell_size < TINY_CELL_SIZE
    }

    /// A cell's pixels, counted from the board's corner.
    pub fn square(self, cell: Point) -> Rect {
        let size = self.cell_size;
        Rect::new(cell.x * size, cell.y * size, size, size)
    }
}
