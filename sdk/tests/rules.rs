//! Rules of every type, with the harness in the place of a config.

use sdk::Harness;
use sdk::prelude::*;
use serde_json::{Value, json};

sdk::types! {
    struct Foe {
        at: Point;
        name: String;
    }

    struct Move {
        by: f32, -1..=1;
        shout: Option<String>;
    }
}

sdk::settings! {
    enum Mood { Calm, Wild }

    struct Settings {
        steer: rule(foe: &Foe, tick: u32) -> Move = Move { by: foe.at.x as f32, shout: None };
        mood: rule(name: &str, others: &[Point], target: Option<Point>) -> Mood = Calm;
        drops: rule() -> Vec<u8> = [1, 2], 0..=9;
        points: rule(level) -> i32 = 10 * level, -99..=99;
        lives: rule(level) -> u8 = 3, 1..=9;
        #[fresh]
        wind: rule() -> f32 = 0.5, 0..=9;
        // The names of arguments cannot clash with those in the generated code.
        echo: rule(bytes, own, answer) -> i32 = self.points(bytes) + own + answer, 0..=99;
    }
}
sdk::actions! { enum Action {} }

/// A game that asks every rule in each tick, always with the same arguments.
#[derive(Debug, PartialEq)]
struct Asker {
    steer: Move,
    mood: Mood,
    drops: Vec<u8>,
    points: i32,
    lives: u8,
    wind: f32,
    echo: i32,
}

impl Game for Asker {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        let at = Point::new(5, 6);
        let name = "Bat".to_string();
        let foe = Foe { at, name };
        Self {
            steer: cx.rules.steer(&foe, 7),
            mood: cx.rules.mood(&foe.name, &[at, at], None),
            drops: cx.rules.drops(),
            points: cx.rules.points(2),
            lives: cx.rules.lives(2),
            wind: cx.rules.wind(),
            echo: cx.rules.echo(1, 2, 3),
        }
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        *self = Self::new(cx);
    }

    fn draw(&self, _: &Settings, _: &mut Screen) {}
}

fn declared(name: &str) -> Value {
    let json = <Settings as sdk::Settings>::declare();
    let settings: Vec<Value> = serde_json::from_str(&json).unwrap();
    let found = settings.into_iter().find(|setting| setting["name"] == name);
    found.unwrap()
}

#[test]
fn the_games_own_answers_are_brought_within_the_bounds() {
    let own = Asker {
        steer: Move {
            by: 1.0,
            shout: None,
        },
        mood: Mood::Calm,
        drops: vec![1, 2],
        points: 20,
        lives: 3,
        wind: 0.5,
        echo: 15,
    };
    assert_eq!(*Harness::<Asker>::new().game(), own);
}

#[test]
fn a_stand_in_gets_typed_arguments_and_is_brought_within_the_bounds() {
    let mut asker = Harness::<Asker>::new();
    asker.answer("steer", |(foe, tick): (Foe, u32), _| Move {
        by: -50.0,
        shout: Some(format!("{} {} {tick}", foe.name, foe.at.y)),
    });
    asker.answer("mood", |given: (String, Vec<Point>, Option<Point>), _| {
        assert_eq!(given, ("Bat".into(), vec![Point::new(5, 6); 2], None));
        Mood::Wild
    });
    asker.answer("drops", |(), _| vec![200_u8]);
    let game = asker.run(1).game();
    assert_eq!(game.steer.by, -1.0);
    assert_eq!(game.steer.shout.as_deref(), Some("Bat 6 7"));
    assert_eq!(game.mood, Mood::Wild);
    assert_eq!(game.drops, [9]);
}

#[test]
fn a_stand_in_can_build_on_the_games_own_answer() {
    let mut asker = Harness::<Asker>::new();
    asker.answer("points", |_: i32, own: i32| 2 * own);
    asker.answer("lives", |level: i32, own: u8| own + level as u8);
    let game = asker.run(1).game();
    assert_eq!((game.points, game.lives), (40, 5));
}

#[test]
fn only_a_fresh_rule_is_asked_the_same_question_again() {
    let mut asker = Harness::<Asker>::new();
    let mut wind = 0.0;
    asker.answer("wind", move |(), _: f32| {
        wind += 1.0;
        wind
    });
    let mut lives = 0;
    asker.answer("lives", move |_: i32, _: u8| {
        lives += 1;
        lives
    });
    let game = asker.run(3).game();
    assert_eq!((game.wind, game.lives), (3.0, 1));
}

#[test]
fn a_negative_answer_is_rounded_down() {
    let mut asker = Harness::<Asker>::new();
    assert_eq!(asker.rule("points", |_| -1.5).run(1).game().points, -2);
}

#[test]
#[should_panic(expected = "`points` needs a closure like `fn(i32, i32) -> i32`")]
fn a_stand_in_of_other_types_is_refused() {
    Harness::<Asker>::new().answer("points", |_: i32, own: f32| own);
}

#[test]
#[should_panic(expected = "stand in for it with `answer`")]
fn a_stand_in_of_numbers_is_refused_for_a_rule_of_records() {
    Harness::<Asker>::new().rule("steer", |_| 1.0);
}

#[test]
fn a_number_among_the_arguments_is_declared_by_its_name_alone() {
    assert_eq!(declared("points")["arguments"], json!(["level"]));
    let arguments = &declared("steer")["arguments"];
    assert_eq!(arguments[0]["type"], "record");
    assert_eq!(arguments[1], "tick");
}

#[test]
fn a_default_is_declared_if_it_is_written_out() {
    assert_eq!(declared("mood")["default"], "calm");
    assert_eq!(declared("drops")["default"], json!([1, 2]));
    assert_eq!(declared("drops")["varies"], false);
    assert_eq!(declared("steer")["default"], Value::Null);
    assert_eq!(declared("steer")["varies"], true);
}

#[test]
fn a_fresh_rule_of_f32_says_so() {
    assert_eq!(declared("wind")["fresh"], true);
    assert_eq!(declared("wind")["single"], true);
    assert_eq!(declared("points")["fresh"], Value::Null);
}

#[test]
fn a_macro_may_supply_a_type() {
    macro_rules! settings_of {
        ($number:ty) => {
            sdk::settings! { struct Made { half: rule(x: $number) -> f32 = x / 2.0, 0..=9; } }
        };
    }
    settings_of!(f32);
    assert_eq!(<Made as sdk::Settings>::RULES.half(3.0), 1.5);
}
