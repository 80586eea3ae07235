//! Shares the bar's two rows out.
//!
//! A problem has the upper row to itself, and the status begins the lower one. Notices take the
//! first row that is free, or else follow the status. The guide gets what is left.

use super::ruler::Ruler;
use super::{Bar, ROWS};
use crate::shell::colors::{ERROR_PANEL, GREY, WARNING_PANEL};
use crate::shell::{Line, ProblemSummary, hints};

#[derive(Debug, Default)]
pub struct Row {
    /// From the left.
    pub lines: Vec<Line>,
    /// At the right.
    pub asides: Vec<Line>,
    pub background: Option<u32>,
}

impl Row {
    fn of(lines: &[Line]) -> Self {
        Self {
            lines: lines.to_vec(),
            ..Self::default()
        }
    }
}

/// The rows so far.
struct Plan<'a> {
    bar: &'a Bar,
    ruler: Ruler,
    width: usize,
    rows: Vec<Row>,
}

impl Bar {
    /// One or two, and each fits in this width.
    pub(super) fn rows(&self, ruler: Ruler, width: usize) -> Vec<Row> {
        let mut plan = Plan {
            bar: self,
            ruler,
            width,
            rows: Vec::new(),
        };
        if let Some(problem) = &self.problem {
            plan.add_problem(problem);
        }
        if let Some(status) = &self.status {
            plan.rows.push(Row::of(std::slice::from_ref(status)));
        }
        plan.add_notices();
        plan.add_stats_or_guide();
        for aside in &self.asides {
            plan.add_aside(aside);
        }
        plan.finish()
    }
}

impl Plan<'_> {
    fn free_rows(&self) -> usize {
        ROWS - self.rows.len()
    }

    /// Above the status, and under all else.
    fn add_row(&mut self, row: Row) {
        let is_under_status = self.bar.status.is_some();
        let index = self.rows.len() - usize::from(is_under_status);
        self.rows.insert(index, row);
    }

    fn room_in(&self, row: &Row) -> usize {
        if row.asides.is_empty() {
            return self.width;
        }
        let taken = self.ruler.width_of_all(&row.asides) + self.ruler.line_gap();
        self.width.saturating_sub(taken)
    }

    fn fits(&self, row: &Row) -> bool {
        let asides_fit = self.ruler.width_of_all(&row.asides) <= self.width;
        asides_fit && self.ruler.least_width(&row.lines) <= self.room_in(row)
    }

    /// Says how many messages are left out, and which key shows them. It gives way in a row that
    /// would have little room for anything else.
    fn point_to_messages(&self, row: &mut Row, more: usize) {
        let mut pointer = match more {
            0 => Line::default(),
            _ => Line::plain(&format!("+{more} more")),
        };
        let key = self.bar.messages_key.as_ref();
        pointer.hints = Vec::from_iter(key.map(|key| hints::of_key(key, "Details")));
        if (1..=self.width / 2).contains(&self.ruler.width(&pointer)) {
            row.asides = vec![pointer];
        }
    }

    fn add_problem(&mut self, problem: &ProblemSummary) {
        let mut row = Row::of(&[Line::plain(&problem.text)]);
        row.background = Some(if problem.is_error {
            ERROR_PANEL
        } else {
            WARNING_PANEL
        });
        self.point_to_messages(&mut row, problem.more);
        self.rows.push(row);
    }

    fn add_notices(&mut self) {
        let bar = self.bar;
        let Some((newest, older)) = bar.notices.split_last() else {
            return;
        };
        if self.free_rows() == 0 {
            // The status keeps its words, but its hints make way.
            let status = &mut self.rows[ROWS - 1].lines;
            status[0].hints.clear();
            return status.push(newest.clone());
        }
        let is_alone = self.rows.is_empty() && bar.guide.is_empty() && bar.stats.is_empty();
        if !is_alone || self.fits(&Row::of(&bar.notices)) {
            self.add_row(self.row_of_notices(&bar.notices));
        } else if older.is_empty() {
            let [start, rest] = self.ruler.split(newest, self.width);
            self.add_row(Row::of(&[start]));
            self.add_row(self.row_of_notices(&[rest]));
        } else {
            self.add_row(self.row_of_notices(older));
            self.add_row(self.row_of_notices(std::slice::from_ref(newest)));
        }
    }

    /// The oldest make way for the newest.
    fn row_of_notices(&self, notices: &[Line]) -> Row {
        let mut row = Row::of(notices);
        while !self.fits(&row) && row.lines.len() > 1 {
            row.lines.remove(0);
            let more = notices.len() - row.lines.len();
            self.point_to_messages(&mut row, more);
        }
        if !self.fits(&row) && notices.len() == 1 {
            self.point_to_messages(&mut row, 0);
        }
        row
    }

    fn add_stats_or_guide(&mut self) {
        let Bar { stats, guide, .. } = self.bar;
        let lines = if stats.is_empty() { guide } else { stats };
        match (self.free_rows(), &lines[..]) {
            (_, []) => {}
            // The statistics were asked for, so the first of them always shows.
            (0, _) => self.rows[ROWS - 1].lines.extend(stats.first().cloned()),
            (ROWS, [line]) if !self.fits(&Row::of(lines)) => {
                for part in self.ruler.split(line, self.width) {
                    self.add_row(Row::of(&[part]));
                }
            }
            (free_rows, _) => {
                for share in lines.chunks(lines.len().div_ceil(free_rows)) {
                    self.add_row(self.row_of_whole_texts(share));
                }
            }
        }
    }

    /// A figure that is cut says nothing, so the last lines go instead.
    fn row_of_whole_texts(&self, lines: &[Line]) -> Row {
        let mut row = Row::of(lines);
        while self.ruler.width_of_texts(&row.lines) > self.width && row.lines.len() > 1 {
            row.lines.pop();
        }
        row
    }

    /// It goes in the lowest row that has room, or else in a row of its own.
    fn add_aside(&mut self, aside: &Line) {
        let with_aside = |row: &Row| Row {
            lines: row.lines.clone(),
            asides: [&row.asides[..], std::slice::from_ref(aside)].concat(),
            background: None,
        };
        let has_room = |row: &Row| row.background.is_none() && self.fits(&with_aside(row));
        if let Some(index) = self.rows.iter().rposition(has_room) {
            self.rows[index].asides.push(aside.clone());
        } else if self.free_rows() > 0 && has_room(&Row::default()) {
            self.add_row(with_aside(&Row::default()));
        }
    }

    fn finish(mut self) -> Vec<Row> {
        let mut rows = std::mem::take(&mut self.rows);
        if rows.is_empty() {
            rows.push(Row::default());
        }
        for row in &mut rows {
            if row.lines.is_empty() {
                row.lines.push(Line::new(&self.bar.title, GREY));
            }
            let room = self.room_in(row);
            self.ruler.fit_all(&mut row.lines, room);
        }
        rows
    }
}
