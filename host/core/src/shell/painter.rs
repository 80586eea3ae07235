//! The host's text and panels. They are drawn in window pixels, so no game's size affects them.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::frame::Frame;

pub const WHITE: u32 = 0xF2_F4F8;
pub const GREY: u32 = 0x9A_A3B5;
pub const GOLD: u32 = 0xFF_D75E;
pub const DARK: u32 = 0x0B_0D14;

fn blend(below: u32, above: u32, alpha: u8) -> u32 {
    sdk::Color::hex(below)
        .mix(sdk::Color::hex(above), f32::from(alpha) / 255.0)
        .to_hex()
}

/// Breaks text into lines of at most `columns` characters, at spaces where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut rest: Vec<char> = crate::text::one_line(line, 1000).chars().collect();
        while rest.len() > columns.max(1) {
            let space = rest[..=columns.max(1)]
                .iter()
                .rposition(|&c| c == ' ')
                .filter(|&at| at > columns / 2);
            lines.push(
                rest.drain(..space.map_or(columns.max(1), |at| at + 1))
                    .collect(),
            );
        }
        lines.push(rest.into_iter().collect());
    }
    lines
}

/// Works on a grid of character cells, with half a cell's height as a margin all round.
pub struct Painter<'a> {
    frame: &'a mut Frame,
    font: RasterHeight,
    cell: (usize, usize),
    pub columns: usize,
    pub rows: usize,
}

impl<'a> Painter<'a> {
    /// With the largest font that suits the frame.
    pub fn new(frame: &'a mut Frame) -> Self {
        let roomy = frame.size.width >= 900 && frame.size.height >= 680;
        Self::with(
            if roomy {
                RasterHeight::Size24
            } else {
                RasterHeight::Size16
            },
            frame,
        )
    }

    /// For text that lies over a game in play, and should hide little of it.
    pub fn discreet(frame: &'a mut Frame) -> Self {
        let roomy = frame.size.width >= 1400 && frame.size.height >= 1000;
        Self::with(
            if roomy {
                RasterHeight::Size24
            } else {
                RasterHeight::Size16
            },
            frame,
        )
    }

    fn with(font: RasterHeight, frame: &'a mut Frame) -> Self {
        let cell = (get_raster_width(FontWeight::Regular, font), font.val());
        let (columns, rows) = (
            frame.size.width.saturating_sub(cell.1) / cell.0,
            frame.size.height.saturating_sub(cell.1 / 2) / cell.1,
        );
        Self {
            frame,
            font,
            cell,
            columns,
            rows,
        }
    }

    fn corner(&self, column: usize, row: usize) -> (usize, usize) {
        let spare = self
            .frame
            .size
            .height
            .saturating_sub(self.rows * self.cell.1);
        (
            self.cell.1 / 2 + column * self.cell.0,
            spare / 2 + row * self.cell.1,
        )
    }

    fn shade(
        &mut self,
        left: usize,
        top: usize,
        right: usize,
        bottom: usize,
        color: u32,
        alpha: u8,
    ) {
        let width = self.frame.size.width;
        for row in self
            .frame
            .pixels
            .chunks_exact_mut(width)
            .take(bottom)
            .skip(top)
        {
            row[left.min(width)..right.min(width)]
                .iter_mut()
                .for_each(|pixel| *pixel = blend(*pixel, color, alpha));
        }
    }

    /// Shades these cells and a little beside them. At the edge of the grid it goes on to the edge
    /// of the window.
    pub fn panel(
        &mut self,
        column: usize,
        row: usize,
        columns: usize,
        rows: usize,
        color: u32,
        alpha: u8,
    ) {
        let ((left, top), (right, bottom)) = (
            self.corner(column, row),
            self.corner(column + columns, row + rows),
        );
        let top = if row == 0 { 0 } else { top };
        let right = if column + columns >= self.columns {
            usize::MAX
        } else {
            right + self.cell.1 / 2
        };
        let bottom = if row + rows >= self.rows {
            usize::MAX
        } else {
            bottom
        };
        self.shade(left - self.cell.1 / 2, top, right, bottom, color, alpha);
    }

    pub fn text(&mut self, column: usize, row: usize, text: &str, color: u32) {
        for (column, symbol) in (column..self.columns).zip(text.chars()) {
            let (left, top) = self.corner(column, row);
            if symbol.is_whitespace() {
                continue;
            } else if symbol == '→' {
                self.arrow(left, top, color);
                continue;
            }
            let Some(glyph) = [symbol, '?']
                .into_iter()
                .find_map(|symbol| get_raster(symbol, FontWeight::Regular, self.font))
            else {
                continue;
            };
            let rows = self
                .frame
                .pixels
                .chunks_exact_mut(self.frame.size.width)
                .skip(top);
            for (pixels, coverage) in rows.zip(glyph.raster()) {
                pixels
                    .iter_mut()
                    .skip(left)
                    .zip(*coverage)
                    .for_each(|(pixel, &alpha)| *pixel = blend(*pixel, color, alpha));
            }
        }
    }

    /// The font has none.
    fn arrow(&mut self, left: usize, top: usize, color: u32) {
        let (right, middle) = (left + self.cell.0, top + self.cell.1 * 9 / 16);
        self.shade(left, middle, right, middle + 1, color, 255);
        for back in 0..self.cell.0 / 2 {
            self.shade(
                right - back - 1,
                middle - back,
                right - back,
                middle + back + 1,
                color,
                255,
            );
        }
    }
}
