//! How Snake looks.

use sdk::prelude::*;

use crate::board::Board;
use crate::settings::Settings;
use crate::{Snake, State};

const INK: Color = Color::hex(0x10_1418);
const GOLD: Color = Color::hex(0xFF_D75E);
/// The board's corner of a 320x240 frame. The score panel takes the rest.
const STAGE: Rect = Rect::new(8, 8, 224, 224);

struct Palette {
    ground: Color,
    snake: Color,
    food: Color,
    wall: Color,
}

pub fn background(settings: &Settings) -> Color {
    settings.palette[0].mix(INK, 0.7)
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// The frame is 320x240 times half of this. Each size fills a 960x720 window exactly.
    halves: i32,
    cell: i32,
    board: Rect,
}

impl Layout {
    /// The coarsest frame that leaves room for a face in each cell.
    pub fn of(board: &Board) -> Self {
        let Rect { width, height, .. } = board.area;
        let cell = |halves: i32| (STAGE.width * halves / 2 / width.max(height)).min(32);
        let halves = [2, 3]
            .into_iter()
            .find(|&halves| cell(halves) >= 10)
            .unwrap_or(6);
        let (cell, middle) = (cell(halves), (STAGE.x + STAGE.width / 2) * halves / 2);
        Self {
            halves,
            cell,
            board: Rect::new(
                middle - width * cell / 2,
                middle - height * cell / 2,
                width * cell,
                height * cell,
            ),
        }
    }

    pub fn size(self) -> (i32, i32) {
        (self.scaled(320), self.scaled(240))
    }

    fn scaled(self, length: i32) -> i32 {
        length * self.halves / 2
    }

    fn square(self, at: Point) -> Rect {
        Rect::new(at.x * self.cell, at.y * self.cell, self.cell, self.cell)
    }
}

pub fn draw(snake: &Snake, settings: &Settings, screen: &mut Screen) {
    let &[ground, body, food, wall] = settings.palette.as_slice() else {
        return;
    };
    let body = if snake.state == State::Dead {
        body.mix(wall, 0.6)
    } else {
        body
    };
    let (palette, layout) = (
        Palette {
            ground,
            snake: body,
            food,
            wall,
        },
        Layout::of(&snake.board),
    );
    // An open edge is drawn faintly, a deadly one like a wall.
    let edge = if settings.wrap {
        ground.mix(wall, 0.2)
    } else {
        wall
    };
    screen.fill_rect(layout.board.inset(-layout.halves), edge);
    screen.clip(layout.board, |screen| {
        screen.offset(layout.board.x, layout.board.y, |screen| {
            draw_ground(&snake.board, layout, &palette, screen);
            snake
                .food
                .inspect(|&food| draw_food(layout.square(food), &palette, screen));
            draw_snake(snake, layout, &palette, screen);
        });
    });
    draw_panel(snake, layout, &palette, screen);
}

fn rounded(rect: Rect, color: Color, screen: &mut Screen) {
    let corner = (rect.width.min(rect.height) / 4).min(3);
    screen.fill_rect(
        Rect::new(
            rect.x + corner,
            rect.y,
            rect.width - 2 * corner,
            rect.height,
        ),
        color,
    );
    if corner == 0 {
        return;
    }
    screen.fill_rect(
        Rect::new(
            rect.x,
            rect.y + corner,
            rect.width,
            rect.height - 2 * corner,
        ),
        color,
    );
    if corner > 1 {
        screen.fill_rect(rect.inset((corner + 2) / 3), color);
    }
}

fn draw_ground(board: &Board, layout: Layout, palette: &Palette, screen: &mut Screen) {
    screen.fill_rect(
        Rect {
            x: 0,
            y: 0,
            ..layout.board
        },
        palette.ground,
    );
    let (lawn, shade) = (
        palette.ground.mix(Color::WHITE, 0.035),
        palette.wall.mix(INK, 0.45),
    );
    for at in board.area.points() {
        let square = layout.square(at);
        if board.is_wall(at) {
            screen.fill_rect(square, shade);
            screen.fill_rect(
                Rect {
                    width: square.width - 1,
                    height: square.height * 4 / 5,
                    ..square
                },
                palette.wall,
            );
        } else if (at.x + at.y) % 2 == 0 {
            screen.fill_rect(square, lawn);
        }
    }
}

