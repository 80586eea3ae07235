//! Finds groups from the places where two puyos of one colour touch.

use super::{Mask, STANDARD_POP_SIZE};

#[derive(Clone, Copy)]
pub struct Joins {
    /// The cells that have one of their own colour above them.
    pub up: Mask,
    /// The cells that have one of their own colour on their right.
    pub right: Mask,
}

/// The cells with at least so many joins.
pub struct Degrees {
    pub one: Mask,
    pub two: Mask,
    pub three: Mask,
}

impl Joins {
    /// These cells, and those that are joined to them.
    fn grow(self, cells: Mask) -> Mask {
        let above = (cells & self.up).up();
        let below = cells.down() & self.up;
        let on_the_right = (cells & self.right).right();
        let on_the_left = cells.left() & self.right;
        cells | (above | below) | on_the_right | on_the_left
    }

    pub fn degrees(self) -> Degrees {
        let down = self.up.up();
        let left = self.right.right();
        let one_vertical = self.up | down;
        let two_vertical = self.up & down;
        let one_horizontal = self.right | left;
        let two_horizontal = self.right & left;
        Degrees {
            one: one_vertical | one_horizontal,
            two: two_vertical | two_horizontal | (one_vertical & one_horizontal),
            three: (two_vertical & one_horizontal) | (two_horizontal & one_vertical),
        }
    }

    /// A group has four or more cells exactly if one has three joins, or two joined cells have two
    /// each; and every other cell of it touches one of those.
    #[inline(always)]
    pub fn groups_of_four(self) -> Mask {
        let Degrees { two, three, .. } = self.degrees();
        let stacked = two & two.down() & self.up;
        let side_by_side = two & two.left() & self.right;
        let cores = three | stacked | stacked.up() | side_by_side | side_by_side.right();
        self.grow(cores)
    }

    /// The cells of all groups of at least `size`, for the sizes that few rounds are played with.
    #[cold]
    pub fn groups_of(self, size: i32) -> Mask {
        if size < STANDARD_POP_SIZE {
            let degrees = self.degrees();
            return self.grow(if size == 2 { degrees.one } else { degrees.two });
        }
        let mut candidates = self.groups_of_four();
        let mut large = Mask::EMPTY;
        while candidates.any() {
            let group = self.first_group(candidates);
            if group.count() >= size {
                large = large | group;
            }
            candidates = candidates.without(group);
        }
        large
    }

    /// The whole group of the first of these cells.
    #[inline(always)]
    pub fn first_group(self, cells: Mask) -> Mask {
        let mut group = cells.first();
        loop {
            // Growing twice halves the number of tests.
            let grown = self.grow(self.grow(group));
            if !(grown ^ group).any() {
                return grown;
            }
            group = grown;
        }
    }
}
