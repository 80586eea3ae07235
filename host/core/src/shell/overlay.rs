//! All that the host shows over a game. It is plain data, so that an unchanged window is not drawn
//! again.

use super::Timeline;
use super::page::Page;
use super::painter::{DARK, GOLD, GREY, Painter, WHITE, wrap};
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
    /// In the middle: how a mod has ended the round. The status then stands under it.
    pub ending: Option<Ending>,
    /// At the top, where it hides little of what the player is getting ready for.
    pub countdown: Option<u32>,
    /// Under all else.
    pub timeline: Option<Timeline>,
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
            return page.paint(frame);
        }
        match self.timeline {
            Some(timeline) => timeline.paint(frame, |above| self.paint_texts(above)),
            None => self.paint_texts(frame),
        }
    }

    fn paint_texts(&self, frame: &mut Frame) {
        if let Some(number) = self.countdown {
            paint_countdown(number, &mut Painter::prominent(frame));
        }
        if let Some(ending) = &self.ending {
            paint_ending(
                ending,
                self.status.as_deref(),
                &mut Painter::prominent(frame),
            );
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
        if let Some(status) = &self.status
            && self.ending.is_none()
        {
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

fn paint_countdown(number: u32, painter: &mut Painter) {
    let text = format!("Get ready: {number}");
    painter.panel(0, 0, painter.columns, 1, DARK, PANEL_OPACITY);
    painter.text(
        painter.columns.saturating_sub(text.len()) / 2,
        0,
        &text,
        GOLD,
    );
}

/// A band across the middle. The mod's text takes at most a third of the rows.
fn paint_ending(ending: &Ending, status: Option<&str>, painter: &mut Painter) {
    let (heading, panel) = match ending.result {
        Verdict::Win => ("You win", WIN_PANEL),
        Verdict::Lose => ("You lose", LOSS_PANEL),
    };
    let mut texts = wrap(&ending.text, painter.columns);
    let room = (painter.rows / 3).max(1);
    if texts.len() > room {
        texts.truncate(room);
        texts.push("...".into());
    }
    let statuses = wrap(status.unwrap_or_default(), painter.columns);

    let mut lines = vec![("", WHITE), (heading, GOLD)];
    lines.extend(texts.iter().map(|text| (text.trim(), WHITE)));
    lines.push(("", WHITE));
    lines.extend(statuses.iter().map(|text| (text.trim(), GREY)));
    lines.push(("", WHITE));

    let first_row = painter.rows.saturating_sub(lines.len()) / 2;
    let columns = painter.columns;
    painter.panel(0, first_row, columns, lines.len(), panel, BANNER_OPACITY);
    for (row, (text, color)) in (first_row..).zip(lines) {
        let column = columns.saturating_sub(text.chars().count()) / 2;
        painter.text(column, row, text, color);
    }
}