/// An apple: round, with a leaf.
fn draw_food(square: Rect, palette: &Palette, screen: &mut Screen) {
    let (cell, unit) = (square.width, (square.width / 8).max(1));
    let (x, y) = (square.x + cell / 2, square.y + cell / 2);
    // On a huge board it is a speck, and a ring helps to find it.
    if cell < 8 {
        screen.stroke_circle(x, y, 2 * cell, palette.food);
    }
    screen.fill_circle(x, y, (cell - 2) * 4 / 9 + 1, palette.food.mix(INK, 0.4));
    screen.fill_circle(x, y, (cell - 2) * 4 / 9, palette.food);
    screen.fill_rect(
        Rect::new(x - 2 * unit, y - unit, unit, unit),
        palette.food.mix(Color::WHITE, 0.7),
    );
    screen.fill_rect(Rect::new(x, square.y, 3 * unit, unit), palette.snake);
    screen.fill_rect(
        Rect::new(x, square.y, unit, 2 * unit),
        palette.snake.mix(INK, 0.4),
    );
}

/// Visits the stretch of the snake's path from `from` to `to`, in pixels behind the middle of the
/// head's cell. Each straight piece comes as the rectangle that a cell sweeps along it.
fn along(snake: &Snake, layout: Layout, from: i32, to: i32, mut visit: impl FnMut(Rect)) {
    let cell = layout.cell;
    let last = snake.trail.unwrap_or(snake.body[snake.body.len() - 1]);
    for index in from / cell..=to / cell {
        let part = snake.body.get(index as usize).unwrap_or(&last);
        let (near, far) = ((from - index * cell).max(0), (to - index * cell).min(cell));
        let step = part.heading.step();
        let mut sweep = |at: Point| {
            let behind = |pixels: i32| {
                Point::new(at.x * cell - step.x * pixels, at.y * cell - step.y * pixels)
            };
            let (a, b) = (behind(near).min(behind(far)), behind(near).max(behind(far)));
            visit(Rect::new(a.x, a.y, b.x - a.x + cell, b.y - a.y + cell));
        };
        sweep(part.at);
        // A piece that crosses the edge shows on both sides.
        let came_from = snake.body.get(index as usize + 1).or(snake.trail.as_ref());
        if let Some(before) =
            came_from.filter(|before| before.at + step != part.at && before.at != part.at)
        {
            sweep(before.at + step);
        }
    }
}

fn draw_snake(snake: &Snake, layout: Layout, palette: &Palette, screen: &mut Screen) {
    let (cell, length) = (layout.cell, snake.body.len() as i32);
    let nose = ((1.0 - snake.glide) * cell as f32) as i32;
    let tip = (length - 1) * cell
        + if snake.trail.is_some() || length == 1 {
            nose
        } else {
            0
        }
        + cell / 2;
    let (taper, slim) = ((tip - nose).min(cell * 3 / 2), cell / 16);
    // In small cells a rim would leave too little inside, and there may be many thousands of them.
    let layers = [
        (palette.snake.mix(INK, 0.55), slim),
        (palette.snake, slim + 1),
    ];
    for (color, inset) in layers.into_iter().skip(usize::from(cell < 8)) {
        along(snake, layout, nose, tip - taper, |piece| {
            rounded(piece.inset(inset), color, screen)
        });
        for pixel in (1..taper).rev().step_by((cell as usize / 5).max(1)) {
            let (at, inset) = (tip - taper + pixel, inset + pixel * cell * 3 / 10 / taper);
            along(snake, layout, at, at, |piece| {
                rounded(piece.inset(inset), color, screen)
            });
        }
    }
    let spot = palette.snake.mix(INK, 0.25);
    for at in (nose + cell..tip - taper / 2).step_by(cell as usize) {
        along(snake, layout, at, at, |piece| {
            screen.fill_rect(piece.inset(cell * 2 / 5), spot)
        });
    }
    along(snake, layout, nose, nose, |head| {
        draw_head(snake, head, palette, screen)
    });
}

