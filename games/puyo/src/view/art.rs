//! The sprites. Each colour has its own outline and face, so shape alone tells them apart.

use sdk::prelude::*;

use crate::field::Puyo;
use crate::settings::Settings;

pub const CELL: i32 = 16;
pub const INK: Color = Color::hex(0x12_1226);

/// Six bodies side by side: a ball, a block, a drop, a cat, a ghost, and a pebble for garbage.
const BODIES: &str = "
    ................ ................ .......##....... .##..........##. .....######..... ................
    .....######..... ..############.. ......####...... .###........###. ...##########... ................
    ...##########... .##############. .....######..... .####.####.####. ..############.. .....######.....
    ..############.. .##############. ....########.... .##############. .##############. ....########....
    .##############. .##############. ...##########... .##############. .##############. ...##########...
    .##############. .##############. ..############.. .##############. .##############. ..############..
    ################ .##############. .##############. ################ .##############. .##############.
    ################ .##############. .##############. ################ .##############. .##############.
    ################ .##############. ################ ################ .##############. .##############.
    ################ .##############. ################ ################ .##############. .##############.
    ################ .##############. ################ ################ .##############. .##############.
    ################ .##############. ################ ################ .##############. ..############..
    .##############. .##############. .##############. .##############. ################ ...##########...
    .##############. .##############. .##############. .##############. ################ ....########....
    ..############.. .##############. ..############.. ..############.. ####.######.#### .....######.....
    ....########.... ..############.. ....########.... ....########.... .##...####...##. ................";

/// Their faces, and last the face of any puyo that is about to pop.
const FACES: &str = "
    .##......##. ............ ............ ............ ....oooo.... ............ .ooo....ooo.
    .oo##..##oo. .ooo....ooo. ..ooo..ooo.. ............ ...oooooo... ............ ooooo..ooooo
    .oo#o..o#oo. .o##....##o. ..ooo..ooo.. ..##....##.. ...oo##oo... ............ oo#oo..oo#oo
    .oo#o..o#oo. .o##....##o. ..o##..##o.. .#..#..#..#. ...oo##oo... ...##..##... ooooo..ooooo
    ..ooo..ooo.. .ooo....ooo. ..o##..##o.. ............ ....oooo.... ............ .ooo....ooo.
    ............ ............ ............ ...#.##.#... ............ ............ .....##.....
    ....####.... ...#....#... .....##..... ....#..#.... ...######... ....####.... ....####....
    ............ ....####.... ............ ............ ....o..o.... ............ .....##.....";

/// What stands in the tray for 1, 6, 30, 180, 360 and 720 garbage.
const TOKENS: &str = "
    ........... ...#####... ..#######.. .....#..... ...####.... #....#....#
    ........... ..#######.. .#########. .....#..... ..###...... ##..###..##
    ........... .#########. ########### ....###.... .###....... ###.###.###
    ....###.... ########### ##..###..## ########### .###....... ###########
    ...#####... ###.###.### ##..###..## .#########. .###....... ###########
    ...#.#.#... ########### ########### ..#######.. .####....#. ##.##.##.##
    ...#####... .#########. ########### ..#######.. ..#######.. ###########
    ....###.... ..#######.. .#########. .###...###. ...#####... ###########";
pub const TOKEN_VALUES: [u32; 6] = [1, 6, 30, 180, 360, 720];

/// A 16x16 outline: one bit a pixel, the leftmost highest.
type Shape = [u16; 16];

fn shape(puyo: Puyo) -> Shape {
    let mut rows = BODIES
        .as_bytes()
        .split(|&c| c == b'\n')
        .skip(1)
        .map(|row| &row.trim_ascii()[puyo as usize * 17..][..16]);
    [(); 16].map(|()| {
        rows.next()
            .unwrap_or(&[])
            .iter()
            .fold(0, |bits, &c| bits << 1 | u16::from(c == b'#'))
    })
}

