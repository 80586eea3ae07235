//! The snake, gliding between cells. The origin is the board's corner.
//!
//! A place on the snake is a distance: so many pixels back along its path from the head's cell.

use sdk::prelude::*;

use super::{INK, View, fill_rounded};
use crate::State;

/// The distances at which the snake's outline changes.
#[derive(Clone, Copy)]
struct Outline {
    head: i32,
    /// Where the tail ends.
    tip: i32,
    /// The length before the tip over which the tail grows thin.
    taper: i32,
}

impl View<'_> {
    pub fn draw_snake(&self, screen: &mut Screen) {
        let outline = self.outline();
        let color = self.palette.snake;
        let gap = self.layout.cell_size / 16;
        // In tiny cells a rim would leave too little inside, and there may be many thousands of
        // them.
        if !self.layout.has_tiny_cells() {
            self.fill_outline(outline, gap, color.mix(INK, 0.55), screen);
        }
        self.fill_outline(outline, gap + 1, color, screen);
        self.draw_spots(outline, screen);
        self.at_distance(outline.head, |square| self.draw_face(square, screen));
    }

    fn outline(&self) -> Outline {
        let size = self.layout.cell_size;
        let length = self.snake.body.len() as i32;
        // The rules have moved the snake a whole cell, and the picture is this far behind.
        let lag = ((1.0 - self.snake.glide) * size as f32) as i32;
        let mut tip = (length - 1) * size + size / 2;
        let tail_moves = self.snake.trail.is_some() || length == 1;
        if tail_moves {
            tip += lag;
        }
        Outline {
            head: lag,
            tip,
            taper: (tip - lag).min(size * 3 / 2),
        }
    }

    fn fill_outline(&self, outline: Outline, inset: i32, color: Color, screen: &mut Screen) {
        let size = self.layout.cell_size;
        let taper_start = outline.tip - outline.taper;
        self.between(outline.head, taper_start, |piece| {
            fill_rounded(piece.inset(inset), color, screen);
        });
        // The tail is a row of squares that shrink towards the tip.
        let spacing = (size as usize / 5).max(1);
        for distance in (1..outline.taper).rev().step_by(spacing) {
            let shrink = distance * size * 3 / 10 / outline.taper;
            self.at_distance(taper_start + distance, |square| {
                fill_rounded(square.inset(inset + shrink), color, screen);
            });
        }
    }

    fn draw_spots(&self, outline: Outline, screen: &mut Screen) {
        let size = self.layout.cell_size;
        let color = self.palette.snake.mix(INK, 0.25);
        let inset = size * 2 / 5;
        let back = outline.head + size..outline.tip - outline.taper / 2;
        for distance in back.step_by(size as usize) {
            self.at_distance(distance, |square| {
                screen.fill_rect(square.inset(inset), color)
            });
        }
    }

    fn draw_face(&self, head: Rect, screen: &mut Screen) {
        let size = head.width;
        let forward = self.snake.head().heading.step();
        let tongue = centered_square(head, times(forward, size / 2), (size / 7).max(1));
        screen.fill_rect(tongue, self.palette.food);

        // The eyes show a turn at once, before the body takes it.
        let gaze = match self.snake.turns.front() {
            Some(turn) => turn.step(),
            None => forward,
        };
        let eye_color = match self.snake.state {
            State::Dead => INK,
            _ => Color::WHITE,
        };
        let eye_size = (size * 3 / 10).max(1);
        let pupil_size = (eye_size / 2).max(1);
        let between_eyes = times(forward, size / 10);
        let sideways = times(Point::new(forward.y, forward.x), size / 5);
        for eye in [between_eyes - sideways, between_eyes + sideways] {
            let pupil = eye + times(gaze, eye_size / 3);
            screen.fill_rect(centered_square(head, eye, eye_size), eye_color);
            screen.fill_rect(centered_square(head, pupil, pupil_size), INK);
        }
    }

    /// Visits the square at one distance: twice, if it is crossing the edge.
    fn at_distance(&self, distance: i32, visit: impl FnMut(Rect)) {
        self.between(distance, distance, visit);
    }

    /// Visits the path between two distances. Each straight piece comes as the rectangle that a
    /// cell's square sweeps along it.
    fn between(&self, from: i32, to: i32, mut visit: impl FnMut(Rect)) {
        let size = self.layout.cell_size;
        let body = &self.snake.body;
        let trail = self.snake.trail.as_ref();
        let last = trail.copied().unwrap_or(self.snake.tail());
        for index in from / size..=to / size {
            let segment = body.get(index as usize).unwrap_or(&last);
            let step = segment.heading.step();
            let near = (from - index * size).max(0);
            let far = (to - index * size).min(size);
            let sweep_behind = |cell: Point, near: i32| {
                let corner = times(cell, size);
                sweep(corner - times(step, near), corner - times(step, far), size)
            };
            let previous = body.get(index as usize + 1).or(trail);
            if segment.jumped {
                // It goes halfway into the cell that it jumped from, and appears on the other.
                let halfway = size / 2;
                if near <= halfway || previous.is_none() {
                    visit(self.layout.square(segment.cell));
                }
                if let Some(previous) = previous
                    && far > halfway
                {
                    visit(sweep_behind(previous.cell + step, near.max(halfway)));
                }
                continue;
            }
            visit(sweep_behind(segment.cell, near));
            // A piece that crosses the edge shows on both sides.
            if let Some(previous) = previous
                && previous.cell + step != segment.cell
                && previous.cell != segment.cell
            {
                visit(sweep_behind(previous.cell + step, near));
            }
        }
    }
}

fn times(point: Point, factor: i32) -> Point {
    Point::new(point.x * factor, point.y * factor)
}

/// What a square covers as its corner moves along a row or a column.
fn sweep(from: Point, to: Point, size: i32) -> Rect {
    let corner = from.min(to);
    let length = from.max(to) - corner;
    Rect::new(corner.x, corner.y, length.x + size, length.y + size)
}

/// A square whose middle lies `offset` from that of `outer`.
fn centered_square(outer: Rect, offset: Point, size: i32) -> Rect {
    let margin = (outer.width - size) / 2;
    let corner = Point::new(outer.x + margin, outer.y + margin) + offset;
    Rect::new(corner.x, corner.y, size, size)
}
