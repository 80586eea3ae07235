//! One player's field and all that moves in it. The origin is the top left of the visible rows.

use sdk::prelude::*;

use super::art::{Art, Pose, TOKEN_WIDTH};
use super::body::Necks;
use super::text::{GOLD, TextSize};
use super::{CELL_SIZE, INK, well_rect};
use crate::field::{Cell, Motion, Puyo, Side, Slot};
use crate::pair::Pair;
use crate::player::{BOUNCE_TICKS, POP_TICKS, Phase, Player, fall_ticks};
use crate::settings::Settings;

/// A popping puyo flashes until this tick, then bursts.
const BURST_TICK: u32 = 24;
/// Of every so many ticks, it is white for the first few.
const FLASH_PERIOD: u32 = 8;
const FLASH_TICKS: u32 = 3;
/// The drops of a burst, by how far each flies in three ticks.
const DROP_VELOCITIES: [Point; 6] = [
    Point::new(-3, -2),
    Point::new(3, -2),
    Point::new(-1, -4),
    Point::new(1, -4),
    Point::new(-2, 1),
    Point::new(2, 1),
];
const DROP_SIZE: i32 = 5;
const GUIDE_RADIUS: i32 = 2;
/// A lost field darkens for so many ticks, at a pace that would make it black in so many.
const FADE_TICKS: u32 = 30;
const TICKS_TO_BLACK: f32 = 50.0;
const TRAY_TOP: i32 = -CELL_SIZE - 10;
/// Half the width of the words that count a chain's links.
const CHAIN_LABEL_MARGIN: i32 = 24;

pub struct Well<'a> {
    pub player: &'a Player,
    pub art: &'a Art,
    pub ticks_since_end: Option<u32>,
}

