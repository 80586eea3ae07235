//! 200 sprites of 16x16 pixels, with transparent corners, that bounce around a 320x240 frame.

use sdk::prelude::*;

sdk::settings! { pub struct Settings {} }
sdk::actions! { pub enum Action {} }

pub struct Sprites {
    ball: Sprite,
    /// Position and velocity.
    balls: Vec<(Point, Point)>,
}

impl Game for Sprites {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        let inside = |x: i32, y: i32| (2 * x - 15).pow(2) + (2 * y - 15).pow(2) < 256;
        let ball = Sprite::from_fn(16, 16, |x, y| {
            inside(x, y).then_some(Color::rgb(x as u8 * 16, y as u8 * 16, 200))
        });
        let mut point = |x, y, least| Point::new(cx.rng.range(least..x), cx.rng.range(least..y));
        Self {
            ball,
            balls: (0..200)
                .map(|_| (point(304, 224, 0), point(4, 4, -3)))
                .collect(),
        }
    }

    fn update(&mut self, _: &mut Context<Self>) {
        for (at, velocity) in &mut self.balls {
            *at = *at + *velocity;
            velocity.x *= if (0..304).contains(&at.x) { 1 } else { -1 };
            velocity.y *= if (0..224).contains(&at.y) { 1 } else { -1 };
        }
    }

    fn draw(&self, _: &Settings, screen: &mut Screen) {
        self.balls
            .iter()
            .for_each(|(at, _)| screen.sprite(&self.ball, at.x, at.y));
    }
}
sdk::export!(Sprites);
