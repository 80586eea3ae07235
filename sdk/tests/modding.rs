//! Events and commands, with the harness in the place of a mod.

use sdk::Harness;
use sdk::prelude::*;

sdk::settings! {
    enum Side { Left, Right }
    struct Settings {}
}
sdk::actions! { enum Action { Ring = ["Space"] } }

sdk::events! {
    enum Event {
        Began,
        Rang { tick: u32; },
        Echoed {
            side: Side;
            path: Vec<Point>;
            r#type: Option<String>;
            bytes: f32;
            color: Color;
        },
    }
}

sdk::commands! {
    enum Command {
        Echo {
            side: Side = Right;
            path: Vec<Point> = [], 0..=9;
            r#type: Option<String>;
            bytes: f32;
        },
        Finish,
    }
}

struct Bell;

impl Game for Bell {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        cx.raise(Event::Began);
        Self
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        if cx.input.pressed(Action::Ring) {
            cx.raise(Event::Rang { tick: cx.tick() });
        }
    }

    fn draw(&self, _: &Settings, _: &mut Screen) {}
}

impl sdk::Moddable for Bell {
    type Event = Event;
    type Command = Command;

    fn command(&mut self, command: Command, cx: &mut Context<Self>) {
        match command {
            Command::Echo {
                side,
                path,
                r#type,
                bytes,
            } => cx.raise(Event::Echoed {
                side,
                path,
                r#type,
                bytes,
                color: Color::WHITE,
            }),
            Command::Finish => cx.end_round(),
        }
    }
}

fn echo(path: Vec<Point>) -> Command {
    Command::Echo {
        side: Side::Right,
        path,
        r#type: Some("löud".into()),
        bytes: 0.1,
    }
}

#[test]
fn events_are_kept_in_their_order() {
    let mut bell = Harness::<Bell>::new();
    bell.run(2).tap(Action::Ring).tap(Action::Ring);
    let rang = |tick| Event::Rang { tick };
    assert_eq!(bell.events(), [Event::Began, rang(2), rang(3)]);
}

#[test]
fn a_command_acts_at_once_and_may_raise_events() {
    let mut bell = Harness::<Bell>::new();
    bell.command(echo(vec![Point::new(1, 9)]));
    let echoed = Event::Echoed {
        side: Side::Right,
        path: vec![Point::new(1, 9)],
        r#type: Some("löud".into()),
        bytes: 0.1,
        color: Color::WHITE,
    };
    assert_eq!(bell.events(), [Event::Began, echoed]);
    assert!(bell.command(Command::Finish).is_over());
}

#[test]
#[should_panic(expected = "`path` is out of bounds")]
fn the_harness_refuses_a_command_that_the_host_would() {
    Harness::<Bell>::new().command(echo(vec![Point::new(1, 10)]));
}

#[test]
fn a_game_may_have_no_events_or_no_commands() {
    use sdk::internal::Messages;

    sdk::events! { enum NoEvent {} }
    sdk::commands! { enum NoCommand {} }
    assert_eq!(NoEvent::declare(), "[]");
    assert_eq!(NoCommand::declare(), "[]");
}
