//! How groups pop. They are marked first and cleared later, so that the view can show them go.

use super::{Cell, Field, Motion, Puyo, Side};
use crate::score;

/// What pops in one link of a chain. Garbage is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub puyos: i32,
    pub colors: i32,
    pub group_bonus: i32,
}

/// Finds each group of a field once.
struct GroupFinder {
    /// One bit a row, for each column.
    seen: Vec<u32>,
    /// The latest group. It is kept here so that one allocation serves them all.
    group: Vec<Cell>,
}

impl GroupFinder {
    fn new(field: &Field) -> Self {
        Self {
            seen: vec![0; field.columns.len()],
            group: Vec::new(),
        }
    }

    /// The cells of this colour that are joined to `start`; none if they were found before.
    fn find(&mut self, field: &Field, start: Cell, color: Puyo) -> &[Cell] {
        self.group.clear();
        self.add_if_new(start);
        let mut visited = 0;
        while let Some(&cell) = self.group.get(visited) {
            for side in Side::ALL {
                let neighbour = cell.neighbour(side);
                if field.visible(neighbour) == Some(color) {
                    self.add_if_new(neighbour);
                }
            }
            visited += 1;
        }
        &self.group
    }

    fn add_if_new(&mut self, cell: Cell) {
        let column = &mut self.seen[cell.x as usize];
        let bit = 1 << cell.row;
        if *column & bit == 0 {
            *column |= bit;
            self.group.push(cell);
        }
    }
}

impl Field {
    /// Brings everything to rest, then marks each group of at least `pop_size` puyos.
    pub fn mark_link(&mut self, pop_size: usize) -> Option<Link> {
        for slot in self.columns.iter_mut().flatten() {
            slot.motion = Motion::Resting;
        }
        let mut finder = GroupFinder::new(self);
        let mut link = Link::default();
        let mut color_bits = 0u32;
        for x in 0..self.width() {
            for row in 0..self.top(x) {
                let start = Cell::new(x, row);
                let color = match self.visible(start) {
                    None | Some(Puyo::Garbage) => continue,
                    Some(color) => color,
                };
                let group = finder.find(self, start, color);
                if group.len() >= pop_size {
                    link.puyos += group.len() as i32;
                    link.group_bonus += score::group_bonus(group.len() as i32);
                    color_bits |= 1 << color as u32;
                    self.mark_group(group);
                }
            }
        }
        link.colors = color_bits.count_ones() as i32;
        if link.puyos > 0 { Some(link) } else { None }
    }

    /// Garbage beside a group goes with it.
    fn mark_group(&mut self, group: &[Cell]) {
        for &cell in group {
            self.mark(cell);
            for side in Side::ALL {
                let neighbour = cell.neighbour(side);
                if self.visible(neighbour) == Some(Puyo::Garbage) {
                    self.mark(neighbour);
                }
            }
        }
    }

    fn mark(&mut self, cell: Cell) {
        self.columns[cell.x as usize][cell.row as usize].motion = Motion::Popping;
    }

    /// Removes what is marked, and closes the columns up.
    pub fn clear_marked(&mut self) {
        for column in &mut self.columns {
            let mut gaps_below = 0;
            for slot in column.iter_mut() {
                if slot.motion == Motion::Popping {
                    gaps_below += 1;
                } else if gaps_below > 0 {
                    slot.motion = Motion::Fell { rows: gaps_below };
                } else {
                    slot.motion = Motion::Resting;
                }
            }
            column.retain(|slot| slot.motion != Motion::Popping);
        }
    }
}
