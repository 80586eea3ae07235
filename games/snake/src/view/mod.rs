//! How Snake looks: the `ground` with its walls and food, the `body` on it, and a `panel` beside
//! it.

mod body;
mod ground;
mod layout;
mod panel;

use sdk::prelude::*;

use crate::board::Board;
use crate::settings::Settings;
use crate::{Snake, State};
use layout::Layout;

/// What colours are mixed with to darken them.
const INK: Color = Color::hex(0x10_1418);
const MAX_CORNER: i32 = 3;

struct Palette {
    ground: Color,
    snake: Color,
    food: Color,
    wall: Color,
}

impl Palette {
    fn of(settings: &Settings) -> Self {
        // `Settings::check` has made sure that there are four.
        Self {
            ground: settings.palette[0],
            snake: settings.palette[1],
            food: settings.palette[2],
            wall: settings.palette[3],
        }
    }
}

/// What every part of the picture is drawn from.
struct View<'a> {
    snake: &'a Snake,
    layout: Layout,
    palette: Palette,
}

pub fn frame_size(board: &Board) -> (i32, i32) {
    Layout::of(board).frame_size()
}

pub fn background(settings: &Settings) -> Color {
    Palette::of(settings).ground.mix(INK, 0.7)
}

pub fn draw(snake: &Snake, settings: &Settings, screen: &mut Screen) {
    let layout = Layout::of(&snake.board);
    let mut palette = Palette::of(settings);
    if snake.state == State::Dead {
        palette.snake = palette.snake.mix(palette.wall, 0.6);
    }
    // An open edge is drawn faintly, a deadly one like a wall.
    let edge = if settings.wrap {
        palette.ground.mix(palette.wall, 0.2)
    } else {
        palette.wall
    };
    screen.fill_rect(layout.board_with_edge(), edge);

    let view = View {
        snake,
        layout,
        palette,
    };
    screen.clip(layout.board, |screen| {
        screen.offset(layout.board.x, layout.board.y, |screen| {
            view.draw_ground(screen);
            if let Some(food) = snake.food {
                view.draw_food(food, view.palette.food, screen);
            }
            for (&cell, food) in &snake.added_foods {
                view.draw_food(cell, food.color.unwrap_or(view.palette.food), screen);
            }
            view.draw_snake(screen);
        });
    });
    view.draw_panel(screen);
    view.draw_message(screen);
}

/// A tall rectangle and a wide one leave the corners out, and a third softens them.
fn fill_rounded(rect: Rect, color: Color, screen: &mut Screen) {
    let Rect {
        x,
        y,
        width,
        height,
    } = rect;
    let corner = (width.min(height) / 4).min(MAX_CORNER);
    screen.fill_rect(Rect::new(x + corner, y, width - 2 * corner, height), color);
    if corner == 0 {
        return;
    }
    screen.fill_rect(Rect::new(x, y + corner, width, height - 2 * corner), color);
    if corner > 1 {
        screen.fill_rect(rect.inset(1), color);
    }
}
