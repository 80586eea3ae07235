//! Gamepads, through the events that a driver would send.

use host_core::input::pad::{Axis, Button, PadChange, PadEvent, PadId};
use host_core::limits;
use host_core::player::Event;

use crate::rig::{Rig, STEPPER};
use crate::support::in_process::{Launch, compile_module};
use crate::support::module::Module;

const WIDE_PUYO: &str = "speed = 0 width = 32";
const VERSUS: &str = "mode = 'versus' speed = 0 width = 32";
/// Where a pair enters a field of that width.
const MIDDLE: u64 = 15;

impl Rig {
    fn pad(&mut self, pad: usize, change: PadChange) -> &mut Self {
        let pad = PadId(pad);
        self.send(Event::Pad(PadEvent { pad, change }))
    }

    pub fn plug(&mut self, pad: usize, name: &str) -> &mut Self {
        let (name, identity) = (name.into(), name.into());
        self.pad(pad, PadChange::Plugged { name, identity })
    }

    fn hold(&mut self, pad: usize, button: &str) -> &mut Self {
        self.pad(pad, PadChange::Down(Button::parse(button).unwrap()))
    }

    fn let_go(&mut self, pad: usize, button: &str) -> &mut Self {
        self.pad(pad, PadChange::Up(Button::parse(button).unwrap()))
    }

    pub fn push(&mut self, pad: usize, buttons: &str) -> &mut Self {
        for button in buttons.split_whitespace() {
            self.hold(pad, button).let_go(pad, button);
        }
        self
    }

    fn tilt(&mut self, positions: &[f32]) -> &mut Self {
        for &position in positions {
            self.pad(0, PadChange::Moved(Axis::StickX, position));
        }
        self.frames(1)
    }

    fn column(&mut self) -> u64 {
        self.report()["pair"]["x"].as_u64().unwrap()
    }

    fn columns(&mut self) -> [u64; 2] {
        let rival = self.report()["rival"]["pair"]["x"].as_u64().unwrap();
        [self.column(), rival]
    }
}

fn with_pad(game: &str, config: &str) -> Rig {
    let mut rig = Rig::play(game, config);
    rig.plug(0, "red").frames(2);
    rig
}

/// The countdown is over.
fn in_versus() -> Rig {
    let mut rig = with_pad("puyo", VERSUS);
    rig.frames(100);
    rig
}

#[test]
fn any_pad_plays_puyo_alone() {
    let mut rig = with_pad("puyo", WIDE_PUYO);
    rig.plug(1, "blue").push(1, "Left");
    assert_eq!(rig.frames(2).column(), MIDDLE - 1);
}

#[test]
fn any_pad_plays_a_game_for_one_and_no_tap_is_lost() {
    let mut rig = with_pad("snake", STEPPER);
    rig.plug(1, "blue\x1b").push(0, "Right Right");
    assert_eq!(rig.push(1, "Right").frames(1).head(), 3);
    assert!(rig.printed.contains("pad 2 is player 1: blue"));
    assert!(!rig.printed.contains('\x1b'));
}

#[test]
fn a_stick_has_a_dead_zone_and_trembling_makes_one_press() {
    let mut rig = with_pad("snake", STEPPER);
    assert_eq!(rig.tilt(&[0.2, -0.3, 0.45, f32::NAN]).head(), 0);
    assert_eq!(rig.tilt(&[0.55, 0.45, 0.55, 0.4, 1.0]).head(), 1);
    assert_eq!(rig.tilt(&[0.3, 0.55]).head(), 2);
}

#[test]
fn a_held_button_is_held_until_it_is_up_unplugged_rebound_or_unfocused() {
    let mut rig = with_pad("puyo", WIDE_PUYO);
    assert!(rig.hold(0, "Right").frames(60).column() > MIDDLE + 3);

    let ends: [fn(&mut Rig) -> &mut Rig; 4] = [
        |rig| rig.let_go(0, "Right"),
        |rig| rig.pad(0, PadChange::Unplugged).plug(0, "red"),
        |rig| rig.save_config(&format!("{WIDE_PUYO} host.pad.p1.right = 'R1'")),
        |rig| rig.send(Event::FocusLost).send(Event::FocusGained),
    ];
    for end in ends {
        let mut rig = with_pad("puyo", WIDE_PUYO);
        rig.hold(0, "Right").frames(2);
        assert_eq!(end(&mut rig).frames(600).column(), MIDDLE + 1);
    }
}

#[test]
fn pads_do_not_count_while_another_window_has_the_focus() {
    let mut rig = with_pad("snake", &format!("{STEPPER} host.pad.restart = 'R1'"));
    rig.push(0, "Right").frames(1).send(Event::FocusLost);
    assert_eq!(rig.push(0, "Right R1").frames(5).head(), 1);
    rig.send(Event::FocusGained);
    assert_eq!(rig.push(0, "R1").frames(5).head(), 0);
}