/// The shape with a neck to each joined side. The bits of `joins` follow `Cell::SIDES`.
fn with_necks(mut shape: Shape, joins: usize) -> Shape {
    let necks = [
        (0..8, 0x1FF8),
        (4..13, 0x00FF),
        (8..16, 0x1FF8),
        (4..13, 0xFF00),
    ];
    for (_, (rows, bits)) in necks
        .into_iter()
        .enumerate()
        .filter(|(side, _)| joins >> side & 1 == 1)
    {
        shape[rows].iter_mut().for_each(|row| *row |= bits);
    }
    shape
}

/// Gives a shape its rim, a light top and a dark underside. A joined side gets none of these.
fn shade(shape: &Shape, joins: usize, color: Color) -> Sprite {
    let open = |side: usize, bits: u16| if joins >> side & 1 == 1 { bits } else { 0 };
    let row = |y: i32| match y {
        ..0 => open(0, shape[0]),
        0..16 => shape[y as usize],
        _ => open(2, shape[15]),
    };
    let layers: [[u16; 4]; 16] = std::array::from_fn(|y| {
        let y = y as i32;
        let inside = row(y)
            & row(y - 1)
            & row(y + 1)
            & (row(y) << 1 | open(1, 1))
            & (row(y) >> 1 | open(3, 0x8000));
        [
            row(y),
            inside,
            inside & row(y + 3),
            inside & row(y + 3) & row(y - 2),
        ]
    });
    let paints = [
        None,
        Some(color.mix(INK, 0.62)),
        Some(color.mix(INK, 0.2)),
        Some(color.mix(Color::WHITE, 0.45)),
        Some(color),
    ];
    Sprite::from_fn(CELL, CELL, |x, y| {
        paints[layers[y as usize]
            .iter()
            .map(|bits| usize::from(bits >> (15 - x) & 1))
            .sum::<usize>()]
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    /// With a neck to each side whose bit is set.
    Joined(usize),
    Squashed,
    Startled(usize),
    Flash,
}

pub struct Art {
    pub sky: Color,
    pub colors: [Color; 6],
    /// For each puyo: its 16 joined bodies, then the squashed one and the white one.
    bodies: Vec<Sprite>,
    faces: Sprite,
    tokens: [Sprite; 3],
}

impl Art {
    pub fn new(settings: &Settings) -> Self {
        let mut palette = Settings::default().palette;
        palette
            .iter_mut()
            .zip(&settings.palette)
            .for_each(|(slot, &color)| *slot = color);
        let mut bodies = Vec::new();
        for (puyo, &color) in Puyo::ALL.into_iter().zip(&palette) {
            let shape = shape(puyo);
            let squashed =
                std::array::from_fn(|y| y.checked_sub(3).map_or(0, |y| shape[y * 15 / 12]));
            bodies.extend((0..16).map(|joins| shade(&with_necks(shape, joins), joins, color)));
            bodies.extend([shade(&squashed, 0, color), shade(&shape, 0, Color::WHITE)]);
        }
        let faces = Sprite::from_ascii(FACES, &[('#', INK), ('o', Color::WHITE)]);
        let tokens = [5, 0, 3].map(|color| Sprite::from_ascii(TOKENS, &[('#', palette[color])]));
        Self {
            sky: palette[6],
            colors: std::array::from_fn(|index| palette[index]),
            bodies,
            faces,
            tokens,
        }
    }

    pub fn puyo(&self, puyo: Puyo, pose: Pose, x: i32, y: i32, screen: &mut Screen) {
        let (body, face, face_y) = match pose {
            Pose::Joined(joins) => (joins, puyo as i32, 5),
            Pose::Squashed => (16, puyo as i32, 7),
            Pose::Startled(joins) => (joins, 6, 4),
            Pose::Flash => (17, 6, 4),
        };
        screen.sprite(&self.bodies[puyo as usize * 18 + body], x, y);
        screen.sprite(self.faces.tile(12, 8, face), x + 2, y + face_y);
    }

    /// Draws the token for `TOKEN_VALUES[index]`.
    pub fn token(&self, index: usize, x: i32, y: i32, screen: &mut Screen) {
        screen.sprite(
            self.tokens[index.saturating_sub(1).min(2)].tile(11, 8, index as i32),
            x,
            y,
        );
    }
}
