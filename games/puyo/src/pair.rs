//! The falling pair and its moves.

use sdk::Timer;

use crate::deal::Colors;
use crate::field::{Cell, Field, Puyo, Side, Step};
use crate::settings::{Action, Settings};

/// Floor kicks lift a pair, so without a limit they could keep it in the air for ever.
const MAX_FLOOR_KICKS: u32 = 8;

#[derive(Clone, Copy)]
pub struct Half {
    pub cell: Cell,
    pub puyo: Puyo,
}

/// Two puyos: the child turns around the axis.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub axis: Cell,
    /// The side of the axis that the child is on.
    pub facing: Side,
    pub colors: Colors,
    fall_timer: Timer,
    ground_ticks: u32,
    floor_kicks: u32,
    /// Whether the last rotation was blocked on both sides.
    wedged: bool,
}

impl Pair {
    pub fn new(colors: Colors, field: &Field) -> Self {
        Self {
            axis: field.entry(),
            facing: Side::Up,
            colors,
            fall_timer: Timer::default(),
            ground_ticks: 0,
            floor_kicks: 0,
            wedged: false,
        }
    }

    pub fn child(&self) -> Cell {
        self.axis.neighbour(self.facing)
    }

    /// Both halves, the lower one first.
    pub fn halves(&self) -> [Half; 2] {
        let axis = Half {
            cell: self.axis,
            puyo: self.colors.axis,
        };
        let child = Half {
            cell: self.child(),
            puyo: self.colors.child,
        };
        match self.facing {
            Side::Down => [child, axis],
            _ => [axis, child],
        }
    }

    pub fn is_vertical(&self) -> bool {
        matches!(self.facing, Side::Up | Side::Down)
    }

    pub fn is_grounded(&self, field: &Field) -> bool {
        !self.moved(Side::Down.step()).fits(field)
    }

    /// How far it has come towards the next row, from 0 to 1.
    pub fn fall_progress(&self) -> f32 {
        self.fall_timer.progress()
    }

    pub fn restart_fall(&mut self) {
        self.fall_timer = Timer::default();
    }

    fn moved(mut self, step: Step) -> Self {
        self.axis = self.axis.moved(step);
        self
    }

    pub fn fits(&self, field: &Field) -> bool {
        field.is_free(self.axis) && field.is_free(self.child())
    }

    /// Does what the action asks, and says whether the pair moved.
    pub fn try_action(&mut self, action: Action, field: &Field, settings: &Settings) -> bool {
        match action {
            Action::Left => self.try_shift(Side::Left, field),
            Action::Right => self.try_shift(Side::Right, field),
            Action::Down => self.try_shift(Side::Down, field),
            Action::RotateCw => self.try_rotate(self.facing.clockwise(), field, settings),
            Action::RotateCcw => self.try_rotate(self.facing.anticlockwise(), field, settings),
        }
    }

    fn try_shift(&mut self, side: Side, field: &Field) -> bool {
        let moved = self.moved(side.step());
        if !moved.fits(field) {
            return false;
        }
        self.axis = moved.axis;
        true
    }

    fn try_rotate(&mut self, facing: Side, field: &Field, settings: &Settings) -> bool {
        let is_free = |side| field.is_free(self.axis.neighbour(side));
        if is_free(facing) {
            self.facing = facing;
        } else if is_free(facing.opposite()) {
            if !settings.kicks || !self.try_kick(facing, field) {
                return false;
            }
        } else if settings.quick_turn && self.wedged && self.is_vertical() {
            self.axis = self.child();
            self.facing = self.facing.opposite();
        } else {
            self.wedged = true;
            return false;
        }
        self.wedged = false;
        true
    }

    /// Pushes the axis away from what blocks the child, which takes its place.
    fn try_kick(&mut self, facing: Side, field: &Field) -> bool {
        if facing == Side::Down {
            if self.axis.row >= field.hidden_row() || self.floor_kicks == MAX_FLOOR_KICKS {
                return false;
            }
            self.floor_kicks += 1;
        }
        self.axis = self.axis.neighbour(facing.opposite());
        self.facing = facing;
        true
    }

    /// Lets one tick of gravity act, and says whether the pair locks.
    pub fn fall(&mut self, speed: f32, field: &Field, lock_delay: u32) -> bool {
        let step_is_due = self.fall_timer.tick(speed) > 0;
        let step_is_blocked = step_is_due && !self.try_shift(Side::Down, field);
        if lock_delay == 0 || speed == 0.0 {
            return step_is_blocked;
        }
        if !self.is_grounded(field) {
            return false;
        }
        self.ground_ticks += 1;
        self.restart_fall();
        self.ground_ticks >= lock_delay
    }

    /// The pair pushed inside a field that has shrunk, if there is room.
    pub fn pushed_inside(self, field: &Field) -> Option<Self> {
        if self.fits(field) {
            return Some(self);
        }
        let rightmost = self.axis.x.max(self.child().x);
        let highest = self.axis.row.max(self.child().row);
        let pushed = self.moved(Step {
            right: (field.width() - 1 - rightmost).min(0),
            up: (field.hidden_row() - highest).min(0),
        });
        if pushed.fits(field) {
            Some(pushed)
        } else {
            None
        }
    }
}
