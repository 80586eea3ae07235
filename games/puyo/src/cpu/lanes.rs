//! The search's own field: up to 8 columns and 15 rows in three bit planes. It resolves chains as
//! `Field` does, only much faster, and a property test holds the two equal.

use super::mask::Mask;
use crate::field::{Cell, Field, Link, Puyo};
use crate::score;

pub const MAX_WIDTH: i32 = 8;
/// Visible rows. The hidden row and the first empty cell take the other two bits of a lane.
pub const MAX_HEIGHT: i32 = 14;

/// Each cell holds a 3-bit code: 0 for nothing, 1 for garbage, and a colour from 2 up.
#[derive(Clone, Copy, Debug)]
pub struct Lanes([Mask; 3]);

/// For each puyo, the planes that its code sets.
static CODES: [[Mask; 3]; 6] = {
    let (o, x) = (Mask::EMPTY, Mask::FULL);
    [
        [o, x, o],
        [x, x, o],
        [o, o, x],
        [x, o, x],
        [o, x, x],
        [x, o, o],
    ]
};

/// The rules that a chain depends on.
#[derive(Clone, Copy)]
pub struct Physics {
    pub visible: Mask,
    pub pop: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    pub links: i32,
    pub score: i32,
}

/// The cells that touch one of their own colour above them, and those that do on their right.
#[derive(Clone, Copy)]
pub struct Joins {
    pub above: Mask,
    pub beside: Mask,
}

impl Joins {
    fn grow(self, cells: Mask) -> Mask {
        let vertical = (cells & self.above).up() | cells.down() & self.above;
        cells | vertical | (cells & self.beside).right() | cells.left() & self.beside
    }

    /// The cells with at least one, two and three joins.
    pub fn degrees(self) -> [Mask; 3] {
        let (below, behind) = (self.above.up(), self.beside.right());
        let (one_v, two_v) = (self.above | below, self.above & below);
        let (one_h, two_h) = (self.beside | behind, self.beside & behind);
        [
            one_v | one_h,
            two_v | two_h | one_v & one_h,
            two_v & one_h | two_h & one_v,
        ]
    }

    /// A group has four or more cells exactly if one has three joins, or two joined cells have two
    /// each; and every other cell of it touches one of those.
    #[inline(always)]
    fn cores_of_four(self) -> Mask {
        let [_, two, three] = self.degrees();
        let (stacked, abreast) = (
            two & two.down() & self.above,
            two & two.left() & self.beside,
        );
        three | stacked | stacked.up() | abreast | abreast.right()
    }

    fn groups(self, mut cells: Mask) -> impl Iterator<Item = Mask> {
        std::iter::from_fn(move || {
            let mut group = Some(cells.first()).filter(|first| first.any())?;
            loop {
                let grown = self.grow(self.grow(group));
                if !(grown ^ std::mem::replace(&mut group, grown)).any() {
                    cells = cells.without(group);
                    return Some(group);
                }
            }
        })
    }

    #[cold]
    fn groups_of(self, size: i32) -> Mask {
        let candidates = if size > 4 {
            self.grow(self.cores_of_four())
        } else {
            self.grow(self.degrees()[size as usize - 2])
        };
        if size < 4 {
            return candidates;
        }
        self.groups(candidates)
            .filter(|group| group.count() >= size)
            .fold(Mask::EMPTY, |all, group| all | group)
    }
}

impl Lanes {
    /// The part of a field that is `width` by `height` and one row, from `corner` up and right.
    pub fn of(field: &Field, corner: Cell, width: i32, height: i32) -> Self {
        let mut lanes = Self([Mask::EMPTY; 3]);
        for x in 0..width {
            for slot in (0..=height).map_while(|row| field.get(corner.moved((x, row)))) {
                lanes.put(
                    lanes.occupied().tops() & Mask::column(x as usize),
                    slot.puyo,
                );
            }
        }
        lanes
    }