impl Well<'_> {
    pub fn draw(&self, settings: &Settings, screen: &mut Screen) {
        let inside = well_rect(self.player);
        self.draw_background(inside, screen);
        let hidden_row = Rect::new(0, -CELL_SIZE, inside.width, CELL_SIZE);
        let all_rows = Rect {
            height: inside.height + CELL_SIZE,
            ..hidden_row
        };
        screen.clip(all_rows, |screen| {
            for (cell, slot) in self.player.field.slots() {
                self.draw_slot(cell, slot, screen);
            }
            screen.tint_rect(hidden_row, self.art.sky, 0.5);
            if let Some(pair) = self.player.pair() {
                if settings.guide {
                    self.draw_guide(pair, screen);
                }
                self.draw_pair(pair, screen);
            }
        });
        if let Some(ticks) = self.ticks_since_end
            && self.player.has_lost()
        {
            let darkness = ticks.min(FADE_TICKS) as f32 / TICKS_TO_BLACK;
            screen.tint_rect(inside, INK, darkness);
        }
        self.draw_tray(inside.width, screen);
        self.draw_label(inside.width, screen);
    }

    /// A cell's top left pixel.
    fn corner(&self, cell: Cell) -> Point {
        let rows_above = self.player.field.height() - 1 - cell.row;
        Point::new(cell.x * CELL_SIZE, rows_above * CELL_SIZE)
    }

    fn draw_background(&self, inside: Rect, screen: &mut Screen) {
        let field = &self.player.field;
        let sky = self.art.sky;
        // The walls are open at the top.
        let walls = |thickness: i32| {
            Rect::new(
                -thickness,
                0,
                inside.width + 2 * thickness,
                inside.height + thickness,
            )
        };
        screen.fill_rect(walls(4), sky.mix(Color::WHITE, 0.2));
        screen.fill_rect(walls(2), sky.mix(Color::WHITE, 0.5));
        for x in 0..field.width() {
            let darkness = if x % 2 == 0 { 0.95 } else { 0.8 };
            let stripe = Rect::new(x * CELL_SIZE, 0, CELL_SIZE, inside.height);
            screen.fill_rect(stripe, sky.mix(INK, darkness));
        }
        let entry = self.corner(field.entry());
        let dark_red = self.art.color(Puyo::Red).mix(INK, 0.5);
        screen.text("×", entry.x, entry.y, TextStyle::new(dark_red).scale(2));
    }

    /// Whether it is still falling, or squashed by its landing.
    fn is_moving(&self, slot: Slot) -> bool {
        match slot.motion {
            Motion::Fell { rows } => self.player.phase_ticks < fall_ticks(rows) + BOUNCE_TICKS / 2,
            Motion::Resting | Motion::Popping => false,
        }
    }

    fn necks(&self, cell: Cell, puyo: Puyo) -> Necks {
        let field = &self.player.field;
        let mut necks = Necks::NONE;
        if puyo == Puyo::Garbage || cell.row == field.hidden_row() {
            return necks;
        }
        for side in Side::ALL {
            let neighbour = cell.neighbour(side);
            if neighbour.row < field.hidden_row()
                && let Some(slot) = field.get(neighbour)
                && slot.puyo == puyo
                && !self.is_moving(slot)
            {
                necks.add(side);
            }
        }
        necks
    }

    fn draw_slot(&self, cell: Cell, slot: Slot, screen: &mut Screen) {
        let ticks = self.player.phase_ticks;
        let mut at = self.corner(cell);
        let pose = match slot.motion {
            Motion::Popping if ticks >= BURST_TICK => {
                self.draw_burst(slot.puyo, at, screen);
                return;
            }
            Motion::Popping if ticks % FLASH_PERIOD < FLASH_TICKS => Pose::Flash,
            Motion::Popping => Pose::Startled(self.necks(cell, slot.puyo)),
            Motion::Fell { rows } if ticks < fall_ticks(rows) => {
                at.y -= pixels_left_to_fall(rows, ticks);
                Pose::ALONE
            }
            _ if self.is_moving(slot) => Pose::Squashed,
            _ => Pose::Calm(self.necks(cell, slot.puyo)),
        };
        self.art.draw_puyo(slot.puyo, pose, at, screen);
    }

    /// Drops that fly apart, sink and shrink to a pixel.
    fn draw_burst(&self, puyo: Puyo, corner: Point, screen: &mut Screen) {
        let ticks = (self.player.phase_ticks - BURST_TICK) as i32;
        let duration = (POP_TICKS - BURST_TICK) as i32;
        let size = DROP_SIZE - (DROP_SIZE - 1) * ticks / duration;
        let start = corner + Point::new(7, 7);
        let sunk = ticks * ticks / 20;
        let flown = |velocity: i32| velocity * (ticks + 3) / 3;
        for velocity in DROP_VELOCITIES {
            let x = start.x + flown(velocity.x);
            let y = start.y + flown(velocity.y) + sunk;
            screen.fill_rect(Rect::new(x, y, size, size), self.art.color(puyo));
        }
    }

    /// Marks where each half would land.
    fn draw_guide(&self, pair: &Pair, screen: &mut Screen) {
        for (halves_before, half) in (0..).zip(pair.halves()) {
            let mut landing = Cell::new(half.cell.x, self.player.field.top(half.cell.x));
            if pair.is_vertical() {
                landing.row += halves_before;
            }
            let center = self.corner(landing) + Point::new(CELL_SIZE / 2, CELL_SIZE / 2);
            screen.fill_circle(center.x, center.y, GUIDE_RADIUS, self.art.color(half.puyo));
        }
    }

    fn draw_pair(&self, pair: &Pair, screen: &mut Screen) {
        // It falls by half rows, as in the arcade.
        let is_halfway = pair.fall_progress() >= 0.5 && !pair.is_grounded(&self.player.field);
        for half in pair.halves() {
            let mut at = self.corner(half.cell);
            if is_halfway {
                at.y += CELL_SIZE / 2;
            }
            if half.cell == pair.axis {
                self.draw_halo(half.puyo, at, screen);
            }
            self.art.draw_puyo(half.puyo, Pose::ALONE, at, screen);
        }
    }

    /// White copies, a pixel to each side, set the axis apart.
    fn draw_halo(&self, puyo: Puyo, at: Point, screen: &mut Screen) {
        for side in Side::ALL {
            let step = side.step();
            let shifted = at + Point::new(step.right, step.up);
            self.art.draw_puyo(puyo, Pose::Flash, shifted, screen);
        }
    }

    fn draw_tray(&self, width: i32, screen: &mut Screen) {
        let mut garbage = self.player.tray.total();
        let mut at = Point::new(0, TRAY_TOP);
        while garbage > 0 && at.x + TOKEN_WIDTH <= width {
            garbage = self.art.draw_token(garbage, at, screen);
            at.x += TOKEN_WIDTH + 1;
        }
    }

    fn draw_label(&self, width: i32, screen: &mut Screen) {
        if let Phase::Popping = self.player.phase
            && self.player.links >= 2
            && let Some(cell) = self.highest_popping_cell()
        {
            self.draw_chain_label(cell, width, screen);
        } else if self.player.all_clear && self.ticks_since_end.is_none() {
            let at = Point::new(width / 2, 2 * CELL_SIZE);
            TextSize::Small.draw_outlined("ALL\nCLEAR!", at, GOLD, screen);
        }
    }

    fn highest_popping_cell(&self) -> Option<Cell> {
        let slots = self.player.field.slots();
        let popping = slots.filter(|(_, slot)| slot.motion == Motion::Popping);
        popping.map(|(cell, _)| cell).max_by_key(|cell| cell.row)
    }

    /// It floats up from a cell, and stays within the well.
    fn draw_chain_label(&self, cell: Cell, width: i32, screen: &mut Screen) {
        let corner = self.corner(cell);
        let risen = self.player.phase_ticks as i32 / 4;
        let x = (corner.x + CELL_SIZE / 2).clamp(CHAIN_LABEL_MARGIN, width - CHAIN_LABEL_MARGIN);
        let y = (corner.y - 22 - risen).max(-CELL_SIZE);
        let links = self.player.links.to_string();
        TextSize::Large.draw_outlined(&links, Point::new(x, y), GOLD, screen);
        TextSize::Small.draw_outlined("CHAIN", Point::new(x, y + 17), Color::WHITE, screen);
    }
}

/// A free fall covers ground by the square of its time.
fn pixels_left_to_fall(rows: u8, ticks: u32) -> i32 {
    let time = ticks as f32 / fall_ticks(rows) as f32;
    let pixels = i32::from(rows) * CELL_SIZE;
    ((1.0 - time * time) * pixels as f32) as i32
}
