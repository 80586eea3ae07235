//! How Puyo looks: the layout and the panels. `well` draws a field, and `art` makes the sprites.

mod art;
mod well;

pub use art::Art;
use art::{CELL, INK, Pose};
use sdk::prelude::*;
use well::Well;

use crate::player::Player;
use crate::settings::{Mode, Settings, Strength};
use crate::{Puyo, Seat};

const GOLD: Color = Color::hex(0xFF_D75E);
/// The width of a panel, and of the gap that it stands in.
const PANEL: i32 = 84;
const GAP: i32 = 104;
/// Room above the visible rows, for the hidden one and the tray, and room below them.
const ABOVE: i32 = 30;
const BELOW: i32 = 18;

fn well_size(game: &Puyo) -> (i32, i32) {
    let field = &game.seats[0].player.field;
    (field.width() * CELL, field.height() * CELL)
}

/// Both modes fit 320x240 on the standard board, so the window keeps its scale between them.
pub fn size(game: &Puyo) -> (i32, i32) {
    let (width, height) = well_size(game);
    let needed = if game.seats.len() == 1 {
        width + 2 * PANEL + 24
    } else {
        2 * width + GAP + 24
    };
    (needed.max(320), (height + ABOVE + BELOW).max(240))
}

fn centered(color: Color) -> TextStyle {
    TextStyle::new(color).align(Align::Center)
}

/// Text with a dark rim, which can be read over anything.
fn shout(text: &str, x: i32, y: i32, color: Color, scale: i32, screen: &mut Screen) {
    for shift in Rect::new(-1, -1, 3, 3).points() {
        screen.text(text, x + shift.x, y + shift.y, centered(INK).scale(scale));
    }
    screen.text(text, x, y, centered(color).scale(scale));
}

pub fn draw(game: &Puyo, settings: &Settings, screen: &mut Screen) {
    let ((width, height), middle) = (well_size(game), screen.width() / 2);
    let top = (screen.height() - height - ABOVE - BELOW) / 2 + ABOVE;
    let panel_top = (screen.height() - 240) / 2 + ABOVE;
    let dot = game.art.sky.mix(Color::WHITE, 0.05);
    for at in Rect::new(0, 0, screen.width() / 32 + 1, screen.height() / 16 + 1).points() {
        screen.fill_rect(
            Rect::new(at.x * 32 + at.y % 2 * 16 + 6, at.y * 16 + 6, 4, 4),
            dot,
        );
    }
    let draw_well = |seat: &Seat, left: i32, screen: &mut Screen| {
        let well = Well {
            player: &seat.player,
            art: &game.art,
            ended: game.ended,
        };
        screen.offset(left, top, |screen| well.draw(settings, screen));
    };
    if let [first, second] = game.seats.as_slice() {
        // The arrow keys are on the right, and so is the field of whoever shares a keyboard by them.
        let sides = if settings.mode == Mode::Versus {
            [(second, "2P"), (first, "1P")]
        } else {
            [(first, "YOU"), (second, "")]
        };
        screen.offset(middle, panel_top, |screen| {
            draw_match_panel(game, sides.map(|side| side.0), settings, screen)
        });
        for ((seat, name), left) in sides
            .into_iter()
            .zip([middle - GAP / 2 - width, middle + GAP / 2])
        {
            draw_well(seat, left, screen);
            screen.text(
                seat_name(seat, name, settings),
                left + width / 2,
                top + height + 7,
                centered(Color::WHITE),
            );
            if game.ended.is_some() {
                let loss = if game.players().all(Player::has_lost) {
                    "DRAW"
                } else {
                    "LOSE"
                };
                let (word, color) = if seat.player.has_lost() {
                    (loss, Color::WHITE)
                } else {
                    ("WIN!", GOLD)
                };
                shout(
                    word,
                    left + width / 2,
                    top + height / 3,
                    color,
                    if width < 80 { 1 } else { 2 },
                    screen,
                );
            }
        }
    } else {
        let offset = ((width + GAP) / 2 + 2).min(middle - PANEL / 2 - 4);
        screen.offset(middle - offset, panel_top, |screen| {
            draw_figures(game, settings, screen)
        });
        screen.offset(middle + offset, panel_top, |screen| {
            draw_solo_panel(game, settings, screen)
        });
        draw_well(&game.seats[0], middle - width / 2, screen);
        if game.ended.is_some() {
            draw_game_over(
                game,
                Rect::new(middle - width / 2, top, width, height),
                screen,
            );
        }
    }
}

