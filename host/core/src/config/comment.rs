//! Prose in generated Lua. It stays prose for Lua and for lua-language-server, whoever wrote it.

const WIDTH: usize = 100;
/// Three dashes tell prose from the lines that are there to be uncommented.
pub const PROSE: &str = "---";
/// At the start of a comment, these begin an annotation or continue one.
const ANNOTATION_MARKS: [char; 2] = ['@', '|'];

/// Lines of comment. `text` must be free of control characters.
pub fn paragraph(text: &str) -> String {
    wrapped(text, 0, 0)
}

/// The same for an item of a list, which lies within `depth` other items.
pub fn item(text: &str, depth: usize) -> String {
    let indent = 2 * (depth + 1);
    wrapped(text, indent, indent + 4)
}

fn wrapped(text: &str, first_indent: usize, later_indent: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        if let Some(line) = lines.last_mut()
            && line.len() + word.len() < WIDTH
        {
            *line += &format!(" {word}");
            continue;
        }
        let indent = if lines.is_empty() {
            first_indent
        } else {
            later_indent
        };
        let escape = if word.starts_with(ANNOTATION_MARKS) {
            "\\"
        } else {
            ""
        };
        lines.push(format!("{PROSE} {:indent$}{escape}{word}", ""));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_starts_an_annotation_wherever_it_is_broken() {
        for length in 0..2 * WIDTH {
            let text = format!("{} @meta |x", "a".repeat(length));
            for line in paragraph(&text).lines().chain(item(&text, 1).lines()) {
                let words = line.strip_prefix(PROSE).unwrap().trim_start();
                assert!(!words.starts_with(ANNOTATION_MARKS), "{line}");
            }
        }
    }
}
