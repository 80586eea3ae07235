//! Measures lines in one font, makes them fit, and draws them.

use crate::frame::Region;
use crate::shell::brush::{Brush, fitted, key_cap_width};
use crate::shell::colors::{FAINT, GREY};
use crate::shell::{Font, Line, wrap};

/// Text is cut between words, unless that wastes more than so many characters.
const LONGEST_DROPPED_WORD: usize = 12;

enum Piece<'a> {
    Text(&'a str, u32),
    Cap(&'a str),
    Gap(usize),
}

#[derive(Clone, Copy)]
pub struct Ruler(pub Font);

/// With only the usual way of each hint.
fn brief(line: &Line) -> Line {
    let mut line = line.clone();
    for hint in &mut line.hints {
        hint.ways.truncate(1);
    }
    line
}

fn cut_between_words(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        return text.into();
    }
    let start: String = text.chars().take(columns).collect();
    match start.rsplit_once(' ') {
        Some((words, rest)) if rest.chars().count() <= LONGEST_DROPPED_WORD => format!("{words}…"),
        _ => fitted(text, columns),
    }
}

impl Ruler {
    /// Between two lines in one row.
    pub fn line_gap(self) -> usize {
        3 * self.0.cell().width
    }

    fn pieces(self, line: &Line) -> Vec<Piece<'_>> {
        let space = self.0.cell().width;
        let mut pieces = Vec::new();
        if !line.text.is_empty() {
            pieces.push(Piece::Text(&line.text, line.color));
        }
        for hint in &line.hints {
            if !pieces.is_empty() {
                let spaces = if hint.ways.is_empty() { 1 } else { 2 };
                pieces.push(Piece::Gap(spaces * space));
            }
            for (index, way) in hint.ways.iter().enumerate() {
                if index > 0 {
                    pieces.extend([Piece::Text("or", GREY), Piece::Gap(space / 2)]);
                }
                for cap in way {
                    pieces.extend([Piece::Cap(cap), Piece::Gap(space / 3)]);
                }
                pieces.push(Piece::Gap(space / 3));
            }
            pieces.push(Piece::Text(&hint.label, GREY));
        }
        pieces
    }

    fn piece_width(self, piece: &Piece) -> usize {
        match piece {
            Piece::Text(text, _) => self.0.text_width(text),
            Piece::Cap(name) => key_cap_width(self.0, name),
            Piece::Gap(width) => *width,
        }
    }

    pub fn width(self, line: &Line) -> usize {
        let pieces = self.pieces(line);
        pieces.iter().map(|piece| self.piece_width(piece)).sum()
    }

    /// Side by side.
    pub fn width_of_all(self, lines: &[Line]) -> usize {
        let widths: usize = lines.iter().map(|line| self.width(line)).sum();
        widths + self.gaps(lines)
    }

    /// The same without their hints.
    pub fn width_of_texts(self, lines: &[Line]) -> usize {
        let widths = lines.iter().map(|line| self.0.text_width(&line.text));
        widths.sum::<usize>() + self.gaps(lines)
    }

    fn gaps(self, lines: &[Line]) -> usize {
        lines.len().saturating_sub(1) * self.line_gap()
    }

    /// What the lines take side by side, if they lose nothing but their keys' alternatives.
    pub fn least_width(self, lines: &[Line]) -> usize {
        self.width_of_all(&Vec::from_iter(lines.iter().map(brief)))
    }

    /// The line loses the alternatives of its keys, then its hints, and then the end of its text.
    fn fit(self, line: &Line, width: usize) -> Line {
        if self.width(line) <= width {
            return line.clone();
        }
        let mut line = brief(line);
        while self.width(&line) > width && !line.hints.is_empty() {
            line.hints.pop();
        }
        line.text = cut_between_words(&line.text, width / self.0.cell().width);
        line
    }

    /// Texts are served first, if they all fit. Each line may have an equal share of the rest, and
    /// of what shorter ones leave.
    pub fn fit_all(self, lines: &mut [Line], width: usize) {
        // All lose their second keys together, so that two people's lines stay alike.
        if self.width_of_all(lines) > width {
            for line in lines.iter_mut() {
                *line = brief(line);
            }
        }
        let are_texts_whole = self.width_of_texts(lines) <= width;
        let reserved = |line: &Line| {
            let text = if are_texts_whole { &line.text } else { "" };
            self.0.text_width(text)
        };
        let taken = self.gaps(lines) + lines.iter().map(reserved).sum::<usize>();
        let mut rest = width.saturating_sub(taken);
        let mut waiting: Vec<&mut Line> = lines.iter_mut().collect();
        waiting.sort_by_key(|line| self.width(line) - reserved(line));
        let count = waiting.len();
        for (served, line) in waiting.into_iter().enumerate() {
            let sharers = count - served;
            let own = reserved(line);
            *line = self.fit(line, own + rest / sharers);
            rest -= self.width(line) - own;
        }
    }

    /// What fits of a line that is too long, and the rest.
    pub fn split(self, line: &Line, width: usize) -> [Line; 2] {
        if line.hints.is_empty() {
            let parts = wrap(&line.text, width / self.0.cell().width);
            let (first, rest) = parts.split_at(parts.len().min(1));
            return [first, rest].map(|parts| Line::new(&parts.concat(), line.color));
        }
        let first = self.fit(line, width);
        let rest = Line::of_hints(line.hints[first.hints.len()..].to_vec());
        [first, rest]
    }

    /// Returns where the line ends.
    pub fn paint(self, line: &Line, mut left: usize, top: usize, brush: &mut Brush) -> usize {
        for piece in self.pieces(line) {
            left = match piece {
                Piece::Text(text, color) => brush.text(left, top, text, color),
                Piece::Cap(name) => brush.key_cap(left, top, name),
                Piece::Gap(width) => left + width,
            };
        }
        left
    }

    /// Fills the gap between two lines, and returns where it ends.
    pub fn paint_divider(self, left: usize, top: usize, brush: &mut Brush) -> usize {
        let height = self.0.cell().height;
        let middle = left + self.line_gap() / 2;
        let stroke = Region::new(middle, top, self.0.line_thickness(), height);
        brush.fill(stroke.inset(0, height / 8), FAINT);
        left + self.line_gap()
    }
}
