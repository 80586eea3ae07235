//! Breaks text into lines.

use crate::text::one_line;

/// A line is cut after this many characters before it is wrapped.
const LONGEST_LINE: usize = 1000;

/// Breaks text into lines of at most `columns` characters, at spaces where it can. A space at a
/// break stays at the end of its line, where it may be one character more.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let columns = columns.max(1);
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut rest: Vec<char> = one_line(line, LONGEST_LINE).chars().collect();
        while rest.len() > columns {
            let last_space = rest[..=columns].iter().rposition(|&c| c == ' ');
            let length = match last_space {
                // An earlier break would waste most of the line.
                Some(space) if space > columns / 2 => space + 1,
                _ => columns,
            };
            lines.push(rest.drain(..length).collect());
        }
        lines.push(rest.into_iter().collect());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_broken_at_spaces_and_long_words_anywhere() {
        assert_eq!(
            wrap("one two three\nfour", 8),
            ["one two ", "three", "four"]
        );
        assert_eq!(wrap("a 0123456789", 8), ["a 012345", "6789"]);
        assert_eq!(wrap("ab", 0), ["a", "b"]);
    }
}
