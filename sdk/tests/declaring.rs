//! Records, and defaults and bounds that come from constants.

use sdk::prelude::*;
use serde_json::{Value, json};

mod limits {
    pub const LIVES: u32 = 9;
    pub const DRAG: f32 = 0.1;
}

const TITLE: &str = "A \"game\"";
const SKY: Color = Color::hex(0x102040);
const STRIPES: [&str; 2] = ["#F80", "navy"];
const GRID: &[[u8; 2]] = &[[1, 2], [3, 4]];
const HOME: Point = Point::new(3, 4);
const USUAL_MODE: Mode = Mode::Wild;
const IS_EASY: bool = true;

sdk::types! {
    enum Kind { Bat, BigBat }

    struct Weapon {
        damage: u8 = 1, 1..=9;
        name: Option<String>;
    }

    struct Foe {
        /// Where it enters.
        at: Point, 0..=99;
        kind: Kind = Bat;
        speed: f32 = limits::DRAG, 0..=1;
        tint: Color = "red";
        weapons: Vec<Weapon> = [];
    }
}

sdk::settings! {
    enum Mode { Calm, Wild }

    struct Settings {
        lives: u8 = limits::LIVES / 2, u8::MIN..=limits::LIVES + 1;
        drag: f32 = limits::DRAG, -limits::DRAG..=0.1;
        easy: bool = !IS_EASY;
        title: String = TITLE;
        level: String = include_str!("level.txt");
        rows: Vec<String> = include_str!("level.txt").lines();
        sky: Color = SKY;
        ground: Color = "#0a0";
        water: Color = "#40a0Ff";
        stripes: Vec<Color> = STRIPES;
        grid: Vec<Vec<u8>> = GRID, 0..=9;
        mode: Mode = USUAL_MODE;
        boss: Kind = BigBat;
        path: Vec<Point> = [HOME, Point::new(5, 6)], 0..=limits::LIVES;
        foes: Vec<Foe> = [Foe {
            at: HOME,
            kind: Kind::BigBat,
            speed: 1,
            tint: "#123456",
            weapons: [Weapon::default(), Weapon { damage: 2, name: Some("fang") }],
        }];
    }
}
sdk::actions! { enum Action {} }

struct Idle;

impl Game for Idle {
    type Settings = Settings;
    type Action = Action;

    fn new(_: &mut Context<Self>) -> Self {
        Self
    }
    fn update(&mut self, _: &mut Context<Self>) {}
    fn draw(&self, _: &Settings, _: &mut Screen) {}
}

fn declared(name: &str) -> Value {
    let json = <Settings as sdk::Settings>::declare();
    let settings: Vec<Value> = serde_json::from_str(&json).unwrap();
    let found = settings.into_iter().find(|setting| setting["name"] == name);
    found.unwrap()
}

fn problems(change: impl FnOnce(&mut Settings)) -> Vec<String> {
    let mut settings = Settings::default();
    change(&mut settings);
    sdk::Harness::<Idle>::problems(&settings)
}

#[test]
fn the_game_gets_the_values_of_constants() {
    let settings = Settings::default();
    assert_eq!((settings.lives, settings.drag), (4, 0.1));
    assert_eq!(settings.rows, ["ab", "cd"]);
    assert_eq!(settings.stripes, [0xFF8800, 0x000080].map(Color::hex));
    assert_eq!(settings.grid, [[1, 2], [3, 4]]);
    assert_eq!((settings.mode, settings.boss), (Mode::Wild, Kind::BigBat));
    assert_eq!(settings.foes[0].weapons[1].name.as_deref(), Some("fang"));
    assert_eq!(problems(|_| {}), [""; 0]);
}

#[test]
fn the_host_gets_the_values_of_constants() {
    let defaults = [
        ("lives", json!(4)),
        ("easy", json!(false)),
        ("title", json!(TITLE)),
        ("level", json!(include_str!("level.txt"))),
        ("rows", json!(["ab", "cd"])),
        ("sky", json!("#102040")),
        ("stripes", json!(["#FF8800", "#000080"])),
        ("grid", json!([[1, 2], [3, 4]])),
        ("mode", json!("wild")),
        ("boss", json!("big_bat")),
        ("path", json!([{"x": 3, "y": 4}, {"x": 5, "y": 6}])),
    ];
    for (name, default) in defaults {
        assert_eq!(declared(name)["default"], default, "{name}");
    }
    assert_eq!(declared("lives")["max"], 10);
    assert_eq!(declared("path")["fields"][1]["max"], 9);
}

#[test]
fn an_f32_constant_is_declared_as_it_was_written() {
    assert_eq!(declared("drag")["default"], 0.1);
    assert_eq!(declared("drag")["min"], -0.1);
}

#[test]
fn a_colour_is_declared_with_six_digits_and_keeps_their_case() {
    assert_eq!(declared("ground")["default"], "#00AA00");
    assert_eq!(declared("water")["default"], "#40a0Ff");
}

#[test]
fn a_records_default_leaves_out_what_is_absent() {
    let foe = json!({
        "at": {"x": 3, "y": 4},
        "kind": "big_bat",
        "speed": 1,
        "tint": "#123456",
        "weapons": [{"damage": 1}, {"damage": 2, "name": "fang"}],
    });
    assert_eq!(declared("foes")["default"], json!([foe]));
}

#[test]
fn a_record_declares_its_fields() {
    let foes = declared("foes");
    assert_eq!(
        (&foes["type"], &foes["lists"]),
        (&json!("record"), &json!(1))
    );
    let [at, kind, speed, _, weapons] = &foes["fields"].as_array().unwrap()[..] else {
        panic!("{foes}");
    };
    assert_eq!(at["doc"], "Where it enters.");
    assert_eq!(at["default"], Value::Null);
    assert_eq!(kind["choices"], json!(["bat", "big_bat"]));
    assert_eq!(speed["single"], true);
    assert_eq!(weapons["fields"][1]["optional"], true);
}

#[test]
fn the_harness_checks_bounds_inside_records_and_points() {
    let deep = problems(|settings| settings.foes[0].weapons[1].damage = 10);
    assert_eq!(deep, ["foes: it is out of bounds"]);
    let point = problems(|settings| settings.path[1].y = -1);
    assert_eq!(point, ["path: it is out of bounds"]);
    let nan = problems(|settings| settings.drag = f32::NAN);
    assert_eq!(nan, ["drag: it is out of bounds"]);
}
