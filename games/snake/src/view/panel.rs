//! The figures beside the board, and the messages before and after a round.

use sdk::prelude::*;

use super::layout::STAGE_CENTER;
use super::{INK, View, fill_rounded};
use crate::State;

const GOLD: Color = Color::hex(0xFF_D75E);

// Places on the plan.
const PANEL_CENTER: i32 = 277;
const TITLE_TOP: i32 = 14;
const FIRST_CARD_TOP: i32 = 36;
const CARD_SPACING: i32 = 52;
const HINT_TOP: i32 = 204;
const HIGH_BANNER_TOP: i32 = 52;
const LOW_BANNER_TOP: i32 = 136;

// Boxes that hold text grow with the text, by the whole zoom.
const CARD_WIDTH: i32 = 72;
const CARD_HEIGHT: i32 = 44;
const BANNER_WIDTH: i32 = 176;
const BANNER_HEIGHT: i32 = 52;
/// The most digits that fit on a card in large text.
const LARGE_DIGITS: usize = 4;

impl View<'_> {
    pub fn draw_panel(&self, screen: &mut Screen) {
        self.panel_text("SNAKE", TITLE_TOP, self.palette.snake, screen);
        let best = match self.snake.best.get() {
            Some(best) => best.to_string(),
            None => "-".to_string(),
        };
        self.draw_card(0, "SCORE", &self.snake.score.to_string(), screen);
        self.draw_card(1, "BEST", &best, screen);
        self.draw_card(2, "LENGTH", &self.snake.body.len().to_string(), screen);
    }

    pub fn draw_message(&self, screen: &mut Screen) {
        match self.snake.state {
            State::Waiting => self.panel_text("Pick a\nway to go", HINT_TOP, GOLD, screen),
            State::Moving => {}
            State::Dead => self.draw_banner("GAME OVER", screen),
            State::Won => self.draw_banner("YOU WIN!", screen),
        }
    }

    fn draw_card(&self, row: i32, label: &str, figure: &str, screen: &mut Screen) {
        let zoom = self.layout.zoom;
        let unit = zoom.whole();
        let center = zoom.apply(PANEL_CENTER);
        let top = zoom.apply(FIRST_CARD_TOP + row * CARD_SPACING);
        let width = CARD_WIDTH * unit;
        let card = Rect::new(center - width / 2, top, width, CARD_HEIGHT * unit);
        fill_rounded(card, self.palette.ground, screen);

        let pale = self.palette.ground.mix(Color::WHITE, 0.6);
        screen.text(label, center, top + 7 * unit, self.small_text(pale));
        let style = if figure.len() > LARGE_DIGITS {
            self.small_text(Color::WHITE)
        } else {
            self.large_text(Color::WHITE)
        };
        screen.text(figure, center, top + 21 * unit, style);
    }

    fn draw_banner(&self, title: &str, screen: &mut Screen) {
        let zoom = self.layout.zoom;
        let unit = zoom.whole();
        let center = zoom.apply(STAGE_CENTER);
        // The banner keeps out of the way of the head, so that one can see what happened.
        let head_is_high = self.snake.head().cell.y < self.snake.board.area.height / 2;
        let top = if head_is_high {
            zoom.apply(LOW_BANNER_TOP)
        } else {
            zoom.apply(HIGH_BANNER_TOP)
        };
        let width = BANNER_WIDTH * unit;
        let banner = Rect::new(center - width / 2, top, width, BANNER_HEIGHT * unit);
        screen.tint_rect(banner, INK, 0.85);

        let score = self.snake.score;
        let result = if self.snake.best.beaten() {
            format!("NEW BEST {score}")
        } else {
            format!("SCORE {score}")
        };
        screen.text(
            title,
            center,
            top + 10 * unit,
            self.large_text(Color::WHITE),
        );
        screen.text(&result, center, top + 34 * unit, self.small_text(GOLD));
    }

    fn panel_text(&self, text: &str, top: i32, color: Color, screen: &mut Screen) {
        let x = self.layout.zoom.apply(PANEL_CENTER);
        let y = self.layout.zoom.apply(top);
        screen.text(text, x, y, self.small_text(color));
    }

    fn small_text(&self, color: Color) -> TextStyle {
        let scale = self.layout.zoom.whole();
        TextStyle::new(color).align(Align::Center).scale(scale)
    }

    fn large_text(&self, color: Color) -> TextStyle {
        self.small_text(color).scale(2 * self.layout.zoom.whole())
    }
}
