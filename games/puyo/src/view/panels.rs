//! The columns of boxes beside the wells. The origin is the top middle of a column.

use sdk::prelude::*;

use super::art::Pose;
use super::text::{TextSize, centered};
use super::{CELL_SIZE, INK, View, strength_name};
use crate::player::Player;
use crate::seat::Seat;
use crate::{TICKS_PER_SECOND, garbage};

pub const PANEL_WIDTH: i32 = 84;
const BOX_GAP: i32 = 8;
const PADDING: i32 = 4;

const FIGURE_HEIGHT: i32 = 42;
/// From the top of a figure's box to the middle of its digits.
const FIGURE_MIDDLE: i32 = 28;
/// The most characters that fit in a box in large text.
const LARGE_FIGURE_LENGTH: usize = 5;

const SOLO_NEXT_HEIGHT: i32 = 92;
const MATCH_NEXT_HEIGHT: i32 = 72;
const MATCH_SCORE_HEIGHT: i32 = 52;
const MATCH_SCORE_TOP: i32 = MATCH_NEXT_HEIGHT + BOX_GAP;
const MATCH_TIME_TOP: i32 = MATCH_SCORE_TOP + MATCH_SCORE_HEIGHT + BOX_GAP;

/// Where the next pair stands, and how far from it the one after that.
struct PreviewPlaces {
    first: Point,
    step: Point,
}

const SOLO_PREVIEWS: PreviewPlaces = PreviewPlaces {
    first: Point::new(-22, 30),
    step: Point::new(28, 12),
};
const LEFT_PREVIEWS: PreviewPlaces = PreviewPlaces {
    first: Point::new(-38, 20),
    step: Point::new(18, 12),
};
const RIGHT_PREVIEWS: PreviewPlaces = PreviewPlaces {
    first: Point::new(22, 20),
    step: Point::new(-18, 12),
};

impl View<'_> {
    pub fn draw_score_panel(&self, seat: &Seat, screen: &mut Screen) {
        let spacing = FIGURE_HEIGHT + BOX_GAP;
        self.draw_figure("SCORE", &seat.player.score.to_string(), 0, screen);
        if let Some(computer) = &seat.computer {
            let strength = strength_name(computer.strength(self.settings));
            self.draw_figure("COMPUTER", strength, spacing, screen);
        } else {
            let best = match self.game.best.get() {
                Some(best) => best.to_string(),
                None => "-".to_string(),
            };
            self.draw_figure("BEST", &best, spacing, screen);
        }
        self.draw_figure("LEVEL", &seat.player.level.to_string(), 2 * spacing, screen);
    }

    pub fn draw_next_panel(&self, player: &Player, screen: &mut Screen) {
        let mut top = 0;
        if self.settings.previews > 0 {
            self.draw_box("NEXT", top, SOLO_NEXT_HEIGHT, screen);
            self.draw_previews(player, SOLO_PREVIEWS, screen);
            top += SOLO_NEXT_HEIGHT + BOX_GAP;
        }
        self.draw_figure("MAX CHAIN", &player.best_chain.to_string(), top, screen);
    }

    pub fn draw_match_panel(&self, left: &Player, right: &Player, screen: &mut Screen) {
        if self.settings.previews > 0 {
            self.draw_box("NEXT", 0, MATCH_NEXT_HEIGHT, screen);
            self.draw_previews(left, LEFT_PREVIEWS, screen);
            self.draw_previews(right, RIGHT_PREVIEWS, screen);
        }
        self.draw_match_scores(left, right, screen);
        self.draw_match_time(screen);
    }

    fn draw_match_scores(&self, left: &Player, right: &Player, screen: &mut Screen) {
        self.draw_box("SCORE", MATCH_SCORE_TOP, MATCH_SCORE_HEIGHT, screen);
        let edge = PANEL_WIDTH / 2 - PADDING;
        let left_score = format!("« {}", left.score);
        let right_score = format!("{} »", right.score);
        let right_aligned = TextStyle::new(Color::WHITE).align(Align::Right);
        screen.text(&left_score, -edge, MATCH_SCORE_TOP + 21, Color::WHITE);
        screen.text(&right_score, edge, MATCH_SCORE_TOP + 36, right_aligned);
    }

    fn draw_match_time(&self, screen: &mut Screen) {
        let ticks = self.game.ticks_played;
        let is_margin_time =
            garbage::target_points(self.settings, ticks) < self.settings.target_points;
        let title = if is_margin_time { "MARGIN!" } else { "TIME" };
        let seconds = ticks / TICKS_PER_SECOND;
        let time = format!("{}:{:02}", seconds / 60, seconds % 60);
        self.draw_figure(title, &time, MATCH_TIME_TOP, screen);
    }

    fn draw_previews(&self, player: &Player, places: PreviewPlaces, screen: &mut Screen) {
        let art = &self.game.art;
        let mut at = places.first;
        for colors in player.previews(self.settings) {
            let below = at + Point::new(0, CELL_SIZE);
            art.draw_puyo(colors.child, Pose::ALONE, at, screen);
            art.draw_puyo(colors.axis, Pose::ALONE, below, screen);
            at = at + places.step;
        }
    }

    fn draw_figure(&self, title: &str, figure: &str, top: i32, screen: &mut Screen) {
        self.draw_box(title, top, FIGURE_HEIGHT, screen);
        let size = if figure.len() > LARGE_FIGURE_LENGTH {
            TextSize::Small
        } else {
            TextSize::Large
        };
        let half_height = 4 * size.scale();
        let style = centered(Color::WHITE).scale(size.scale());
        screen.text(figure, 0, top + FIGURE_MIDDLE - half_height, style);
    }

    fn draw_box(&self, title: &str, top: i32, height: i32, screen: &mut Screen) {
        let sky = self.game.art.sky;
        let rect = Rect::new(-PANEL_WIDTH / 2, top, PANEL_WIDTH, height);
        screen.fill_rect(rect, sky.mix(INK, 0.7));
        screen.stroke_rect(rect, sky.mix(Color::WHITE, 0.2));
        screen.text(title, 0, top + 6, centered(sky.mix(Color::WHITE, 0.6)));
    }
}
