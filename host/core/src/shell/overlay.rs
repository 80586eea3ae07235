//! All that the host shows over a game. It is plain data, so that an unchanged window is not drawn
//! again.

use super::menu_page::Page;
use super::painter::{DARK, GOLD, Painter, WHITE, wrap};
use crate::frame::Frame;
use crate::mods::{Ending, Verdict};

const ERROR_PANEL: u32 = 0x4A_0E14;
const WARNING_PANEL: u32 = 0x40_3008;
const WIN_PANEL: u32 = 0x0E_4A24;
const LOSS_PANEL: u32 = 0x3C_1640;
const BANNER_OPACITY: u8 = 235;
const PANEL_OPACITY: u8 = 215;
/// Banners take at most this share of the window's rows.
const BANNER_PERCENT: usize = 60;
const MOST_ROWS_OF_NOTICE: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Banner {
    Error(String),
    Warning(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    /// At the top, until their cause is gone.
    pub banners: Vec<Banner>,
    /// At the bottom: what has just happened, and under it what the host is doing.
    pub notices: Vec<String>,
    pub status: Option<String>,
    /// In the middle: how a mod has ended the round.
    pub ending: Option<Ending>,
    pub stats: Vec<String>,
    pub menu: Option<Page>,
}

struct Line {
    text: String,
    color: u32,
}

impl Overlay {
    pub fn paint(&self, frame: &mut Frame) {
        if let Some(page) = &self.menu {
            return page.paint(self.notices.last(), &mut Painter::new(frame));
        }
        if let Some(ending) = &self.ending {
            paint_ending(ending, &mut Painter::prominent(frame));
        }
        let mut painter = Painter::new(frame);
        let rows_taken = self.paint_banners(&mut painter);
        self.paint_stats(rows_taken, &mut painter);
        self.paint_bottom(&mut Painter::discreet(frame));
    }

    /// Returns how many rows they take.
    fn paint_banners(&self, painter: &mut Painter) -> usize {
        let room = (painter.rows * BANNER_PERCENT / 100).max(1);
        // Each has the colour of its panel.
        let mut lines = Vec::new();
        for banner in &self.banners {
            let (text, color) = match banner {
                Banner::Error(text) => (text, ERROR_PANEL),
                Banner::Warning(text) => (text, WARNING_PANEL),
            };
            let wrapped = wrap(text, painter.columns).into_iter();
            lines.extend(wrapped.map(|text| Line { text, color }));
            if lines.len() > room {
                lines.truncate(room);
                lines[room - 1].text = "... (the terminal has the rest)".into();
                break;
            }
        }
        for (row, line) in lines.iter().enumerate() {
            let is_heading = line.text.starts_with("error") || line.text.starts_with("warning");
            painter.panel(0, row, painter.columns, 1, line.color, BANNER_OPACITY);
            painter.text(0, row, &line.text, if is_heading { GOLD } else { WHITE });
        }
        lines.len()
    }

    fn paint_stats(&self, first_row: usize, painter: &mut Painter) {
        let Some(width) = self.stats.iter().map(String::len).max() else {
            return;
        };
        painter.panel(0, first_row, width, self.stats.len(), DARK, PANEL_OPACITY);
        for (row, line) in (first_row..).zip(&self.stats) {
            painter.text(0, row, line, WHITE);
        }
    }

    fn paint_bottom(&self, painter: &mut Painter) {
        let mut lines = Vec::new();
        let mut add = |text: &str, color| {
            let wrapped = wrap(text, painter.columns)
                .into_iter()
                .take(MOST_ROWS_OF_NOTICE);
            lines.extend(wrapped.map(|text| Line { text, color }));
        };
        for notice in &self.notices {
            add(notice, WHITE);
        }
        if let Some(status) = &self.status {
            add(status, GOLD);
        }
        let lines = &lines[lines.len().saturating_sub(painter.rows)..];
        if lines.is_empty() {
            return;
        }
        let first_row = painter.rows - lines.len();
        painter.panel(
            0,
            first_row,
            painter.columns,
            lines.len(),
            DARK,
            PANEL_OPACITY,
        );
        for (row, line) in (first_row..).zip(lines) {
            painter.text(0, row, &line.text, line.color);
        }
    }
}

/// A band across the middle, of at most half the rows.
fn paint_ending(ending: &Ending, painter: &mut Painter) {
    let (heading, color) = match ending.result {
        Verdict::Win => ("You win", WIN_PANEL),
        Verdict::Lose => ("You lose", LOSS_PANEL),
    };
    let mut lines = vec![heading.to_string()];
    lines.extend(wrap(&ending.text, painter.columns));
    let room = (painter.rows / 2).max(2);
    if lines.len() > room {
        lines.truncate(room);
        lines.push("...".into());
    }
    // An empty row stands above the lines, and one below.
    let rows = lines.len() + 2;
    let first_row = painter.rows.saturating_sub(rows) / 2;
    painter.panel(0, first_row, painter.columns, rows, color, BANNER_OPACITY);
    for (index, line) in lines.iter().enumerate() {
        let length = line.trim_end().chars().count();
        let column = painter.columns.saturating_sub(length) / 2;
        let color = if index == 0 { GOLD } else { WHITE };
        painter.text(column, first_row + 1 + index, line, color);
    }
}
