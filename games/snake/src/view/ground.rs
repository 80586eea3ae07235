//! The lawn, the walls, the marks and the food. The origin is the board's corner.

use sdk::prelude::*;

use super::{INK, View};

/// More added foods than this are drawn without a ring or a rim, which would take too much fuel.
const MAX_DETAILED_FOODS: usize = 64;

impl View<'_> {
    pub fn draw_ground(&self, screen: &mut Screen) {
        let board = &self.snake.board;
        let Rect { width, height, .. } = self.layout.board;
        screen.fill_rect(Rect::new(0, 0, width, height), self.palette.ground);

        let light_square = self.palette.ground.mix(Color::WHITE, 0.035);
        let wall_shadow = self.palette.wall.mix(INK, 0.45);
        for cell in board.area.points() {
            let square = self.layout.square(cell);
            let paint = self.snake.marks.get(cell);
            if board.is_wall(cell) {
                let top_face = Rect {
                    width: square.width - 1,
                    height: square.height * 4 / 5,
                    ..square
                };
                screen.fill_rect(square, wall_shadow);
                screen.fill_rect(top_face, paint.unwrap_or(self.palette.wall));
            } else if let Some(paint) = paint {
                screen.fill_rect(square, paint);
            } else if (cell.x + cell.y) % 2 == 0 {
                screen.fill_rect(square, light_square);
            }
        }
    }

    /// An apple: round, with a leaf.
    pub fn draw_food(&self, cell: Point, skin: Color, screen: &mut Screen) {
        let square = self.layout.square(cell);
        let size = square.width;
        let x = square.x + size / 2;
        let y = square.y + size / 2;
        let is_detailed = self.snake.added_foods.len() <= MAX_DETAILED_FOODS;
        // On a huge board it is a speck, and a ring helps to find it.
        if is_detailed && self.layout.has_tiny_cells() {
            screen.stroke_circle(x, y, 2 * size, skin);
        }
        let radius = (size - 2) * 4 / 9;
        if is_detailed {
            screen.fill_circle(x, y, radius + 1, skin.mix(INK, 0.4));
        }
        screen.fill_circle(x, y, radius, skin);

        let dot = (size / 8).max(1);
        let shine = Rect::new(x - 2 * dot, y - dot, dot, dot);
        let leaf = Rect::new(x, square.y, 3 * dot, dot);
        let stalk = Rect::new(x, square.y, dot, 2 * dot);
        screen.fill_rect(shine, skin.mix(Color::WHITE, 0.7));
        screen.fill_rect(leaf, self.palette.snake);
        screen.fill_rect(stalk, self.palette.snake.mix(INK, 0.4));
    }
}
