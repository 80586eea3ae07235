//! Which cells are taken. Every operation costs the same on any board, with any snake.

use sdk::prelude::*;

#[derive(Clone, Copy)]
struct Cell {
    wall: bool,
    /// Its place in `Board::free`, unless a wall or the snake is on it.
    slot: Option<u16>,
}

pub struct Board {
    pub area: Rect,
    cells: Vec<Cell>,
    free: Vec<Point>,
}

impl Board {
    pub fn new(width: i32, height: i32, wall: impl Fn(Point) -> bool) -> Self {
        let area = Rect::new(0, 0, width, height);
        let cells = area
            .points()
            .map(|at| Cell {
                wall: wall(at),
                slot: None,
            })
            .collect();
        let mut board = Self {
            area,
            cells,
            free: Vec::new(),
        };
        area.points().for_each(|at| board.leave(at));
        board
    }

    fn index(&self, at: Point) -> usize {
        (at.y * self.area.width + at.x) as usize
    }

    /// The edge counts as a wall.
    pub fn is_wall(&self, at: Point) -> bool {
        !self.area.contains(at) || self.cells[self.index(at)].wall
    }

    pub fn is_free(&self, at: Point) -> bool {
        self.area.contains(at) && self.cells[self.index(at)].slot.is_some()
    }

    pub fn free_cells(&self) -> &[Point] {
        &self.free
    }

    pub fn wrap(&self, at: Point) -> Point {
        Point::new(
            at.x.rem_euclid(self.area.width),
            at.y.rem_euclid(self.area.height),
        )
    }

    pub fn enter(&mut self, at: Point) {
        let index = self.index(at);
        let Some(slot) = self.cells[index].slot.take() else {
            return;
        };
        self.free.swap_remove(slot.into());
        if let Some(&moved) = self.free.get(usize::from(slot)) {
            let index = self.index(moved);
            self.cells[index].slot = Some(slot);
        }
    }

    pub fn leave(&mut self, at: Point) {
        let index = self.index(at);
        if !self.cells[index].wall {
            self.cells[index].slot = Some(self.free.len() as u16);
            self.free.push(at);
        }
    }
}
