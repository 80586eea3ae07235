use sdk::{Align, Color, Rect, Rng, Screen, Sprite, TextStyle};

const W: Color = Color::WHITE;
const LEGEND: [(char, Color); 3] = [('#', W), ('.', Color::BLACK), ('r', Color::hex(0xFF0000))];

#[track_caller]
fn assert_drawn(picture: &str, draw: impl FnOnce(&mut Screen)) {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let mut screen = Screen::new(rows[0].len() as i32, rows.len() as i32);
    draw(&mut screen);
    screen.assert_picture(0, 0, &rows.join("\n"), &LEGEND);
}

#[test]
fn lines_include_both_ends_whichever_way_they_run() {
    let picture = "##....
                   ..##..
                   ....##";
    assert_drawn(picture, |screen| screen.line(0, 0, 5, 2, W));
    assert_drawn(picture, |screen| screen.line(5, 2, 0, 0, W));
    assert_drawn("#.. .#. ..#", |screen| {
        screen.line(i32::MIN, i32::MIN, i32::MAX, i32::MAX, W)
    });
}

#[test]
fn circles_are_round() {
    assert_drawn(".###. ##### ##### ##### .###.", |screen| {
        screen.fill_circle(2, 2, 2, W)
    });
    assert_drawn(".###. #...# #...# #...# .###.", |screen| {
        screen.stroke_circle(2, 2, 2, W)
    });
}

#[test]
fn rectangles_of_every_width_are_filled_exactly() {
    for width in 0..300 {
        assert_drawn(&format!(".{:.<301}", "#".repeat(width)), |screen| {
            screen.fill_rect(Rect::new(1, 0, width as i32, 1), W)
        });
    }
}

#[test]
fn clips_and_offsets_nest_and_end_with_their_closure() {
    assert_drawn("r.... ..##. .....", |screen| {
        screen.clip(Rect::new(0, 0, 4, 2), |screen| {
            screen.offset(2, 1, |screen| {
                screen.clip(Rect::new(0, 0, 9, 9), |screen| {
                    screen.fill_rect(Rect::new(-9, -9, 99, 99), W)
                })
            });
        });
        screen.pixel(0, 0, LEGEND[2].1);
    });
}

#[test]
fn sprites_flip_scale_and_let_the_background_through() {
    let sprite = Sprite::from_ascii("#r\n#.", &[LEGEND[0], LEGEND[2]]);
    assert_drawn("#rr##. #..##r", |screen| {
        screen.sprite(&sprite, 0, 0);
        screen.sprite(sprite.stamp().flip_x(), 2, 0);
        screen.sprite(sprite.stamp().flip_y(), 4, 0);
    });
    assert_drawn("#rr #.. #..", |screen| {
        screen.sprite(sprite.stamp().scale(2), -1, -1)
    });
    assert_drawn("..", |screen| screen.sprite(sprite.tile(1, 1, 4), 0, 0));
}

#[test]
fn a_png_becomes_a_sprite_with_its_transparency() {
    static SHEET: Sprite = sdk::png!("tests/sheet.png");
    assert_eq!((SHEET.width(), SHEET.height()), (4, 2));
    assert_drawn("r#r# #r##", |screen| {
        screen.fill_rect(Rect::new(0, 0, 4, 2), W);
        screen.sprite(&SHEET, 0, 0);
    });
}

#[test]
fn text_aligns_and_scales() {
    let span = |x, style: TextStyle| {
        let mut screen = Screen::new(100, 20);
        screen.text("__", x, 0, style);
        let lit: Vec<i32> = Rect::new(0, 0, 100, 20)
            .points()
            .filter(|p| screen.get(p.x, p.y) == Some(W))
            .map(|p| p.x)
            .collect();
        (lit[0], lit.len())
    };
    assert_eq!(span(50, W.into()), (50, 16));
    assert_eq!(span(50, TextStyle::new(W).align(Align::Right)), (34, 16));
    assert_eq!(
        span(50, TextStyle::new(W).align(Align::Center).scale(2)),
        (34, 64)
    );
}

fn scribble(screen: &mut Screen, rng: &mut Rng, number: fn(&mut Rng) -> i32) {
    let [a, b, c, d, e] = [(); 5].map(|()| number(rng));
    let color = Color::hex(rng.bits() as u32);
    let sprite = Sprite::from_fn(rng.range(0..40), rng.range(0..9), |x, y| {
        ((x + y) % 3 > 0).then_some(Color::rgb(x as u8, y as u8, 9))
    });
    match rng.range(0..11) {
        0 => screen.pixel(a, b, color),
        1 => screen.line(a, b, c, d, color),
        2 => screen.fill_rect(Rect::new(a, b, c, d).inset(e), color),
        3 => screen.stroke_rect(Rect::new(a, b, c, d), color),
        4 => screen.tint_rect(Rect::new(a, b, c, d), color, e as f32 / 20.0),
        5 => screen.fill_circle(a, b, c, color),
        6 => screen.stroke_circle(a, b, c, color),
        7 => screen.text(
            "Añ\n☃g",
            a,
            b,
            TextStyle::new(color).scale(c / 10).align(Align::Center),
        ),
        8 => screen.sprite(&sprite, a, b),
        9 => screen.sprite(sprite.tile(c, d / 8, e / 8).flip_x().scale(e), a, b),
        _ => screen.offset(a, b, |screen| {
            screen.clip(Rect::new(c, d, e, a), |screen| {
                scribble(screen, rng, number)
            })
        }),
    }
}

#[test]
fn what_is_clipped_looks_like_the_middle_of_a_larger_screen() {
    for seed in 0..3000 {
        let (mut small, mut large) = (Screen::new(20, 12), Screen::new(220, 212));
        scribble(&mut small, &mut Rng::new(seed), |rng| rng.range(-20..40));
        large.offset(100, 100, |screen| {
            scribble(screen, &mut Rng::new(seed), |rng| rng.range(-20..40))
        });
        assert!(
            Rect::new(0, 0, 20, 12)
                .points()
                .all(|p| small.get(p.x, p.y) == large.get(p.x + 100, p.y + 100)),
            "seed {seed}"
        );
    }
}

#[test]
fn extreme_coordinates_stay_inside_the_clip_and_take_no_time() {
    let (mut screen, mut rng) = (Screen::new(20, 12), Rng::new(0));
    let extreme = |rng: &mut Rng| {
        *rng.choose(&[
            i32::MIN,
            i32::MIN + 1,
            -70_000,
            -1,
            0,
            1,
            5,
            70_000,
            i32::MAX - 1,
            i32::MAX,
        ])
        .unwrap()
    };
    let inside = Rect::new(1, 1, 18, 10);
    (0..100_000).for_each(|_| screen.clip(inside, |screen| scribble(screen, &mut rng, extreme)));
    assert!(
        Rect::new(0, 0, 20, 12)
            .points()
            .all(|p| inside.contains(p) || screen.get(p.x, p.y) == Some(Color::BLACK))
    );
}
