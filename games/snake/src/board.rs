//! Which cells are taken. Every operation costs the same on any board, with any snake.

use sdk::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Wall,
    Snake,
    /// With the cell's place in `Board::free_cells`.
    Free(u16),
}

#[derive(Default)]
pub struct Board {
    pub area: Rect,
    /// Row by row.
    contents: Vec<Content>,
    /// In no order. The list is kept so that food finds a cell in one try, however full the board.
    free_cells: Vec<Point>,
}

impl Board {
    pub fn new(width: i32, height: i32, is_wall: impl Fn(Point) -> bool) -> Self {
        let area = Rect::new(0, 0, width, height);
        let mut contents = Vec::with_capacity((width * height) as usize);
        let mut free_cells = Vec::new();
        for cell in area.points() {
            if is_wall(cell) {
                contents.push(Content::Wall);
            } else {
                contents.push(Content::Free(free_cells.len() as u16));
                free_cells.push(cell);
            }
        }
        Self {
            area,
            contents,
            free_cells,
        }
    }

    fn index(&self, cell: Point) -> usize {
        (cell.y * self.area.width + cell.x) as usize
    }

    /// Everything past the edge counts as a wall.
    fn get(&self, cell: Point) -> Content {
        if self.area.contains(cell) {
            self.contents[self.index(cell)]
        } else {
            Content::Wall
        }
    }

    fn set(&mut self, cell: Point, content: Content) {
        let index = self.index(cell);
        self.contents[index] = content;
    }

    pub fn is_wall(&self, cell: Point) -> bool {
        self.get(cell) == Content::Wall
    }

    pub fn is_free(&self, cell: Point) -> bool {
        matches!(self.get(cell), Content::Free(_))
    }

    pub fn is_full(&self) -> bool {
        self.free_cells.is_empty()
    }

    /// Every free cell, beginning with a random one.
    pub fn free_cells_from_random(&self, rng: &mut Rng) -> impl Iterator<Item = Point> {
        let first = rng.index(self.free_cells.len().max(1));
        let (before, from_first) = self.free_cells.split_at(first);
        from_first.iter().chain(before).copied()
    }

    /// Brings a cell past one edge back in at the other.
    pub fn wrap(&self, cell: Point) -> Point {
        let x = cell.x.rem_euclid(self.area.width);
        let y = cell.y.rem_euclid(self.area.height);
        Point::new(x, y)
    }

    /// Puts the snake on a cell. A wall stays a wall.
    pub fn occupy(&mut self, cell: Point) {
        let Content::Free(place) = self.get(cell) else {
            return;
        };
        self.set(cell, Content::Snake);
        // The last free cell fills the gap in the list, and has to learn its new place.
        self.free_cells.swap_remove(usize::from(place));
        if let Some(&moved) = self.free_cells.get(usize::from(place)) {
            self.set(moved, Content::Free(place));
        }
    }

    /// Takes the snake off a cell.
    pub fn vacate(&mut self, cell: Point) {
        if !self.is_wall(cell) {
            self.free(cell);
        }
    }

    /// The cell must be on the board.
    pub fn build_wall(&mut self, cell: Point) {
        self.occupy(cell);
        self.set(cell, Content::Wall);
    }

    /// The cell must be on the board, and a wall.
    pub fn remove_wall(&mut self, cell: Point) {
        self.free(cell);
    }

    fn free(&mut self, cell: Point) {
        let place = self.free_cells.len() as u16;
        self.set(cell, Content::Free(place));
        self.free_cells.push(cell);
    }
}
