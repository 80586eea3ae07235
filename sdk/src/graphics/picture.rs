//! Pictures written as text, for sprites and for tests.

use crate::{Color, Screen};

/// Stands for a colour that a legend lacks.
const UNKNOWN: char = '?';

/// The symbols of each line, without spaces and empty lines.
pub fn parse_rows(picture: &str) -> Vec<Vec<char>> {
    let mut rows = Vec::new();
    for line in picture.lines() {
        let symbols = line.chars().filter(|symbol| !symbol.is_ascii_whitespace());
        let row: Vec<char> = symbols.collect();
        if !row.is_empty() {
            rows.push(row);
        }
    }
    rows
}

fn to_text(rows: &[Vec<char>]) -> String {
    let lines: Vec<String> = rows.iter().map(String::from_iter).collect();
    lines.join("\n")
}

fn symbol_of(pixel: Option<Color>, legend: &[(char, Color)]) -> char {
    match legend.iter().find(|&&(_, color)| pixel == Some(color)) {
        Some(&(symbol, _)) => symbol,
        None => UNKNOWN,
    }
}

impl Screen {
    /// For tests: compares the pixels from `x`, `y` onwards with a picture, which has one row a
    /// line and one character a pixel, spaces aside. `legend` gives each character's colour.
    ///
    /// # Panics
    /// If they differ. The message shows both, with `?` for a colour that `legend` lacks.
    #[track_caller]
    pub fn assert_picture(&self, x: i32, y: i32, picture: &str, legend: &[(char, Color)]) {
        let wanted = parse_rows(picture);
        assert!(!wanted.is_empty(), "the picture is empty");
        let mut found = wanted.clone();
        for (y, row) in (y..).zip(&mut found) {
            for (x, symbol) in (x..).zip(row) {
                *symbol = symbol_of(self.get(x, y), legend);
            }
        }
        assert!(
            found == wanted,
            "the screen shows\n{}\n\ninstead of\n{}",
            to_text(&found),
            to_text(&wanted)
        );
    }
}
