//! What a config or a mod can see and change.

use sdk::prelude::*;

pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 240;
const MAX_HEALTH: u8 = 9;
/// Pixels in a tick.
const MAX_SPEED: f32 = 8.0;
const FIRST_WAVE: [Point; 3] = [Point::new(60, 20), Point::new(160, 40), Point::new(260, 20)];

sdk::types! {
    pub enum Kind { Drifter, Hunter }

    /// A foe, as it enters.
    pub struct Entry {
        /// Where it enters, in pixels.
        at: Point, 0..=WIDTH;
        /// A drifter sinks. A hunter also follows the ship.
        kind: Kind = Drifter;
        /// Hits that it takes.
        health: u8 = 1, 1..=MAX_HEALTH;
        /// Its colour, unless that of its kind.
        color: Option<Color>;
    }

    /// A foe in flight.
    #[derive(Copy)]
    pub struct Foe {
        /// Its number in the round, from 1.
        id: u32;
        /// As it entered.
        kind: Kind;
        /// Pixels from the left.
        x: f32;
        /// Pixels from the top.
        y: f32;
        /// Ticks since it entered.
        age: u32;
        /// Hits that it can still take.
        health: u8;
    }

    pub struct Heading {
        /// To the right.
        x: f32 = 0, -1..=1;
        /// Downwards.
        y: f32 = 0, -1..=1;
    }
}

sdk::settings! {
    pub struct Settings {
        /// The foes of a wave. It comes again once they are all gone.
        #[group = "Round"]
        foes: Vec<Entry> = FIRST_WAVE.map(drifter_at);
        /// Hits that end the round. At 0 none do.
        #[mode]
        #[next_round]
        lives: u8 = MAX_HEALTH / 3, 0..=MAX_HEALTH;
        /// Where a foe flies in this tick.
        #[group = "Foes"]
        #[fresh]
        #[example = "{ x = math.sin(foe.age / 20), y = default().y }"]
        heading: rule(foe: &Foe, ship: Point) -> Heading = usual_heading(foe, ship);
        /// Pixels that a foe flies in this tick.
        #[fresh]
        #[example = "foe.age / 200"]
        speed: rule(foe: &Foe) -> f32 = 0.5, 0..=MAX_SPEED;
        /// Whether a foe fires in this tick.
        #[fresh]
        #[example = "foe.age % 30 == 0"]
        fires: rule(foe: &Foe) -> bool = foe.age % 120 == 60;
        /// Points for a foe.
        #[example = "wave * default()"]
        points: rule(kind: Kind, wave: u32) -> u32 = usual_points(kind), 0..=9999;
    }
}

sdk::actions! {
    pub enum Action { Left = ["Left"], Right = ["Right"], Fire = ["Space"] }
}

sdk::events! {
    pub enum Event {
        /// A foe has been shot down.
        Kill {
            /// The foe, as it was last.
            foe: Foe;
            /// The score, with this foe's points.
            score: u32;
        },
        /// A foe's shot has hit the ship.
        Hit,
    }
}

sdk::commands! {
    pub enum Command {
        /// Lets more foes enter, as far as there is room.
        AddFoes {
            /// As in the setting `foes`.
            foes: Vec<Entry>;
        },
        /// Removes all shots.
        ClearShots,
    }
}

fn drifter_at(at: Point) -> Entry {
    Entry {
        at,
        kind: Kind::Drifter,
        health: 1,
        color: None,
    }
}

fn usual_heading(foe: &Foe, ship: Point) -> Heading {
    let x = match foe.kind {
        Kind::Drifter => 0.0,
        // The rule's bounds make a step of this distance.
        Kind::Hunter => ship.x as f32 - foe.x,
    };
    Heading { x, y: 1.0 }
}

fn usual_points(kind: Kind) -> u32 {
    match kind {
        Kind::Drifter => 10,
        Kind::Hunter => 30,
    }
}
