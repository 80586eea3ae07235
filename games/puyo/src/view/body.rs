//! Makes the sprites of a puyo's body: an outline, with necks to its neighbours, shaded.

use std::ops::Range;

use sdk::prelude::*;

use super::{CELL_SIZE, INK};
use crate::field::{Puyo, Side};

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

const SIZE: usize = CELL_SIZE as usize;
const LEFTMOST_PIXEL: u16 = 0x8000;
const RIGHTMOST_PIXEL: u16 = 0x0001;
/// How many rows a landing puyo loses.
const SQUASH_ROWS: usize = 3;
/// How many rows of the top are light, and how many of the underside are dark, with the rim.
const LIGHT_ROWS: i32 = 2;
const DARK_ROWS: i32 = 3;

/// The sides on which a puyo is joined to its neighbours.
#[derive(Clone, Copy, PartialEq)]
pub struct Necks(u8);

impl Necks {
    pub const NONE: Self = Self(0);
    const COMBINATIONS: u8 = 1 << Side::ALL.len();

    pub fn add(&mut self, side: Side) {
        self.0 |= 1 << side as u8;
    }

    fn has(self, side: Side) -> bool {
        self.0 & (1 << side as u8) != 0
    }
}

#[derive(Clone, Copy)]
struct Outline {
    /// One bit a pixel, the leftmost highest.
    rows: [u16; SIZE],
    necks: Necks,
}

impl Outline {
    const EMPTY: Self = Self {
        rows: [0; SIZE],
        necks: Necks::NONE,
    };

    fn of(puyo: Puyo) -> Self {
        let mut outline = Self::EMPTY;
        // A space follows each body.
        let start = puyo as usize * (SIZE + 1);
        for (row, line) in outline.rows.iter_mut().zip(BODIES.trim_ascii().lines()) {
            for symbol in line.trim_ascii()[start..start + SIZE].bytes() {
                *row = (*row << 1) | u16::from(symbol == b'#');
            }
        }
        outline
    }

    fn squashed(self) -> Self {
        let mut squashed = Self::EMPTY;
        let last = SIZE - 1;
        for (y, row) in squashed.rows[SQUASH_ROWS..].iter_mut().enumerate() {
            *row = self.rows[y * last / (last - SQUASH_ROWS)];
        }
        squashed
    }

    fn with_necks(mut self, necks: Necks) -> Self {
        self.necks = necks;
        for side in Side::ALL {
            if !necks.has(side) {
                continue;
            }
            match side {
                Side::Up => self.fill(0..8, 0b0001_1111_1111_1000),
                Side::Down => self.fill(8..16, 0b0001_1111_1111_1000),
                Side::Left => self.fill(4..13, 0b1111_1111_0000_0000),
                Side::Right => self.fill(4..13, 0b0000_0000_1111_1111),
            }
        }
        self
    }

    fn fill(&mut self, rows: Range<usize>, pixels: u16) {
        for row in &mut self.rows[rows] {
            *row |= pixels;
        }
    }

    /// A neck goes on past the edge, so that a joined side gets no rim and no shading.
    fn row(&self, y: i32) -> u16 {
        match y {
            0..CELL_SIZE => self.rows[y as usize],
            ..0 if self.necks.has(Side::Up) => self.rows[0],
            CELL_SIZE.. if self.necks.has(Side::Down) => self.rows[SIZE - 1],
            _ => 0,
        }
    }

    /// The pixels of a row whose four neighbours all belong to the body.
    fn inside(&self, y: i32) -> u16 {
        let row = self.row(y);
        let mut has_right = row << 1;
        if self.necks.has(Side::Right) {
            has_right |= RIGHTMOST_PIXEL;
        }
        let mut has_left = row >> 1;
        if self.necks.has(Side::Left) {
            has_left |= LEFTMOST_PIXEL;
        }
        row & has_right & has_left & self.row(y - 1) & self.row(y + 1)
    }

    /// Gives it a rim, a light top and a dark underside.
    fn shade(&self, color: Color) -> Sprite {
        let rim = color.mix(INK, 0.62);
        let dark = color.mix(INK, 0.2);
        let light = color.mix(Color::WHITE, 0.45);
        let mut pixels = [[None; SIZE]; SIZE];
        for (y, row) in (0..).zip(&mut pixels) {
            let body = self.row(y);
            let inside = self.inside(y);
            let not_dark = self.row(y + DARK_ROWS);
            let not_light = self.row(y - LIGHT_ROWS);
            for (x, pixel) in row.iter_mut().enumerate() {
                let bit = LEFTMOST_PIXEL >> x;
                *pixel = if body & bit == 0 {
                    None
                } else if inside & bit == 0 {
                    Some(rim)
                } else if not_dark & bit == 0 {
                    Some(dark)
                } else if not_light & bit == 0 {
                    Some(light)
                } else {
                    Some(color)
                };
            }
        }
        Sprite::from_fn(CELL_SIZE, CELL_SIZE, |x, y| pixels[y as usize][x as usize])
    }
}

/// Every body of one kind of puyo.
pub struct Bodies {
    /// One for each combination of necks.
    joined: Vec<Sprite>,
    pub squashed: Sprite,
    pub white: Sprite,
}

impl Bodies {
    pub fn new(puyo: Puyo, color: Color) -> Self {
        let outline = Outline::of(puyo);
        let all_necks = (0..Necks::COMBINATIONS).map(Necks);
        Self {
            joined: all_necks
                .map(|necks| outline.with_necks(necks).shade(color))
                .collect(),
            squashed: outline.squashed().shade(color),
            white: outline.shade(Color::WHITE),
        }
    }

    pub fn joined(&self, necks: Necks) -> &Sprite {
        &self.joined[usize::from(necks.0)]
    }
}
