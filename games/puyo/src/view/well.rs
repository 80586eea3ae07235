//! One player's field and all that moves in it. The origin is the top left of the visible rows.

use sdk::prelude::*;

use super::art::{Art, CELL, INK, Pose, TOKEN_VALUES};
use super::{GOLD, shout};
use crate::field::{Cell, Field, Motion, Puyo, Slot};
use crate::pair::Pair;
use crate::player::{BOUNCE_TICKS, POP_TICKS, Phase, Player, fall_ticks};
use crate::settings::Settings;

/// A popping puyo flashes until this tick, then bursts.
const BURST_TICK: u32 = 24;

pub struct Well<'a> {
    pub player: &'a Player,
    pub art: &'a Art,
    /// Ticks since the round ended.
    pub ended: Option<u32>,
}

fn corner(field: &Field, cell: Cell) -> Point {
    Point::new(cell.x * CELL, (field.height() - 1 - cell.row) * CELL)
}

impl Well<'_> {
    pub fn draw(&self, settings: &Settings, screen: &mut Screen) {
        let (field, sky) = (&self.player.field, self.art.sky);
        let inside = Rect::new(0, 0, field.width() * CELL, field.height() * CELL);
        let with_hidden_row = Rect {
            y: -CELL,
            height: inside.height + CELL,
            ..inside
        };
        screen.fill_rect(
            Rect {
                y: 0,
                height: inside.height + 4,
                ..inside.inset(-4)
            },
            sky.mix(Color::WHITE, 0.2),
        );
        screen.fill_rect(
            Rect {
                y: 0,
                height: inside.height + 2,
                ..inside.inset(-2)
            },
            sky.mix(Color::WHITE, 0.5),
        );
        for x in 0..field.width() {
            let stripe = sky.mix(INK, if x % 2 == 0 { 0.95 } else { 0.8 });
            screen.fill_rect(Rect::new(x * CELL, 0, CELL, inside.height), stripe);
        }
        let entry = corner(field, field.entry());
        screen.text(
            "×",
            entry.x,
            entry.y,
            TextStyle::new(self.art.colors[0].mix(INK, 0.5)).scale(2),
        );
        screen.clip(with_hidden_row, |screen| {
            field
                .slots()
                .for_each(|(cell, slot)| self.draw_slot(cell, slot, screen));
            screen.tint_rect(
                Rect {
                    height: CELL,
                    ..with_hidden_row
                },
                sky,
                0.5,
            );
            if let Some(pair) = self.player.pair() {
                self.draw_pair(pair, settings, screen);
            }
        });
        if let Some(ticks) = self.ended.filter(|_| self.player.has_lost()) {
            screen.tint_rect(inside, INK, ticks.min(30) as f32 / 50.0);
        }
        self.draw_tray(inside.width, screen);
        self.draw_chain(inside.width, screen);
    }

    fn is_moving(&self, slot: Slot) -> bool {
        matches!(slot.motion, Motion::Fell(rows) if self.player.age < fall_ticks(rows) + BOUNCE_TICKS / 2)
    }

    fn joins(&self, cell: Cell, puyo: Puyo) -> usize {
        let field = &self.player.field;
        if puyo == Puyo::Garbage || cell.row == field.height() {
            return 0;
        }
        let joined = |next| {
            field.visible(next) == Some(puyo)
                && field.get(next).is_some_and(|slot| !self.is_moving(slot))
        };
        (0..4)
            .filter(|&side| joined(cell.moved(Cell::SIDES[side])))
            .map(|side| 1 << side)
            .sum()
    }

    fn draw_slot(&self, cell: Cell, slot: Slot, screen: &mut Screen) {
        let (Point { x, mut y }, age) = (corner(&self.player.field, cell), self.player.age);
        let pose = match slot.motion {
            Motion::Popping if age >= BURST_TICK => {
                return self.draw_burst(slot.puyo, x, y, screen);
            }
            Motion::Popping if age % 8 < 3 => Pose::Flash,
            Motion::Popping => Pose::Startled(self.joins(cell, slot.puyo)),
            Motion::Fell(rows) if age < fall_ticks(rows) => {
                let done = age as f32 / fall_ticks(rows) as f32;
                y -= ((1.0 - done * done) * (i32::from(rows) * CELL) as f32) as i32;
                Pose::Joined(0)
            }
            _ if self.is_moving(slot) => Pose::Squashed,
            _ => Pose::Joined(self.joins(cell, slot.puyo)),
        };
        self.art.puyo(slot.puyo, pose, x, y, screen);
    }

    fn draw_burst(&self, puyo: Puyo, x: i32, y: i32, screen: &mut Screen) {
        let (time, span) = (
            (self.player.age - BURST_TICK) as i32,
            (POP_TICKS - BURST_TICK) as i32,
        );
        let (color, size) = (self.art.colors[puyo as usize], 5 - 4 * time / span);
        for (dx, dy) in [(-3, -2), (3, -2), (-1, -4), (1, -4), (-2, 1), (2, 1)] {
            let (x, y) = (
                x + 7 + dx * (time + 3) / 3,
                y + 7 + dy * (time + 3) / 3 + time * time / 20,
            );
            screen.fill_rect(Rect::new(x, y, size, size), color);
        }
    }

    fn draw_pair(&self, pair: &Pair, settings: &Settings, screen: &mut Screen) {
        let field = &self.player.field;
        if settings.guide {
            for (index, (cell, puyo)) in (0..).zip(pair.halves()) {
                let stacked = if pair.axis.x == pair.child().x {
                    index
                } else {
                    0
                };
                let at = corner(
                    field,
                    Cell {
                        row: field.top(cell.x) + stacked,
                        ..cell
                    },
                );
                screen.fill_circle(at.x + 8, at.y + 8, 2, self.art.colors[puyo as usize]);
            }
        }
        // Half rows, as in the arcade.
        let sunk = if pair.fall.progress() >= 0.5 && !pair.is_grounded(field) {
            CELL / 2
        } else {
            0
        };
        for (cell, puyo) in pair.halves() {
            let at = corner(field, cell);
            if cell == pair.axis {
                for (dx, dy) in Cell::SIDES {
                    self.art
                        .puyo(puyo, Pose::Flash, at.x + dx, at.y + sunk + dy, screen);
                }
            }
            self.art
                .puyo(puyo, Pose::Joined(0), at.x, at.y + sunk, screen);
        }
    }

    fn draw_tray(&self, width: i32, screen: &mut Screen) {
        let mut left = self.player.tray.total();
        for x in (0..width - 10).step_by(12) {
            let Some(index) = TOKEN_VALUES.iter().rposition(|&value| value <= left) else {
                return;
            };
            self.art.token(index, x, -CELL - 10, screen);
            left -= TOKEN_VALUES[index];
        }
    }

    fn draw_chain(&self, width: i32, screen: &mut Screen) {
        let Player {
            field,
            phase,
            links,
            age,
            all_clear,
            ..
        } = self.player;
        let popping = field
            .slots()
            .filter(|(_, slot)| slot.motion == Motion::Popping);
        if let (Phase::Popping, 2.., Some((cell, _))) =
            (phase, links, popping.max_by_key(|(cell, _)| cell.row))
        {
            let at = corner(field, cell);
            let (x, y) = (
                (at.x + CELL / 2).min(width - 24).max(24),
                (at.y - 22 - *age as i32 / 4).max(-CELL),
            );
            shout(&links.to_string(), x, y, GOLD, 2, screen);
            shout("CHAIN", x, y + 17, Color::WHITE, 1, screen);
        } else if *all_clear && self.ended.is_none() {
            shout("ALL\nCLEAR!", width / 2, 2 * CELL, GOLD, 1, screen);
        }
    }
}
