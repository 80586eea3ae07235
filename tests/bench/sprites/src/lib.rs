//! 200 sprites of 16x16 pixels, with transparent corners, that bounce around a 320x240 frame.

use sdk::prelude::*;

const BALL_COUNT: usize = 200;
const BALL_SIZE: i32 = 16;
const MAX_SPEED: i32 = 3;
/// A ball turns round when its corner leaves these bounds.
const MAX_X: i32 = 320 - BALL_SIZE;
const MAX_Y: i32 = 240 - BALL_SIZE;

sdk::settings! { pub struct Settings {} }
sdk::actions! { pub enum Action {} }

struct Ball {
    corner: Point,
    velocity: Point,
}

impl Ball {
    fn random(rng: &mut Rng) -> Self {
        let speeds = -MAX_SPEED..=MAX_SPEED;
        Self {
            corner: Point::new(rng.range(0..MAX_X), rng.range(0..MAX_Y)),
            velocity: Point::new(rng.range(speeds.clone()), rng.range(speeds)),
        }
    }

    fn advance(&mut self) {
        self.corner = self.corner + self.velocity;
        if !(0..MAX_X).contains(&self.corner.x) {
            self.velocity.x = -self.velocity.x;
        }
        if !(0..MAX_Y).contains(&self.corner.y) {
            self.velocity.y = -self.velocity.y;
        }
    }
}

fn ball_pixel(x: i32, y: i32) -> Option<Color> {
    // Distances are in half pixels, since the middle lies between two.
    let dx = 2 * x + 1 - BALL_SIZE;
    let dy = 2 * y + 1 - BALL_SIZE;
    if dx * dx + dy * dy >= BALL_SIZE * BALL_SIZE {
        return None;
    }
    Some(Color::rgb(x as u8 * 16, y as u8 * 16, 200))
}

pub struct Sprites {
    sprite: Sprite,
    balls: Vec<Ball>,
}

impl Game for Sprites {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        Self {
            sprite: Sprite::from_fn(BALL_SIZE, BALL_SIZE, ball_pixel),
            balls: (0..BALL_COUNT).map(|_| Ball::random(cx.rng)).collect(),
        }
    }

    fn update(&mut self, _: &mut Context<Self>) {
        for ball in &mut self.balls {
            ball.advance();
        }
    }

    fn draw(&self, _: &Settings, screen: &mut Screen) {
        for ball in &self.balls {
            screen.sprite(&self.sprite, ball.corner.x, ball.corner.y);
        }
    }
}
sdk::export!(Sprites);
