//! What each drawing method puts on the screen.

use sdk::{Align, Color, Rect, Screen, Sprite, TextStyle};

const WHITE: Color = Color::WHITE;
const RED: Color = Color::hex(0xFF0000);
const LEGEND: [(char, Color); 3] = [('#', WHITE), ('.', Color::BLACK), ('r', RED)];

/// Draws on a screen of the picture's size.
#[track_caller]
fn assert_drawn(picture: &str, draw: impl FnOnce(&mut Screen)) {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let mut screen = Screen::new(rows[0].len() as i32, rows.len() as i32);
    draw(&mut screen);
    screen.assert_picture(0, 0, picture, &LEGEND);
}

#[test]
fn lines_include_both_ends_whichever_way_they_run() {
    let flat = "##....
                ..##..
                ....##";
    assert_drawn(flat, |screen| screen.line(0, 0, 5, 2, WHITE));
    assert_drawn(flat, |screen| screen.line(5, 2, 0, 0, WHITE));
    let steep = ".#
                 .#
                 #.
                 #.";
    assert_drawn(steep, |screen| screen.line(1, 0, 0, 3, WHITE));
    assert_drawn(steep, |screen| screen.line(0, 3, 1, 0, WHITE));
}

#[test]
fn the_longest_line_is_exact() {
    let picture = "#..
                   .#.
                   ..#";
    assert_drawn(picture, |screen| {
        screen.line(i32::MIN, i32::MIN, i32::MAX, i32::MAX, WHITE);
    });
}

#[test]
fn circles_are_round() {
    let disc = ".###.
                #####
                #####
                #####
                .###.";
    assert_drawn(disc, |screen| screen.fill_circle(2, 2, 2, WHITE));
    let ring = ".###.
                #...#
                #...#
                #...#
                .###.";
    assert_drawn(ring, |screen| screen.stroke_circle(2, 2, 2, WHITE));
}

#[test]
fn rectangles_of_every_width_are_filled_exactly() {
    const WIDEST: usize = 300;
    for width in 0..WIDEST {
        let row = format!(".{}{}\n", "#".repeat(width), ".".repeat(WIDEST - width));
        let rect = Rect::new(1, 0, width as i32, 2);
        assert_drawn(&row.repeat(2), |screen| screen.fill_rect(rect, WHITE));
    }
}

#[test]
fn clips_and_offsets_nest_and_end_with_their_closure() {
    let picture = "r....
                   ..##.
                   .....";
    let fill_all = |screen: &mut Screen| screen.fill_rect(Rect::new(-9, -9, 99, 99), WHITE);
    assert_drawn(picture, |screen| {
        screen.clip(Rect::new(0, 0, 4, 2), |screen| {
            screen.offset(2, 1, |screen| screen.clip(Rect::new(0, 0, 9, 9), fill_all));
        });
        screen.pixel(0, 0, RED);
    });
}

fn corner_sprite() -> Sprite {
    let art = "#r
               #.";
    Sprite::from_ascii(art, &[('#', WHITE), ('r', RED)])
}

#[test]
fn sprites_flip() {
    let sprite = corner_sprite();
    let picture = "#rr##.
                   #..##r";
    assert_drawn(picture, |screen| {
        screen.sprite(&sprite, 0, 0);
        screen.sprite(sprite.stamp().flip_x(), 2, 0);
        screen.sprite(sprite.stamp().flip_y(), 4, 0);
    });
}

#[test]
fn sprites_scale() {
    let sprite = corner_sprite();
    let picture = "#rr
                   #..
                   #..";
    assert_drawn(picture, |screen| {
        screen.sprite(sprite.stamp().scale(2), -1, -1)
    });
}

#[test]
fn a_tile_past_the_last_draws_nothing() {
    let sprite = corner_sprite();
    assert_drawn("..", |screen| screen.sprite(sprite.tile(1, 1, 4), 0, 0));
}

#[test]
fn a_png_becomes_a_sprite_that_lets_the_background_through() {
    static SHEET: Sprite = sdk::png!("tests/sheet.png");
    assert_eq!(SHEET.width(), 4);
    assert_eq!(SHEET.height(), 2);
    let picture = "r#r#
                   #r##";
    assert_drawn(picture, |screen| {
        screen.fill_rect(Rect::new(0, 0, 4, 2), WHITE);
        screen.sprite(&SHEET, 0, 0);
    });
}

/// Writes two underscores at `x` = 50, and checks that they light exactly this rectangle.
#[track_caller]
fn assert_underscores(style: TextStyle, wanted: Rect) {
    let frame = Rect::new(0, 0, 100, 20);
    let mut screen = Screen::new(frame.width, frame.height);
    screen.text("__", 50, 0, style);
    for at in frame.points() {
        let is_lit = screen.get(at.x, at.y) == Some(WHITE);
        assert_eq!(is_lit, wanted.contains(at), "at {at:?}");
    }
}

#[test]
fn text_aligns_and_scales() {
    let plain = TextStyle::new(WHITE);
    assert_underscores(plain, Rect::new(50, 7, 16, 1));
    assert_underscores(plain.align(Align::Right), Rect::new(34, 7, 16, 1));
    assert_underscores(
        plain.align(Align::Center).scale(2),
        Rect::new(34, 14, 32, 2),
    );
}
