//! How Puyo looks. This file lays the frame out; `well` draws a field, `panels` the boxes beside
//! it, and `art` the puyos.

mod art;
mod body;
mod panels;
mod text;
mod well;

pub use art::Art;
use panels::PANEL_WIDTH;
use sdk::prelude::*;
use text::{GOLD, TextSize, centered};
use well::Well;

use crate::Puyo;
use crate::player::Player;
use crate::seat::Seat;
use crate::settings::{Mode, Settings, Strength};

const CELL_SIZE: i32 = 16;
/// What colours are mixed with to darken them.
const INK: Color = Color::hex(0x12_1226);

/// Both modes fit this on the standard board, so the window keeps its scale between them.
const MIN_FRAME_WIDTH: i32 = 320;
const MIN_FRAME_HEIGHT: i32 = 240;
/// The width of the gap that a panel stands in.
const PANEL_GAP: i32 = 104;
/// The width that a frame has beside its wells and panels.
const SPARE_WIDTH: i32 = 24;
/// Room above the visible rows, for the hidden one and the tray, and room below them.
const ROOM_ABOVE: i32 = 30;
const ROOM_BELOW: i32 = 18;
/// The narrowest well that large text fits in.
const LARGE_TEXT_WIDTH: i32 = 80;

/// The visible rows of a field, at the origin.
fn well_rect(player: &Player) -> Rect {
    let field = &player.field;
    Rect::new(0, 0, field.width() * CELL_SIZE, field.height() * CELL_SIZE)
}

pub fn frame_size(game: &Puyo) -> (i32, i32) {
    let well = well_rect(&game.seats[0].player);
    let width = if game.seats.len() == 1 {
        well.width + 2 * PANEL_WIDTH + SPARE_WIDTH
    } else {
        2 * well.width + PANEL_GAP + SPARE_WIDTH
    };
    let height = well.height + ROOM_ABOVE + ROOM_BELOW;
    (width.max(MIN_FRAME_WIDTH), height.max(MIN_FRAME_HEIGHT))
}

pub fn draw(game: &Puyo, settings: &Settings, screen: &mut Screen) {
    let mut well = well_rect(&game.seats[0].player);
    well.y = (screen.height() - well.height - ROOM_ABOVE - ROOM_BELOW) / 2 + ROOM_ABOVE;
    let view = View {
        game,
        settings,
        well,
        center: screen.width() / 2,
        panel_top: (screen.height() - MIN_FRAME_HEIGHT) / 2 + ROOM_ABOVE,
    };
    draw_wallpaper(game.art.sky, screen);
    match game.seats.as_slice() {
        [first, second] => view.draw_match(first, second, screen),
        seats => view.draw_solo(&seats[0], screen),
    }
}

/// Dots, with every other row shifted by half.
fn draw_wallpaper(sky: Color, screen: &mut Screen) {
    const SPACING: Point = Point::new(32, 16);
    const MARGIN: i32 = 6;
    const DOT_SIZE: i32 = 4;
    let color = sky.mix(Color::WHITE, 0.05);
    for row in 0..screen.height() / SPACING.y + 1 {
        let y = MARGIN + row * SPACING.y;
        let shift = row % 2 * SPACING.x / 2;
        for column in 0..screen.width() / SPACING.x + 1 {
            let x = MARGIN + shift + column * SPACING.x;
            screen.fill_rect(Rect::new(x, y, DOT_SIZE, DOT_SIZE), color);
        }
    }
}

fn strength_name(strength: Strength) -> &'static str {
    match strength {
        Strength::Easy => "EASY",
        Strength::Normal => "NORMAL",
        Strength::Hard => "HARD",
    }
}

/// What every part of the picture is drawn from.
struct View<'a> {
    game: &'a Puyo,
    settings: &'a Settings,
    /// The size and the top of every well. Only `x` differs between them.
    well: Rect,
    /// The frame's middle column.
    center: i32,
    panel_top: i32,
}

impl View<'_> {
    fn draw_solo(&self, seat: &Seat, screen: &mut Screen) {
        let beside_well = (self.well.width + PANEL_GAP) / 2 + 2;
        let inside_frame = self.center - PANEL_WIDTH / 2 - 4;
        let distance = beside_well.min(inside_frame);
        screen.offset(self.center - distance, self.panel_top, |screen| {
            self.draw_score_panel(seat, screen);
        });
        screen.offset(self.center + distance, self.panel_top, |screen| {
            self.draw_next_panel(&seat.player, screen);
        });
        let left = self.center - self.well.width / 2;
        self.draw_well(&seat.player, left, screen);
        if self.game.is_over() {
            self.draw_game_over(left, screen);
        }
    }

    fn draw_match(&self, first: &Seat, second: &Seat, screen: &mut Screen) {
        // The arrow keys are on the right, and so is the field of whoever shares a keyboard by
        // them.
        let shares_keyboard = self.settings.mode == Mode::Versus;
        let [left, right] = if shares_keyboard {
            [second, first]
        } else {
            [first, second]
        };
        let [left_name, right_name] = if shares_keyboard {
            ["2P", "1P"]
        } else {
            ["YOU", ""]
        };
        screen.offset(self.center, self.panel_top, |screen| {
            self.draw_match_panel(&left.player, &right.player, screen);
        });
        let left_x = self.center - PANEL_GAP / 2 - self.well.width;
        let right_x = self.center + PANEL_GAP / 2;
        self.draw_rival(left, left_name, left_x, screen);
        self.draw_rival(right, right_name, right_x, screen);
    }

    /// One side of a match: its well, its name, and at the end its result.
    fn draw_rival(&self, seat: &Seat, person_name: &str, left: i32, screen: &mut Screen) {
        self.draw_well(&seat.player, left, screen);
        let name = match &seat.computer {
            Some(computer) => strength_name(computer.strength(self.settings)),
            None => person_name,
        };
        let center = left + self.well.width / 2;
        let bottom = self.well.y + self.well.height;
        screen.text(name, center, bottom + 7, centered(Color::WHITE));
        if !self.game.is_over() {
            return;
        }
        let at = Point::new(center, self.well.y + self.well.height / 3);
        let size = self.banner_size();
        if !seat.player.has_lost() {
            size.draw_outlined("WIN!", at, GOLD, screen);
        } else if self.game.players().all(Player::has_lost) {
            size.draw_outlined("DRAW", at, Color::WHITE, screen);
        } else {
            size.draw_outlined("LOSE", at, Color::WHITE, screen);
        }
    }

    fn draw_well(&self, player: &Player, left: i32, screen: &mut Screen) {
        let well = Well {
            player,
            art: &self.game.art,
            ticks_since_end: self.game.ticks_since_end,
        };
        screen.offset(left, self.well.y, |screen| well.draw(self.settings, screen));
    }

    fn draw_game_over(&self, left: i32, screen: &mut Screen) {
        let size = self.banner_size();
        let middle = self.well.y + self.well.height / 2;
        let band_height = 28 * size.scale();
        let band = Rect::new(left, middle - band_height / 2, self.well.width, band_height);
        screen.tint_rect(band, INK, 0.7);
        let title = Point::new(self.center, middle - 9 * size.scale());
        size.draw_outlined("GAME\nOVER", title, Color::WHITE, screen);
        if self.game.best.beaten() {
            let below_band = Point::new(self.center, band.y + band.height + 4);
            TextSize::Small.draw_outlined("NEW\nBEST!", below_band, GOLD, screen);
        }
    }

    fn banner_size(&self) -> TextSize {
        if self.well.width < LARGE_TEXT_WIDTH {
            TextSize::Small
        } else {
            TextSize::Large
        }
    }
}