fn draw_head(snake: &Snake, head: Rect, palette: &Palette, screen: &mut Screen) {
    let (cell, ahead) = (head.width, snake.body[0].heading.step());
    // The eyes show a turn at once, before the body takes it.
    let look = snake.turns.front().map_or(ahead, |turn| turn.step());
    let mut mark = |x: i32, y: i32, size: i32, color| {
        screen.fill_rect(
            Rect::new(
                head.x + (cell - size) / 2 + x,
                head.y + (cell - size) / 2 + y,
                size,
                size,
            ),
            color,
        );
    };
    let (eye, dead) = ((cell * 3 / 10).max(1), snake.state == State::Dead);
    mark(
        ahead.x * cell / 2,
        ahead.y * cell / 2,
        (cell / 7).max(1),
        palette.food,
    );
    for side in [-1, 1] {
        let (x, y) = (
            (ahead.x * cell / 10) + side * ahead.y * (cell / 5),
            (ahead.y * cell / 10) + side * ahead.x * (cell / 5),
        );
        mark(x, y, eye, if dead { INK } else { Color::WHITE });
        mark(
            x + look.x * (eye / 3),
            y + look.y * (eye / 3),
            (eye / 2).max(1),
            INK,
        );
    }
}

fn draw_panel(snake: &Snake, layout: Layout, palette: &Palette, screen: &mut Screen) {
    let (unit, pale) = (layout.halves / 2, palette.ground.mix(Color::WHITE, 0.6));
    let style = |color, scale: i32| {
        TextStyle::new(color)
            .align(Align::Center)
            .scale(scale * unit)
    };
    let middle = layout.scaled(277);
    screen.text("SNAKE", middle, layout.scaled(14), style(palette.snake, 1));
    let best = snake.best.get().map_or("-".into(), |best| best.to_string());
    let figures = [
        ("SCORE", snake.score.to_string()),
        ("BEST", best),
        ("LENGTH", snake.body.len().to_string()),
    ];
    for (row, (label, figure)) in (0..).zip(figures) {
        let top = layout.scaled(36 + row * 52);
        rounded(
            Rect::new(middle - 36 * unit, top, 72 * unit, 44 * unit),
            palette.ground,
            screen,
        );
        screen.text(label, middle, top + 7 * unit, style(pale, 1));
        screen.text(
            &figure,
            middle,
            top + 21 * unit,
            style(Color::WHITE, if figure.len() > 4 { 1 } else { 2 }),
        );
    }
    let title = match snake.state {
        State::Waiting => {
            return screen.text(
                "Pick a\nway to go",
                middle,
                layout.scaled(204),
                style(GOLD, 1),
            );
        }
        State::Moving => return,
        State::Dead => "GAME OVER",
        State::Won => "YOU WIN!",
    };
    // The banner keeps out of the way of the head, so that one can see what happened.
    let low = snake.body[0].at.y < snake.board.area.height / 2;
    let (middle, top) = (
        layout.scaled(120),
        layout.scaled(if low { 136 } else { 52 }),
    );
    screen.tint_rect(
        Rect::new(middle - 88 * unit, top, 176 * unit, 52 * unit),
        INK,
        0.85,
    );
    screen.text(title, middle, top + 10 * unit, style(Color::WHITE, 2));
    let line = if snake.best.beaten() {
        "NEW BEST"
    } else {
        "SCORE"
    };
    screen.text(
        &format!("{line} {}", snake.score),
        middle,
        top + 34 * unit,
        style(GOLD, 1),
    );
}
