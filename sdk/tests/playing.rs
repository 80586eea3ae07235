use sdk::Harness;
use sdk::prelude::*;

sdk::settings! {
    struct Settings {
        #[next_round]
        size: u8 = 3, 1..=9;
        bonus: rule(n, share: f32) -> i32 = n as f32 * share, -5..=5;
    }
}
sdk::actions! { enum Action { Go = ["A"] | ["B"], Stop = [] } }

/// Writes down what each tick looked like.
struct Diary(Vec<String>);

impl Game for Diary {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        let visits = cx.save.get("visits").map_or(0, |bytes| bytes[0]);
        cx.save.set("visits", &[visits + 1]);
        Self(vec![format!("visit {visits}, size {}", cx.settings.size)])
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        let input = cx.player(1);
        let flags = [
            input.pressed(Action::Go),
            input.held(Action::Go),
            input.released(Action::Go),
            input.repeated(Action::Go, 2, 1),
        ];
        self.0
            .push(format!("{:?} {:?}", flags.map(u8::from), input.presses()));
    }

    fn settings_changed(&mut self, _: &Settings, cx: &mut Context<Self>) {
        self.0.push(format!(
            "size {}, bonus {} {}",
            cx.settings.size,
            cx.rules.bonus(3, 0.5),
            cx.rules.bonus(-99, 1.0)
        ));
    }

    fn draw(&self, _: &Settings, _: &mut Screen) {}
}

#[test]
fn input_shows_edges_order_and_repeats_for_each_player() {
    let mut game = Harness::<Diary>::new();
    game.tap(Action::Go)
        .player(1)
        .hold(Action::Go)
        .run(3)
        .release(Action::Go)
        .run(1);
    game.hold(Action::Stop)
        .hold(Action::Go)
        .release(Action::Go)
        .run(1);
    let wanted = [
        "[0, 0, 0, 0] []",
        "[1, 1, 0, 1] [Go]",
        "[0, 1, 0, 0] []",
        "[0, 1, 0, 1] []",
        "[0, 0, 1, 0] []",
        "[1, 0, 1, 1] [Stop, Go]",
    ];
    assert_eq!(game.game().0[1..], wanted);
}

#[test]
fn rules_are_floored_and_clamped_and_next_round_settings_wait() {
    let mut game = Harness::<Diary>::new();
    game.set(|settings| settings.size = 7)
        .rule("bonus", |arguments| arguments[0] * 2.0);
    assert_eq!(
        game.game().0[1..],
        ["size 3, bonus 1 -5", "size 3, bonus 5 -5"]
    );
    assert_eq!(game.restart().game().0, ["visit 1, size 7"]);
}

#[test]
fn the_generator_is_splitmix64_and_covers_its_ranges() {
    let mut rng = Rng::new(0);
    assert_eq!(rng.bits(), 0xE220_A839_7B1D_CDAF);
    let rolls: std::collections::BTreeSet<i32> = (0..200).map(|_| rng.range(-2..3)).collect();
    assert_eq!(Vec::from_iter(rolls), [-2, -1, 0, 1, 2]);
    assert_eq!(rng.choose::<u8>(&[]), None);
}

#[test]
fn a_timer_shrugs_off_senseless_rates() {
    let mut timer = Timer::default();
    assert_eq!(
        [f32::NAN, -5.0, 150.0, 30.0].map(|rate| timer.tick(rate)),
        [0, 0, 2, 1]
    );
}

#[test]
fn a_report_escapes_text_and_has_no_nan() {
    assert_eq!(
        Report::new()
            .with("a\"", "\n\\")
            .with("b", [0.5, f32::NAN])
            .json(),
        r#"{"a\u0022":"\u000a\u005c","b":[0.5,null]}"#
    );
}

#[test]
fn the_harness_refuses_what_the_host_would() {
    assert_eq!(
        Harness::<Diary>::problems(&Settings { size: 10 }),
        ["size: it is out of bounds"]
    );
}

#[test]
fn an_acronym_is_one_word_in_a_config() {
    sdk::actions! { #[allow(clippy::upper_case_acronyms)] enum Acronyms { CPU = [], MoveNE = [], HUDOn = [] } }
    let json = <Acronyms as sdk::Actions>::JSON;
    assert!(
        ["\"cpu\"", "\"move_ne\"", "\"hud_on\""]
            .iter()
            .all(|name| json.contains(name)),
        "{json}"
    );
}
