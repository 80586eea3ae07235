//! The falling pair and its moves.

use sdk::Timer;

use crate::deal::Colors;
use crate::field::{Cell, Field};
use crate::settings::{Action, Settings};

/// Floor kicks lift a pair, so without a limit they could keep it in the air for ever.
const MAX_LIFTS: u32 = 8;
const DOWN: (i32, i32) = (0, -1);

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub axis: Cell,
    /// The child's side, as an index of `Cell::SIDES`.
    pub facing: usize,
    pub colors: Colors,
    pub fall: Timer,
    ground_ticks: u32,
    lifts: u32,
    /// Whether the last rotation was blocked on both sides.
    wedged: bool,
}

impl Pair {
    pub fn new(colors: Colors, field: &Field) -> Self {
        let fall = Timer::default();
        Self {
            axis: field.entry(),
            facing: 0,
            colors,
            fall,
            ground_ticks: 0,
            lifts: 0,
            wedged: false,
        }
    }

    pub fn child(&self) -> Cell {
        self.axis.moved(Cell::SIDES[self.facing])
    }

    fn fits(&self, step: (i32, i32), field: &Field) -> bool {
        field.is_free(self.axis.moved(step)) && field.is_free(self.child().moved(step))
    }

    pub fn is_grounded(&self, field: &Field) -> bool {
        !self.fits(DOWN, field)
    }

    fn shift(&mut self, step: (i32, i32), field: &Field) -> bool {
        let fits = self.fits(step, field);
        if fits {
            self.axis = self.axis.moved(step);
        }
        fits
    }

    /// Does what the action asks, and says whether the pair moved.
    pub fn act(&mut self, action: Action, field: &Field, settings: &Settings) -> bool {
        match action {
            Action::Left => self.shift((-1, 0), field),
            Action::Right => self.shift((1, 0), field),
            Action::Down => self.shift(DOWN, field),
            Action::RotateCw => self.rotate(1, field, settings),
            Action::RotateCcw => self.rotate(3, field, settings),
        }
    }

    fn rotate(&mut self, quarters: usize, field: &Field, settings: &Settings) -> bool {
        let facing = (self.facing + quarters) % 4;
        let (side, far_side) = (
            Cell::SIDES[facing],
            self.axis.moved(Cell::SIDES[(facing + 2) % 4]),
        );
        if field.is_free(self.axis.moved(side)) {
            self.facing = facing;
        } else if field.is_free(far_side) {
            let lifts = side == DOWN;
            if !settings.kicks
                || lifts && (self.axis.row >= field.height() || self.lifts == MAX_LIFTS)
            {
                return false;
            }
            self.lifts += u32::from(lifts);
            (self.axis, self.facing) = (far_side, facing);
        } else if settings.quick_turn && self.wedged && self.axis.x == self.child().x {
            (self.axis, self.facing) = (self.child(), (self.facing + 2) % 4);
        } else {
            self.wedged = true;
            return false;
        }
        self.wedged = false;
        true
    }

    /// Lets one tick of gravity act, and says whether the pair locks.
    pub fn sink(&mut self, speed: f32, field: &Field, lock_delay: u32) -> bool {
        let blocked = self.fall.tick(speed) > 0 && !self.shift(DOWN, field);
        if lock_delay == 0 || speed == 0.0 {
            return blocked;
        }
        let grounded = self.is_grounded(field);
        if grounded {
            self.ground_ticks += 1;
            self.fall = Timer::default();
        }
        grounded && self.ground_ticks >= lock_delay
    }

    /// Both halves, the lower one first.
    pub fn halves(&self) -> [(Cell, crate::field::Puyo); 2] {
        let (axis, child) = ((self.axis, self.colors[0]), (self.child(), self.colors[1]));
        if child.0.row < axis.0.row {
            [child, axis]
        } else {
            [axis, child]
        }
    }

    /// The pair pushed inside a field that has shrunk, if there is room.
    pub fn squeezed(mut self, field: &Field) -> Option<Self> {
        let past_edge = self.axis.x.max(self.child().x) - (field.width() - 1);
        let past_top = self.axis.row.max(self.child().row) - field.height();
        (self.fits((0, 0), field) || self.shift((-past_edge.max(0), -past_top.max(0)), field))
            .then_some(self)
    }
}
