//! A small shooter, whose foes are records and are steered by fresh rules.

mod settings;

use sdk::prelude::*;

use settings::{Action, Command, Entry, Event, Foe, HEIGHT, Kind, Settings, WIDTH};

const MAX_FOES: usize = 500;
/// Pixels from the centre of a foe or the ship to its edge.
const RADIUS: i32 = 6;
/// Pixels in a tick.
const SHIP_SPEED: i32 = 3;
const SHOT_SPEED: i32 = 4;

#[derive(Default)]
struct Shooter {
    ship: Point,
    foes: Vec<(Foe, Color)>,
    rising_shots: Vec<Point>,
    falling_shots: Vec<Point>,
    entered: u32,
    wave: u32,
    score: u32,
    hits: u32,
}

fn position(foe: &Foe) -> Point {
    Point::new(foe.x as i32, foe.y as i32)
}

/// Removes a shot that touches what is at `target`, and says whether there was one.
fn take_shot_at(shots: &mut Vec<Point>, target: Point) -> bool {
    let body = Rect::new(target.x, target.y, 1, 1).inset(-RADIUS);
    let Some(index) = shots.iter().position(|&shot| body.contains(shot)) else {
        return false;
    };
    shots.remove(index);
    true
}

fn move_shots(shots: &mut Vec<Point>, down: i32) {
    for shot in shots.iter_mut() {
        shot.y += down;
    }
    shots.retain(|shot| (0..HEIGHT).contains(&shot.y));
}

impl Shooter {
    fn add_foes(&mut self, entries: &[Entry]) {
        let room = MAX_FOES - self.foes.len();
        for entry in entries.iter().take(room) {
            self.entered += 1;
            let foe = Foe {
                id: self.entered,
                kind: entry.kind,
                x: entry.at.x as f32,
                y: entry.at.y as f32,
                age: 0,
                health: entry.health,
            };
            let usual_color = match entry.kind {
                Kind::Drifter => Color::hex(0x4CD964),
                Kind::Hunter => Color::hex(0xF5484F),
            };
            self.foes.push((foe, entry.color.unwrap_or(usual_color)));
        }
    }

    fn move_ship(&mut self, input: &Input<Action>) {
        let left = i32::from(input.held(Action::Left));
        let right = i32::from(input.held(Action::Right));
        self.ship.x = (self.ship.x + SHIP_SPEED * (right - left)).clamp(0, WIDTH);
        if input.pressed(Action::Fire) {
            self.rising_shots.push(self.ship);
        }
    }

    /// A foe that leaves the screen comes back on the other side.
    fn move_foes(&mut self, cx: &Context<Self>) {
        for (foe, _) in &mut self.foes {
            let heading = cx.rules.heading(foe, self.ship);
            let speed = cx.rules.speed(foe);
            if cx.rules.fires(foe) {
                self.falling_shots.push(position(foe));
            }
            foe.x = (foe.x + speed * heading.x).rem_euclid(WIDTH as f32);
            foe.y = (foe.y + speed * heading.y).rem_euclid(HEIGHT as f32);
            foe.age += 1;
        }
    }

    fn hit_foes(&mut self, cx: &mut Context<Self>) {
        for (foe, _) in &mut self.foes {
            if take_shot_at(&mut self.rising_shots, position(foe)) {
                foe.health -= 1;
            }
            if foe.health == 0 {
                self.score += cx.rules.points(foe.kind, self.wave);
                let score = self.score;
                cx.raise(Event::Kill { foe: *foe, score });
            }
        }
        self.foes.retain(|(foe, _)| foe.health > 0);
    }

    fn is_lost(&self, settings: &Settings) -> bool {
        settings.lives > 0 && self.hits >= settings.lives.into()
    }
}

impl Game for Shooter {
    type Settings = Settings;
    type Action = Action;

    fn new(_: &mut Context<Self>) -> Self {
        Self {
            ship: Point::new(WIDTH / 2, HEIGHT - 2 * RADIUS),
            ..Self::default()
        }
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        if self.is_lost(cx.settings) {
            cx.end_round();
            return;
        }
        if self.foes.is_empty() {
            self.wave += 1;
            self.add_foes(&cx.settings.foes);
        }
        self.move_ship(cx.input);
        self.move_foes(cx);
        move_shots(&mut self.rising_shots, -SHOT_SPEED);
        move_shots(&mut self.falling_shots, SHOT_SPEED);
        self.hit_foes(cx);
        if take_shot_at(&mut self.falling_shots, self.ship) {
            self.hits += 1;
            cx.raise(Event::Hit);
        }
    }

    fn draw(&self, _: &Settings, screen: &mut Screen) {
        for (foe, color) in &self.foes {
            let Point { x, y } = position(foe);
            screen.fill_circle(x, y, RADIUS, *color);
        }
        for shot in self.rising_shots.iter().chain(&self.falling_shots) {
            screen.line(shot.x, shot.y - 2, shot.x, shot.y + 2, Color::WHITE);
        }
        screen.fill_circle(self.ship.x, self.ship.y, RADIUS, Color::hex(0x3F8CFF));
        let status = format!("Score {}  Hits {}", self.score, self.hits);
        screen.text(&status, 8, 8, Color::WHITE);
    }

    fn report(&self, _: &Settings) -> Report {
        let mut foes = Vec::new();
        for (foe, color) in &self.foes {
            let report = Report::new()
                .with("at", position(foe))
                .with("health", foe.health)
                .with("color", color.to_hex());
            foes.push(report);
        }
        Report::new()
            .with("score", self.score)
            .with("shots", self.falling_shots.len())
            .with("foes", foes)
    }
}

impl sdk::Moddable for Shooter {
    type Event = Event;
    type Command = Command;

    fn command(&mut self, command: Command, _: &mut Context<Self>) {
        match command {
            Command::AddFoes { foes } => self.add_foes(&foes),
            Command::ClearShots => {
                self.rising_shots.clear();
                self.falling_shots.clear();
            }
        }
    }
}
sdk::export!(
    Shooter,
    title = "Shooter",
    author = "Pixelhost",
    id = "pixelhost.shooter",
    about = "Shoot down waves of foes that a config can steer.",
);

#[test]
fn a_rule_steers_one_foe_and_leaves_the_others_to_the_game() {
    use settings::Heading;

    let mut shooter = sdk::Harness::<Shooter>::new();
    shooter.answer("heading", |(foe, _): (Foe, Point), own| match foe.id {
        1 => Heading { x: 1.0, y: 0.0 },
        _ => own,
    });
    let foes = &shooter.run(20).game().foes;
    assert_eq!(position(&foes[0].0), Point::new(70, 20));
    assert_eq!(position(&foes[1].0), Point::new(160, 50));
}
