//! Finds what people write who know other config languages or a word processor. Each such slip is
//! an error. It is also mended, so that the faults behind it can be reported in the same go.

use super::lexer::{self, Kind, Token};

pub struct Slip {
    pub line: usize,
    pub message: &'static str,
    pub help: &'static str,
}

const COMMENT_HELP: &str = "comments start with `--`";

/// What is wrong at a token, how many bytes to replace, and with what.
fn examine(
    source: &str,
    tokens: &[Token],
    index: usize,
) -> Option<(Option<Slip>, usize, &'static str)> {
    let (token, before, after) = (
        tokens[index],
        index.checked_sub(1).map(|at| tokens[at]),
        &tokens[index + 1..],
    );
    let slip = |message, help| {
        Some(Slip {
            line: token.line,
            message,
            help,
        })
    };
    let rest = &source[token.offset..];
    let line_len = || rest.find('\n').unwrap_or(rest.len());
    let starts_line = before.is_none_or(|before| before.line < token.line);
    // Two words in a row are prose, unless the second begins another statement.
    let goes_on = |next: &Token| {
        next.kind == Kind::Text || ["=", "(", ".", ",", ":", "[", "{"].contains(&next.text)
    };
    let is_prose = || matches!(after, [a, b, rest @ ..] if b.line == token.line && a.ends_value() && b.kind == Kind::Name && !rest.first().is_some_and(goes_on));
    let stands_alone = || {
        rest.starts_with("# ") && (starts_line || before.is_some_and(|before| before.text == ";"))
    };
    Some(match token.text {
        // These only look like spaces, or like nothing.
        "\u{A0}" | "\u{202F}" | "\u{3000}" | "\u{200B}" | "\u{FEFF}" => {
            (None, token.text.len(), " ")
        }
        "“" | "”" | "„" | "‘" | "’" => (
            slip("these are curly quotes", "use straight ones: \"like this\""),
            token.text.len(),
            "\"",
        ),
        "–" | "—" if starts_line => (
            slip("this is a dash, not two hyphens", COMMENT_HELP),
            line_len(),
            "",
        ),
        "#" if before.is_none_or(|before| before.ends_value()) || is_prose() || stands_alone() => (
            slip("`#` does not start a comment in Lua", COMMENT_HELP),
            line_len(),
            "",
        ),
        "//" if starts_line || !before?.ends_value() || is_prose() => (
            slip("`//` does not start a comment in Lua", COMMENT_HELP),
            line_len(),
            "",
        ),
        // A method call is the only place for a colon.
        ":" if !matches!(after, [name, call, ..] if name.kind == Kind::Name && (call.kind == Kind::Text || ["(", "{"].contains(&call.text))) => {
            (
                slip(
                    "a setting is given with `=`, not `:`",
                    "write it like `width = 8`",
                ),
                1,
                "=",
            )
        }
        _ => return None,
    })
}

/// The mended source, with every line where it was, and the slips.
pub fn repair(source: &str) -> (String, Vec<Slip>) {
    let tokens = lexer::tokens(source);
    let (mut mended, mut slips, mut copied) = (String::new(), Vec::<Slip>::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        if token.offset < copied || token.kind != Kind::Symbol {
            continue;
        }
        let Some((slip, len, replacement)) = examine(source, &tokens, index) else {
            continue;
        };
        mended.extend([&source[copied..token.offset], replacement]);
        copied = token.offset + len;
        slips.extend(slip.filter(|slip| slips.last().is_none_or(|last| last.line != slip.line)));
    }
    (mended + &source[copied..], slips)
}
