use sdk::prelude::*;

sdk::settings! {
    struct Settings {
        /// The paddle's width in pixels.
        paddle: i32 = 48, 8..=320;
        /// Pixels that the ball falls in a second.
        #[example = "80 + 20 * score"]
        speed: rule(score) -> f32 = 120, 0..=1000;
    }
}
sdk::actions! { enum Action { Left = ["Left", "A"], Right = ["Right", "D"] } }

const WIDTH: i32 = 320;

struct Catch {
    paddle: i32,
    ball: Point,
    fall: Timer,
    score: i32,
}

impl Game for Catch {
    type Settings = Settings;
    type Action = Action;

    fn new(_: &mut Context<Self>) -> Self {
        Self {
            paddle: WIDTH / 2,
            ball: Point::new(WIDTH / 2, 0),
            fall: Timer::default(),
            score: 0,
        }
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        let left = i32::from(cx.input.held(Action::Left));
        let right = i32::from(cx.input.held(Action::Right));
        let steer = right - left;
        self.paddle = (self.paddle + 4 * steer).clamp(0, WIDTH);
        let speed = cx.rules.speed(self.score);
        self.ball.y += self.fall.tick(speed) as i32;

        let width = cx.settings.paddle;
        let reach = Rect::new(self.paddle - width / 2, 220, width, 20);
        if reach.contains(self.ball) {
            self.score += 1;
            self.ball = Point::new(cx.rng.range(10..WIDTH - 10), 0);
            cx.play(Tone::new(Wave::Triangle, 440.0, 0.1).slide_to(880.0));
        } else if self.ball.y > 250 {
            // A miss only costs the score. `cx.end_round()` would end the round instead.
            self.score = 0;
            self.ball.y = 0;
        }
    }

    fn draw(&self, settings: &Settings, screen: &mut Screen) {
        screen.fill_circle(self.ball.x, self.ball.y, 5, Color::hex(0xFFD23F));
        let paddle = Rect::new(self.paddle - settings.paddle / 2, 225, settings.paddle, 6);
        screen.fill_rect(paddle, Color::hex(0x3F8CFF));
        screen.text(&format!("Score {}", self.score), 8, 8, Color::WHITE);
    }

    fn report(&self, _: &Settings) -> Report {
        Report::new().with("score", self.score)
    }
}

// The id names the game's save. Keep it as it is, also if the game gets another title.
sdk::export!(Catch, title = "@TITLE@", id = "@ID@");

#[test]
fn the_paddle_catches_a_ball_above_it_and_misses_one_beside_it() {
    let mut still = sdk::Harness::<Catch>::new();
    assert_eq!(still.run(120).game().score, 1);
    let mut moving = sdk::Harness::<Catch>::new();
    moving.hold(Action::Left);
    assert_eq!(moving.run(120).game().score, 0);
}
