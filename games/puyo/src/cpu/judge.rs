//! How good a field is to build on.

use super::lanes::{Lanes, Physics};
use super::mask::Mask;
use crate::field::Puyo;

/// The part of the board that the computer plays in.
#[derive(Clone, Copy)]
pub struct Arena {
    pub physics: Physics,
    pub width: usize,
    pub height: i32,
    /// The column where pairs come in.
    pub entry: usize,
    /// What each garbage puyo left on the field costs.
    pub garbage_cost: i32,
}

const LINK: i32 = 1000;
const TRIGGER_HEIGHT: i32 = 250;
const MISSING_PUYO: i32 = -200;
const ROOM_BESIDE_TRIGGER: i32 = 200;
const JOIN: i32 = 150;
const TRIPLE: i32 = -50;
const OFF_SHAPE: i32 = -100;
const WELL_OR_PEAK: i32 = -100;

pub type Heights = [i32; 8];

pub fn heights(lanes: &Lanes) -> Heights {
    let bits = lanes.occupied().bits();
    std::array::from_fn(|x| ((bits >> (16 * x)) as u16).count_ones() as i32)
}

impl Arena {
    /// The columns that a pair can get to: it cannot pass a full one.
    pub fn reach(&self, heights: &Heights) -> std::ops::Range<usize> {
        let full = |x: &usize| heights[*x] >= self.height;
        (0..self.entry).rfind(full).map_or(0, |x| x + 1)
            ..(self.entry..self.width).find(full).unwrap_or(self.width)
    }

    /// `work` grows by the links that had to be tried.
    pub fn judge(&self, lanes: &Lanes, work: &mut u32) -> i32 {
        let heights = heights(lanes);
        let garbage = lanes.cells_of(Puyo::Garbage).count();
        self.potential(lanes, &heights, work) + self.shape(&heights) + self.joins(lanes)
            - garbage * self.garbage_cost
    }

    fn joins(&self, lanes: &Lanes) -> i32 {
        let joins = lanes.joins(self.physics.visible);
        (joins.above.count() + joins.beside.count()) * JOIN + joins.degrees()[1].count() * TRIPLE
    }

    /// Likes a shallow bowl with one side higher, and no narrow wells or peaks.
    fn shape(&self, heights: &Heights) -> i32 {
        let (heights, mut value) = (&heights[..self.width], 0);
        let mean = heights.iter().sum::<i32>() / self.width as i32;
        for (x, &height) in heights.iter().enumerate() {
            let wanted = mean + if 2 * x < self.width { 1 } else { -1 };
            let (left, right) = (
                heights.get(x.wrapping_sub(1)).copied(),
                heights.get(x + 1).copied(),
            );
            let well = left.unwrap_or(99).min(right.unwrap_or(99)) - height;
            let peak = height - left.unwrap_or(99).max(right.unwrap_or(99));
            value += (height - wanted).abs() * OFF_SHAPE + well.max(peak).max(0) * WELL_OR_PEAK;
        }
        value
    }

    /// The best chain that a few puyos of one colour, dropped in one column, would set off.
    fn potential(&self, lanes: &Lanes, heights: &Heights, work: &mut u32) -> i32 {
        let visible = self.physics.visible;
        let tops = lanes.occupied().tops() & visible;
        let reach = self.reach(heights);
        let mut best = 0;
        for &color in &Puyo::ALL[..5] {
            let touching = lanes.cells_of(color).neighbours() & (tops | tops.up());
            if !touching.any() {
                continue;
            }
            for x in reach
                .clone()
                .filter(|&x| (touching & Mask::column(x)).any())
            {
                let (mut trial, mut cell) = (*lanes, tops & Mask::column(x));
                for missing in 1..self.physics.pop.min(4) {
                    trial.put(cell & visible, color);
                    cell = cell.up();
                    *work += 1;
                    let popped = trial.popping(self.physics);
                    if popped.any() {
                        let links = trial.count_links(popped, self.physics);
                        *work += links as u32;
                        if links > 1 {
                            let place = heights[x] * TRIGGER_HEIGHT
                                + self.room(heights, x) * ROOM_BESIDE_TRIGGER;
                            best = best.max(links * LINK + missing * MISSING_PUYO + place);
                        }
                        break;
                    }
                }
            }
        }
        best
    }

    /// The columns around `x` that are no higher than it, where the chain can be made longer.
    fn room(&self, heights: &Heights, x: usize) -> i32 {
        let low = |height: &&i32| **height <= heights[x];
        (heights[..x].iter().rev().take_while(low).count()
            + heights[x + 1..self.width].iter().take_while(low).count()) as i32
    }
}