fn seat_name(seat: &Seat, person: &'static str, settings: &Settings) -> &'static str {
    seat.computer
        .as_ref()
        .map_or(person, |computer| match computer.strength(settings) {
            Strength::Easy => "EASY",
            Strength::Normal => "NORMAL",
            Strength::Hard => "HARD",
        })
}

/// A titled box around `x` = 0.
fn draw_box(title: &str, top: i32, height: i32, art: &Art, screen: &mut Screen) {
    let rect = Rect::new(-PANEL / 2, top, PANEL, height);
    screen.fill_rect(rect, art.sky.mix(INK, 0.7));
    screen.stroke_rect(rect, art.sky.mix(Color::WHITE, 0.2));
    screen.text(title, 0, top + 6, centered(art.sky.mix(Color::WHITE, 0.6)));
}

fn draw_figure(title: &str, figure: &str, top: i32, art: &Art, screen: &mut Screen) {
    draw_box(title, top, 42, art, screen);
    let scale = if figure.len() > 5 { 1 } else { 2 };
    screen.text(
        figure,
        0,
        top + 28 - 4 * scale,
        centered(Color::WHITE).scale(scale),
    );
}

/// The next pair stands at `x`, and the one after it `step` further on and a little lower.
fn draw_previews(
    game: &Puyo,
    player: &Player,
    x: i32,
    step: i32,
    settings: &Settings,
    screen: &mut Screen,
) {
    for (index, [axis, child]) in (0..).zip(player.previews(&game.dealer, settings)) {
        game.art.puyo(
            child,
            Pose::Joined(0),
            x + index * step,
            20 + index * 12,
            screen,
        );
        game.art.puyo(
            axis,
            Pose::Joined(0),
            x + index * step,
            36 + index * 12,
            screen,
        );
    }
}

fn draw_figures(game: &Puyo, settings: &Settings, screen: &mut Screen) {
    let seat = &game.seats[0];
    draw_figure(
        "SCORE",
        &seat.player.score.to_string(),
        0,
        &game.art,
        screen,
    );
    match seat.computer {
        Some(_) => draw_figure(
            "COMPUTER",
            seat_name(seat, "", settings),
            50,
            &game.art,
            screen,
        ),
        None => draw_figure(
            "BEST",
            &game.best.get().map_or("-".into(), |best| best.to_string()),
            50,
            &game.art,
            screen,
        ),
    }
    draw_figure(
        "LEVEL",
        &seat.player.level.to_string(),
        100,
        &game.art,
        screen,
    );
}

fn draw_solo_panel(game: &Puyo, settings: &Settings, screen: &mut Screen) {
    let (player, mut top) = (&game.seats[0].player, 0);
    if settings.previews > 0 {
        draw_box("NEXT", 0, 92, &game.art, screen);
        screen.offset(0, 10, |screen| {
            draw_previews(game, player, -22, 28, settings, screen)
        });
        top = 100;
    }
    draw_figure(
        "MAX CHAIN",
        &player.best_chain.to_string(),
        top,
        &game.art,
        screen,
    );
}

fn draw_match_panel(
    game: &Puyo,
    [left, right]: [&Seat; 2],
    settings: &Settings,
    screen: &mut Screen,
) {
    if settings.previews > 0 {
        draw_box("NEXT", 0, 72, &game.art, screen);
        draw_previews(game, &left.player, -38, 18, settings, screen);
        draw_previews(game, &right.player, 22, -18, settings, screen);
    }
    draw_box("SCORE", 80, 52, &game.art, screen);
    screen.text(
        &format!("« {}", left.player.score),
        4 - PANEL / 2,
        101,
        Color::WHITE,
    );
    screen.text(
        &format!("{} »", right.player.score),
        PANEL / 2 - 4,
        116,
        TextStyle::new(Color::WHITE).align(Align::Right),
    );
    let (seconds, hurried) = (
        game.clock / 60,
        crate::garbage::target(settings, game.clock) < settings.target_points,
    );
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    draw_figure(
        if hurried { "MARGIN!" } else { "TIME" },
        &time,
        140,
        &game.art,
        screen,
    );
}

fn draw_game_over(game: &Puyo, well: Rect, screen: &mut Screen) {
    let (x, y, scale) = (
        well.x + well.width / 2,
        well.y + well.height / 2,
        if well.width < 80 { 1 } else { 2 },
    );
    screen.tint_rect(
        Rect {
            y: y - 14 * scale,
            height: 28 * scale,
            ..well
        },
        INK,
        0.7,
    );
    shout("GAME\nOVER", x, y - 9 * scale, Color::WHITE, scale, screen);
    if game.best.beaten() {
        shout("NEW\nBEST!", x, y + 14 * scale + 4, GOLD, 1, screen);
    }
}