    pub fn put(&mut self, cells: Mask, puyo: Puyo) {
        let code = &CODES[puyo as usize];
        self.0 = std::array::from_fn(|plane| self.0[plane] | cells & code[plane]);
    }

    pub fn occupied(&self) -> Mask {
        self.0[0] | self.colored()
    }

    fn colored(&self) -> Mask {
        self.0[1] | self.0[2]
    }

    pub fn cells_of(&self, puyo: Puyo) -> Mask {
        let ([a, b, c], code) = (self.0, &CODES[puyo as usize]);
        Mask::FULL.without((a ^ code[0]) | (b ^ code[1]) | (c ^ code[2]))
    }

    pub fn hash(&self) -> u64 {
        let fold = |hash: u64, half: u64| {
            (hash ^ half)
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                .rotate_left(29)
        };
        self.0.iter().fold(0, |hash, plane| {
            fold(fold(hash, plane.bits() as u64), (plane.bits() >> 64) as u64)
        })
    }

    #[inline(always)]
    pub fn joins(&self, visible: Mask) -> Joins {
        let ([a, b, c], cells) = (self.0, self.colored() & visible);
        let same = |shift: fn(Mask) -> Mask| {
            cells.without((a ^ shift(a)) | (b ^ shift(b)) | (c ^ shift(c)))
        };
        Joins {
            above: same(Mask::down) & visible.down(),
            beside: same(Mask::left),
        }
    }

    /// The coloured puyos that pop next.
    #[inline(always)]
    pub fn popping(&self, physics: Physics) -> Mask {
        let joins = self.joins(physics.visible);
        if physics.pop == 4 {
            joins.grow(joins.cores_of_four())
        } else {
            joins.groups_of(physics.pop)
        }
    }

    /// Takes these puyos and the garbage beside them away, and closes the columns up.
    #[inline(always)]
    fn clear(&mut self, popped: Mask, visible: Mask) {
        let mut gaps = popped | (popped.neighbours() & self.0[0] & visible).without(self.colored());
        // Each pass closes the three lowest gaps of every column, which is mostly all of them.
        while gaps.any() {
            for _ in 0..3 {
                let stays = gaps.under_lowest();
                self.0 = self
                    .0
                    .map(|plane| plane & stays | plane.down().without(stays));
                gaps = gaps.down().without(stays);
            }
        }
    }

    /// Plays out a chain whose first link is `popped`, and counts its links.
    #[inline(always)]
    pub fn count_links(&mut self, mut popped: Mask, physics: Physics) -> i32 {
        let mut links = 0;
        while popped.any() {
            self.clear(popped, physics.visible);
            popped = self.popping(physics);
            links += 1;
        }
        links
    }

    /// Plays out a chain, and scores it by the tables of Puyo Puyo Tsu.
    pub fn resolve(&mut self, physics: Physics) -> Chain {
        let (mut lanes, mut chain) = (*self, Chain::default());
        loop {
            let popped = lanes.popping(physics);
            if !popped.any() {
                *self = lanes;
                return chain;
            }
            let puyos = popped.count();
            let link = if puyos < 2 * physics.pop {
                Link {
                    puyos,
                    colors: 1,
                    group_bonus: score::group_bonus(puyos),
                }
            } else {
                lanes.describe(popped, physics)
            };
            chain.links += 1;
            chain.score += score::link(chain.links, puyos, link.colors, link.group_bonus);
            lanes.clear(popped, physics.visible);
        }
    }

    /// A link that may have several groups.
    #[inline(always)]
    fn describe(self, popped: Mask, physics: Physics) -> Link {
        let mut link = Link {
            puyos: popped.count(),
            ..Link::default()
        };
        for &color in &Puyo::ALL[..5] {
            let cells = popped & self.cells_of(color);
            let count = cells.count();
            link.colors += i32::from(count > 0);
            link.group_bonus += if count < 2 * physics.pop {
                score::group_bonus(count)
            } else {
                self.joins(physics.visible)
                    .groups(cells)
                    .map(|group| score::group_bonus(group.count()))
                    .sum()
            };
        }
        link
    }
}
