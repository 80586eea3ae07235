//! All that the host shows over a game. It is plain data, so that an unchanged window is not drawn again.

use super::menu::Page;
use super::painter::{DARK, GOLD, Painter, WHITE, wrap};
use crate::frame::Frame;

#[derive(Clone, Debug, PartialEq)]
pub struct Banner {
    pub text: String,
    pub is_error: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    /// At the top, until its cause is gone.
    pub banners: Vec<Banner>,
    /// At the bottom: what has just happened, and under it what the host is doing.
    pub toasts: Vec<String>,
    pub status: Option<String>,
    pub stats: Vec<String>,
    pub menu: Option<Page>,
}

impl Overlay {
    pub fn paint(&self, frame: &mut Frame) {
        let mut painter = Painter::new(frame);
        let (columns, rows) = (painter.columns, painter.rows);
        if let Some(page) = &self.menu {
            return page.paint(self.toasts.last(), &mut painter);
        }
        let wrapped = self.banners.iter().flat_map(|banner| {
            wrap(&banner.text, columns)
                .into_iter()
                .map(|line| (line, banner.is_error))
        });
        let room = rows * 3 / 5;
        let mut lines: Vec<_> = wrapped.take(room + 1).collect();
        if lines.len() > room.max(1) {
            lines.truncate(room);
            lines[room - 1].0 = "... (the terminal has the rest)".into();
        }
        for (row, (line, is_error)) in lines.iter().enumerate() {
            painter.panel(
                0,
                row,
                columns,
                1,
                if *is_error { 0x4A_0E14 } else { 0x40_3008 },
                235,
            );
            painter.text(
                0,
                row,
                line,
                if line.starts_with("error") || line.starts_with("warning") {
                    GOLD
                } else {
                    WHITE
                },
            );
        }
        let row = lines.len();
        if let Some(width) = self.stats.iter().map(String::len).max() {
            painter.panel(0, row, width, self.stats.len(), DARK, 215);
            (row..)
                .zip(&self.stats)
                .for_each(|(row, line)| painter.text(0, row, line, WHITE));
        }
        let mut painter = Painter::discreet(frame);
        let (columns, rows) = (painter.columns, painter.rows);
        let colored = self
            .toasts
            .iter()
            .map(|toast| (toast, WHITE))
            .chain(self.status.iter().map(|status| (status, GOLD)));
        let lines: Vec<_> = colored
            .flat_map(|(text, color)| {
                wrap(text, columns)
                    .into_iter()
                    .take(4)
                    .map(move |line| (line, color))
            })
            .collect();
        if !lines.is_empty() {
            let lines = &lines[lines.len().saturating_sub(rows)..];
            painter.panel(0, rows - lines.len(), columns, lines.len(), DARK, 215);
            (rows - lines.len()..)
                .zip(lines)
                .for_each(|(row, (line, color))| painter.text(0, row, line, *color));
        }
    }
}
