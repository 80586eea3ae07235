//! The sprites. Each colour has its own outline and face, so shape alone tells them apart.

use sdk::prelude::*;

use super::INK;
use super::body::{Bodies, Necks};
use crate::field::Puyo;
use crate::settings::Settings;

/// The face of each kind of puyo, and last the face of any puyo that is about to pop.
const FACES: &str = "
    .##......##. ............ ............ ............ ....oooo.... ............ .ooo....ooo.
    .oo##..##oo. .ooo....ooo. ..ooo..ooo.. ............ ...oooooo... ............ ooooo..ooooo
    .oo#o..o#oo. .o##....##o. ..ooo..ooo.. ..##....##.. ...oo##oo... ............ oo#oo..oo#oo
    .oo#o..o#oo. .o##....##o. ..o##..##o.. .#..#..#..#. ...oo##oo... ...##..##... ooooo..ooooo
    ..ooo..ooo.. .ooo....ooo. ..o##..##o.. ............ ....oooo.... ............ .ooo....ooo.
    ............ ............ ............ ...#.##.#... ............ ............ .....##.....
    ....####.... ...#....#... .....##..... ....#..#.... ...######... ....####.... ....####....
    ............ ....####.... ............ ............ ....o..o.... ............ .....##.....";
const FACE_WIDTH: i32 = 12;
const FACE_HEIGHT: i32 = 8;
const STARTLED_FACE: i32 = 6;
/// Where the face lies on the body.
const FACE_OFFSET: Point = Point::new(2, 5);
const SQUASHED_FACE_OFFSET: Point = Point::new(2, 7);
const STARTLED_FACE_OFFSET: Point = Point::new(2, 4);

/// The pictures of `TOKENS`.
const TOKEN_PICTURES: &str = "
    ........... ...#####... ..#######.. .....#..... ...####.... #....#....#
    ........... ..#######.. .#########. .....#..... ..###...... ##..###..##
    ........... .#########. ########### ....###.... .###....... ###.###.###
    ....###.... ########### ##..###..## ########### .###....... ###########
    ...#####... ###.###.### ##..###..## .#########. .###....... ###########
    ...#.#.#... ########### ########### ..#######.. .####....#. ##.##.##.##
    ...#####... .#########. ########### ..#######.. ..#######.. ###########
    ....###.... ..#######.. .#########. .###...###. ...#####... ###########";
pub const TOKEN_WIDTH: i32 = 11;
const TOKEN_HEIGHT: i32 = 8;

/// What stands in the tray for an amount of garbage.
struct Token {
    garbage: u32,
    colored_like: Puyo,
}

const TOKENS: [Token; 6] = [
    Token::new(1, Puyo::Garbage),
    Token::new(6, Puyo::Garbage),
    Token::new(30, Puyo::Red),
    Token::new(180, Puyo::Yellow),
    Token::new(360, Puyo::Yellow),
    Token::new(720, Puyo::Yellow),
];

impl Token {
    const fn new(garbage: u32, colored_like: Puyo) -> Self {
        Self {
            garbage,
            colored_like,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    Calm(Necks),
    Squashed,
    Startled(Necks),
    Flash,
}

impl Pose {
    pub const ALONE: Self = Self::Calm(Necks::NONE);
}

/// What one kind of puyo looks like.
struct Look {
    color: Color,
    bodies: Bodies,
    /// The tokens in its colour, if any token has it.
    tokens: Option<Sprite>,
}

impl Look {
    fn new(puyo: Puyo, color: Color) -> Self {
        let mut tokens = None;
        if TOKENS.iter().any(|token| token.colored_like == puyo) {
            tokens = Some(Sprite::from_ascii(TOKEN_PICTURES, &[('#', color)]));
        }
        Self {
            color,
            bodies: Bodies::new(puyo, color),
            tokens,
        }
    }
}

pub struct Art {
    pub sky: Color,
    looks: [Look; Puyo::ALL.len()],
    faces: Sprite,
}

impl Art {
    pub fn new(settings: &Settings) -> Self {
        // A short palette changes only the first few colours.
        let mut palette = Settings::default().palette;
        for (color, &chosen) in palette.iter_mut().zip(&settings.palette) {
            *color = chosen;
        }
        Self {
            sky: palette[Puyo::ALL.len()],
            looks: Puyo::ALL.map(|puyo| Look::new(puyo, palette[puyo as usize])),
            faces: Sprite::from_ascii(FACES, &[('#', INK), ('o', Color::WHITE)]),
        }
    }

    pub fn color(&self, puyo: Puyo) -> Color {
        self.looks[puyo as usize].color
    }

    pub fn draw_puyo(&self, puyo: Puyo, pose: Pose, at: Point, screen: &mut Screen) {
        let bodies = &self.looks[puyo as usize].bodies;
        let body = match pose {
            Pose::Calm(necks) | Pose::Startled(necks) => bodies.joined(necks),
            Pose::Squashed => &bodies.squashed,
            Pose::Flash => &bodies.white,
        };
        screen.sprite(body, at.x, at.y);
        match pose {
            Pose::Calm(_) => self.draw_face(puyo as i32, at + FACE_OFFSET, screen),
            Pose::Squashed => self.draw_face(puyo as i32, at + SQUASHED_FACE_OFFSET, screen),
            Pose::Startled(_) | Pose::Flash => {
                self.draw_face(STARTLED_FACE, at + STARTLED_FACE_OFFSET, screen)
            }
        }
    }

    fn draw_face(&self, face: i32, at: Point, screen: &mut Screen) {
        screen.sprite(self.faces.tile(FACE_WIDTH, FACE_HEIGHT, face), at.x, at.y);
    }

    /// Draws the largest token that this much garbage is worth, and returns the rest of it.
    pub fn draw_token(&self, garbage: u32, at: Point, screen: &mut Screen) -> u32 {
        let Some(index) = TOKENS.iter().rposition(|token| token.garbage <= garbage) else {
            return 0;
        };
        let token = &TOKENS[index];
        if let Some(sheet) = &self.looks[token.colored_like as usize].tokens {
            let picture = sheet.tile(TOKEN_WIDTH, TOKEN_HEIGHT, index as i32);
            screen.sprite(picture, at.x, at.y);
        }
        garbage - token.garbage
    }
}
