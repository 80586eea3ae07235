//! Makes foreign text safe to show.

use std::ffi::OsStr;

/// A quoted word is cut after this many characters.
const LONGEST_QUOTE: usize = 60;

/// Whether a terminal would act on this character instead of showing it.
pub fn is_control(c: char) -> bool {
    // Unicode's line and paragraph separators, and the marks that reorder text.
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// At most `limit` characters, with control characters spelled out.
pub fn one_line(text: &str, limit: usize) -> String {
    let mut line = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == limit => return line + "...",
            '\t' => line.push_str("    "),
            _ if is_control(c) => line.extend(c.escape_default()),
            _ => line.push(c),
        }
    }
    line
}

/// Somebody else's word, to stand inside a message.
pub fn quote(word: &str) -> String {
    format!("`{}`", one_line(word, LONGEST_QUOTE))
}

/// A path or a file's name, to stand inside a message. `Path::display` would let a line break in it
/// begin a line of its own.
pub fn show_path(path: impl AsRef<OsStr>) -> String {
    one_line(&path.as_ref().to_string_lossy(), usize::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_a_terminal_acts_on_is_spelled_out() {
        let shown = show_path("é\n\r\x1b[2J\u{9b}\u{202e}.wasm");
        assert_eq!(shown, r"é\n\r\u{1b}[2J\u{9b}\u{202e}.wasm");
    }

    #[test]
    fn only_text_past_the_limit_is_cut() {
        assert_eq!(one_line("größe", 5), "größe");
        assert_eq!(one_line("größe", 3), "grö...");
    }
}