#[test]
fn players_get_pads_in_the_order_of_plugging_and_a_pad_gets_its_seat_back() {
    let mut rig = in_versus();
    rig.plug(1, "blue").push(0, "Left").push(1, "Right");
    assert_eq!(rig.frames(2).columns(), [MIDDLE - 1, MIDDLE + 1]);

    rig.pad(0, PadChange::Unplugged)
        .pad(1, PadChange::Unplugged);
    rig.plug(2, "blue").push(2, "Right").push(0, "Left");
    assert_eq!(rig.frames(2).columns(), [MIDDLE - 1, MIDDLE + 2]);
    assert!(rig.printed.contains("pad 1 is unplugged"));

    rig.plug(3, "spare").push(3, "Left");
    assert_eq!(rig.frames(2).columns(), [MIDDLE - 2, MIDDLE + 2]);
}

#[test]
fn each_player_has_bindings_of_their_own_and_a_save_changes_them() {
    let mut rig = in_versus();
    let buttons = "host.pad.p1.left = 'R1' host.pad.p2.right = 'R1'";
    rig.plug(1, "blue")
        .save_config(&format!("{VERSUS} {buttons}"));
    rig.push(0, "R1").push(1, "R1");
    assert_eq!(rig.frames(2).columns(), [MIDDLE - 1, MIDDLE + 1]);
    assert!(
        rig.printed
            .contains("host.pad.p1.left Left / StickLeft → R1")
    );
}

#[test]
fn a_pad_past_the_limit_is_left_out_with_a_warning() {
    let mut rig = Rig::play("snake", STEPPER);
    for pad in 0..=limits::PADS {
        rig.plug(pad, "one of many");
    }
    assert_eq!(rig.push(limits::PADS, "Right").frames(1).head(), 0);
    assert!(rig.printed.contains("the limit is 16 pads"));
}

#[test]
fn select_pauses_and_l1_rewinds_until_the_pad_is_gone() {
    let mut rig = with_pad("snake", STEPPER);
    assert_eq!(rig.frames(98).push(0, "Select").frames(50).tick(), 100);
    rig.hold(0, "L1").frames(20).pad(0, PadChange::Unplugged);
    let tick = rig.frames(5).tick();
    assert!((50..90).contains(&tick), "{tick}");
    assert_eq!(rig.frames(50).tick(), tick);
}

#[test]
fn south_starts_again_but_not_in_the_first_moment_after_the_end() {
    let mut rig = with_pad("snake", "speed = 0 start = {0, 0} foods = {{0, 5}}");
    rig.push(0, "Up").frames(10).push(0, "South").frames(1);
    assert_eq!(rig.report()["over"], true);
    assert_eq!(rig.frames(60).push(0, "South").frames(1).tick(), 1);
}

#[test]
fn the_menu_works_by_pad_and_a_held_direction_repeats() {
    let mut rig = with_pad("snake", "start = {0, 0} width = 10");
    rig.push(0, "Start").menu("Settings/height");
    rig.push(0, "Up").tilt(&[1.0]).frames(10);
    assert_eq!(rig.report()["width"], 11);
    let width = rig.frames(60).tilt(&[0.0]).report()["width"].clone();
    assert!((18..25).contains(&width.as_u64().unwrap()), "{width}");
    assert_eq!(rig.frames(60).report()["width"], width);

    for close in ["East East", "Start"] {
        let tick = rig.tick();
        assert!(rig.push(0, close).frames(5).tick() > tick);
        rig.push(0, "Start");
    }
    assert!(rig.push(0, "Up South").player.is_closed());
}

#[test]
fn the_button_that_closes_the_menu_does_not_reach_the_game() {
    let config = format!("{WIDE_PUYO} host.pad.p1.right = 'South'");
    let mut rig = with_pad("puyo", &config);
    rig.push(0, "Start").hold(0, "South").frames(60);
    assert!(rig.tick() > 60);
    assert_eq!(rig.column(), MIDDLE);
}

#[test]
fn a_pad_pauses_a_replay_and_seeks_in_it() {
    let mut played = with_pad("snake", STEPPER);
    played.push(0, "Right Right").frames(600).quit();
    let mut rig = Rig::watch(&played.replay);
    rig.plug(0, "red").push(0, "Select Right").finish_work();
    assert_eq!((rig.frames(30).tick(), rig.head()), (300, 2));
}

#[test]
fn a_game_may_take_the_hosts_button_and_have_a_setting_named_pad() {
    let declaration = r#"{
        "settings": [{"name": "pad", "type": "integer", "min": 0, "max": 9, "default": 0}],
        "actions": [{"name": "pause", "keys": [["Space", "PadSelect"]]}]
    }"#;
    let program = compile_module(&Module {
        declaration: declaration.into(),
        ..Module::default()
    });
    let config = "pad = 3 host.pad.pause = 'North' assert(#keys.pause == 1)";
    let mut rig = Rig::launch(Launch::new(program, config));
    rig.plug(0, "red");
    assert_eq!(rig.push(0, "Select").frames(5).tick(), 5);
    assert_eq!(rig.push(0, "North").frames(5).tick(), 5);
    assert!(!rig.printed.contains("warning"), "{}", rig.printed);
}
