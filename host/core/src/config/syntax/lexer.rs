//! Splits Lua into tokens. It accepts anything, because its job is to explain text that Lua will not.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Name,
    Keyword,
    Number,
    Text,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    pub line: usize,
}

impl Token<'_> {
    /// Whether an expression can end with this.
    pub fn ends_value(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Number | Kind::Text)
            || [")", "]", "}", "end", "true", "false", "nil", "..."].contains(&self.text)
    }
}

/// The length of a `[==[ long string ]==]` at the start of `rest`.
fn long_bracket(rest: &str) -> Option<usize> {
    let level = rest
        .strip_prefix('[')?
        .bytes()
        .take_while(|&b| b == b'=')
        .count();
    let body = rest[1 + level..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(
        body.find(&close)
            .map_or(rest.len(), |at| at + 2 * close.len()),
    )
}

/// An unfinished string ends with its line.
fn quoted(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at).filter(|&&byte| byte != b'\n') {
        at += match (byte, rest.get(at + 1)) {
            (b'\\', Some(b'z')) => {
                2 + rest[at + 2..]
                    .iter()
                    .take_while(|b| b.is_ascii_whitespace() || **b == 11)
                    .count()
            }
            (b'\\', Some(next)) if next.is_ascii() => 2,
            _ if byte == rest[0] => return at + 1,
            _ => 1,
        };
    }
    at
}

fn number(rest: &[u8]) -> usize {
    let exponent = if matches!(rest, [b'0', b'x' | b'X', ..]) {
        b'p'
    } else {
        b'e'
    };
    let goes_on = |at: &usize| match rest[*at] {
        b'+' | b'-' => rest[at - 1].to_ascii_lowercase() == exponent,
        byte => byte.is_ascii_alphanumeric() || byte == b'.',
    };
    1 + (1..rest.len()).take_while(goes_on).count()
}

/// The kind and the length of what `rest` starts with; no kind for white space and comments.
fn next(rest: &str, first: char) -> (Option<Kind>, usize) {
    if let Some(comment) = rest.strip_prefix("--") {
        return (
            None,
            2 + long_bracket(comment)
                .or_else(|| comment.find('\n'))
                .unwrap_or(comment.len()),
        );
    }
    if let Some(len) = long_bracket(rest) {
        return (Some(Kind::Text), len);
    }
    match rest.as_bytes() {
        [b' ' | b'\t'..=b'\r', ..] => (None, 1),
        [b'"' | b'\'', ..] => (Some(Kind::Text), quoted(rest.as_bytes())),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            (Some(Kind::Number), number(rest.as_bytes()))
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let len = rest
                .bytes()
                .take_while(|&b| b.is_ascii_alphanumeric() || b == b'_')
                .count();
            (
                Some(if sdk::abi::names::is_keyword(&rest[..len]) {
                    Kind::Keyword
                } else {
                    Kind::Name
                }),
                len,
            )
        }
        _ => {
            let long = ["...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"]
                .into_iter()
                .find(|symbol| rest.starts_with(symbol));
            (Some(Kind::Symbol), long.map_or(first.len_utf8(), str::len))
        }
    }
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut offset, mut line) = (Vec::new(), 0, 1);
    while let Some(first) = source[offset..].chars().next() {
        let (kind, len) = next(&source[offset..], first);
        let text = &source[offset..offset + len];
        tokens.extend(kind.map(|kind| Token {
            kind,
            text,
            offset,
            line,
        }));
        line += text.bytes().filter(|&b| b == b'\n').count();
        offset += len;
    }
    tokens
}
