//! Mends code that Lua has rejected. A repair is reported as an error. It is also applied, so that
//! the errors behind it can be reported in the same go.

use super::foreign::{self, Edit};
use super::lexer::Tokens;
use crate::config::diagnostic::Diagnostic;

/// These only look like spaces, or like nothing.
const ODD_SPACES: [&str; 5] = ["\u{A0}", "\u{202F}", "\u{3000}", "\u{200B}", "\u{FEFF}"];
/// This bounds the search, so that a very long line does not cost its square.
const MOST_SLIPS_ON_A_LINE: usize = 64;

/// The code for Lua's compiler: without a `#!` line, and with plain spaces between its tokens.
pub fn normalize(text: &str) -> String {
    let mut text = text;
    if text.starts_with("#!") {
        text = text.trim_start_matches(|c| c != '\n');
    }
    if text.is_ascii() {
        return text.into();
    }
    let tokens = Tokens::new(text.into());
    let spaces = (0..tokens.count()).filter(|&token| ODD_SPACES.contains(&tokens.text(token)));
    let edits = spaces.map(|token| Edit::new(tokens.span(token), " "));
    apply(text, edits.collect())
}

/// One line, mended.
pub struct Repair {
    pub line: usize,
    /// They have no place yet.
    pub diagnostics: Vec<Diagnostic>,
    /// Every line is where it was.
    pub code: String,
}

/// The repairs worth trying for an error on this line: of the line itself, and of the nearest
/// doubtful line before it, since Lua often notices a slip only at the next statement.
pub fn repairs_for(code: &str, error_line: usize) -> Vec<Repair> {
    let tokens = Tokens::new(code.into());
    let own = repair_line(&tokens, error_line);
    let mut earlier_lines = (1..error_line).rev();
    let earlier = earlier_lines.find_map(|line| repair_line(&tokens, line));
    [own, earlier].into_iter().flatten().collect()
}

fn apply(code: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.bytes.start);
    let mut mended = String::new();
    let mut copied = 0;
    for edit in edits {
        if edit.bytes.start >= copied {
            mended += &code[copied..edit.bytes.start];
            mended += &edit.text;
            copied = edit.bytes.end;
        }
    }
    mended + &code[copied..]
}

fn repair_line(tokens: &Tokens, line: usize) -> Option<Repair> {
    let mut diagnostics = Vec::new();
    let mut edits = Vec::new();
    let mut mended_until = 0;
    for token in tokens.on_line(line) {
        if tokens.span(token).start < mended_until || edits.len() >= MOST_SLIPS_ON_A_LINE {
            continue;
        }
        let Some(slip) = foreign::slip_at(tokens, token) else {
            continue;
        };
        mended_until = slip.edits[0].bytes.end;
        edits.extend(slip.edits);
        if !diagnostics.contains(&slip.diagnostic) {
            diagnostics.push(slip.diagnostic);
        }
    }
    if edits.is_empty() {
        return None;
    }
    Some(Repair {
        line,
        diagnostics,
        code: apply(tokens.source(), edits),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mended(code: &str) -> String {
        let code = &repairs_for(code, 1)[0].code;
        code.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn what_other_languages_write_becomes_lua() {
        for (written, wanted) in [
            ("x = a != 1 && !b || c", "x = a ~= 1 and not b or c"),
            ("if x = 3 then y = 4 end", "if x == 3 then y = 4 end"),
            ("t.n += 2", "t.n = t.n + 2"),
            ("n++", "n= n + 1"),
            ("x = a ? 1 : 2", "x = a and 1 or 2"),
            ("mode = “a: #b”", "mode = \"a: #b\""),
            ("x = [ [1], 2 ] y = x[1]", "x = { {1}, 2 } y = x[1]"),
            ("x = { #00FF00 } // the green", "x = { \"#00FF00\" }"),
            ("let x = 2 ** 3", "local x = 2 ^ 3"),
        ] {
            assert_eq!(mended(written), wanted);
        }
    }

    #[test]
    fn ordinary_lua_is_not_under_suspicion() {
        for code in [
            "x = a // b + #t",
            "s:upper()",
            "if f{ a = 1 } then x = 1 end",
            "x = '!='",
        ] {
            assert!(repairs_for(code, 1).is_empty(), "{code}");
        }
    }

    #[test]
    fn a_repair_leaves_every_line_where_it_was() {
        assert_eq!(repairs_for("/* a\nb */\nx = 1", 1)[0].code, "\n\nx = 1");
        assert_eq!(normalize("#!/bin/lua\nx\u{A0}= '\u{A0}'"), "\nx = '\u{A0}'");
    }
}
