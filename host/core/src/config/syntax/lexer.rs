//! Splits Lua into tokens. It accepts anything, because it must also explain text that Lua rejects.

use std::ops::Range;

const LONG_SYMBOLS: [&str; 10] = ["...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Name,
    Keyword,
    Number,
    Text,
    Symbol,
}

struct Token {
    kind: TokenKind,
    span: Range<usize>,
    line: usize,
    is_in_brackets: bool,
}

/// A source and its tokens, which are known by their index. Asking past the end is harmless.
#[derive(Default)]
pub struct Tokens {
    source: String,
    tokens: Vec<Token>,
}

impl Tokens {
    pub fn new(source: String) -> Self {
        let mut tokens = Vec::new();
        let mut offset = 0;
        let mut line = 1;
        let mut open_brackets = 0_usize;
        while offset < source.len() {
            let (kind, length) = scan(&source[offset..]);
            let span = offset..offset + length;
            let line_ends = source[span.clone()].matches('\n').count();
            if let Some(kind) = kind {
                match &source[span.clone()] {
                    "(" | "{" | "[" => open_brackets += 1,
                    ")" | "}" | "]" => open_brackets = open_brackets.saturating_sub(1),
                    _ => {}
                }
                tokens.push(Token {
                    kind,
                    span,
                    line,
                    is_in_brackets: open_brackets > 0,
                });
            }
            line += line_ends;
            offset += length;
        }
        Self { source, tokens }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn count(&self) -> usize {
        self.tokens.len()
    }

    /// The token's bytes in the source.
    pub fn span(&self, index: usize) -> Range<usize> {
        match self.tokens.get(index) {
            Some(token) => token.span.clone(),
            None => self.source.len()..self.source.len(),
        }
    }

    pub fn text(&self, index: usize) -> &str {
        &self.source[self.span(index)]
    }

    /// The text of the token before this one.
    pub fn text_before(&self, index: usize) -> &str {
        index.checked_sub(1).map_or("", |before| self.text(before))
    }

    pub fn is(&self, index: usize, kind: TokenKind) -> bool {
        let token = self.tokens.get(index);
        token.is_some_and(|token| token.kind == kind)
    }

    /// Whether a bracket of any kind is still open after this token.
    pub fn is_in_brackets(&self, index: usize) -> bool {
        let token = self.tokens.get(index);
        token.is_some_and(|token| token.is_in_brackets)
    }

    /// Counted from 1.
    pub fn line(&self, index: usize) -> usize {
        let token = self.tokens.get(index).or(self.tokens.last());
        token.map_or(1, |token| token.line)
    }

    /// The indices of the tokens that start on a line.
    pub fn on_line(&self, line: usize) -> Range<usize> {
        let start = self.tokens.partition_point(|token| token.line < line);
        let end = self.tokens.partition_point(|token| token.line <= line);
        start..end
    }

    /// Whether an expression can end with this token.
    pub fn ends_value(&self, index: usize) -> bool {
        self.is(index, TokenKind::Name)
            || self.is(index, TokenKind::Number)
            || self.is(index, TokenKind::Text)
            || [")", "]", "}", "end", "true", "false", "nil", "..."].contains(&self.text(index))
    }

    /// Whether the arguments of a call can start with this token.
    pub fn starts_arguments(&self, index: usize) -> bool {
        self.is(index, TokenKind::Text) || ["(", "{"].contains(&self.text(index))
    }
}

/// The kind and the length of what `rest` starts with. White space and comments have no kind.
fn scan(rest: &str) -> (Option<TokenKind>, usize) {
    if let Some(comment) = rest.strip_prefix("--") {
        let length = long_bracket_length(comment).or_else(|| comment.find('\n'));
        return (None, "--".len() + length.unwrap_or(comment.len()));
    }
    if let Some(length) = long_bracket_length(rest) {
        return (Some(TokenKind::Text), length);
    }
    let bytes = rest.as_bytes();
    match bytes {
        [first, ..] if is_space(*first) => (None, 1),
        [b'"' | b'\'', ..] => (Some(TokenKind::Text), quoted_length(bytes)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            (Some(TokenKind::Number), number_length(bytes))
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let length = rest.bytes().take_while(|&byte| is_in_name(byte)).count();
            if sdk::abi::names::is_keyword(&rest[..length]) {
                (Some(TokenKind::Keyword), length)
            } else {
                (Some(TokenKind::Name), length)
            }
        }
        _ => (Some(TokenKind::Symbol), symbol_length(rest)),
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Whether this is spelt like a name. A keyword is too.
pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.bytes().all(is_in_name)
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn symbol_length(rest: &str) -> usize {
    match LONG_SYMBOLS.iter().find(|symbol| rest.starts_with(*symbol)) {
        Some(symbol) => symbol.len(),
        None => rest.chars().next().map_or(0, char::len_utf8),
    }
}

/// The length of a `[==[ long string ]==]`, if `rest` starts with one.
fn long_bracket_length(rest: &str) -> Option<usize> {
    let after_bracket = rest.strip_prefix('[')?;
    let level = after_bracket.bytes().take_while(|&b| b == b'=').count();
    let body = after_bracket[level..].strip_prefix('[')?;
    let closer = format!("]{}]", "=".repeat(level));
    match body.find(&closer) {
        Some(body_length) => Some(body_length + 2 * closer.len()),
        None => Some(rest.len()),
    }
}

/// An unfinished string ends with its line.
fn quoted_length(rest: &[u8]) -> usize {
    let quote = rest[0];
    let mut length = 1;
    loop {
        match &rest[length..] {
            [] | [b'\n', ..] => return length,
            [b'\\', b'z', after @ ..] => {
                let skipped = after.iter().take_while(|&&byte| is_space(byte)).count();
                length += 2 + skipped;
            }
            [b'\\', escaped, ..] if escaped.is_ascii() => length += 2,
            [byte, ..] if *byte == quote => return length + 1,
            _ => length += 1,
        }
    }
}

fn number_length(rest: &[u8]) -> usize {
    let is_hexadecimal = matches!(rest, [b'0', b'x' | b'X', ..]);
    let exponent = if is_hexadecimal { b'p' } else { b'e' };
    let mut length = 1;
    while let Some(&byte) = rest.get(length) {
        let goes_on = match byte {
            b'+' | b'-' => rest[length - 1].to_ascii_lowercase() == exponent,
            _ => byte.is_ascii_alphanumeric() || byte == b'.',
        };
        if !goes_on {
            break;
        }
        length += 1;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(source: &str) -> Vec<String> {
        let tokens = Tokens::new(source.into());
        let texts = (0..tokens.count()).map(|index| tokens.text(index).into());
        texts.collect()
    }

    #[test]
    fn comments_are_skipped_unless_they_stand_in_a_string() {
        assert_eq!(split("a --[=[ ]] ]=] b -- c\n'--'"), ["a", "b", "'--'"]);
    }

    #[test]
    fn a_sign_belongs_to_a_number_only_after_its_exponent() {
        assert_eq!(
            split("1e-2-0xE-0x1p+2"),
            ["1e-2", "-", "0xE", "-", "0x1p+2"]
        );
    }

    #[test]
    fn the_longest_symbol_wins() {
        assert_eq!(
            split("a...b//c~=“"),
            ["a", "...", "b", "//", "c", "~=", "“"]
        );
    }

    #[test]
    fn an_unfinished_string_ends_with_its_line() {
        assert_eq!(split("'a\\'b\nc '\\"), ["'a\\'b", "c", "'\\"]);
    }

    #[test]
    fn lines_are_counted_through_strings_and_comments() {
        let tokens = Tokens::new("[[\n]] --[[\n]] 'a\\z\n b' last".into());
        assert_eq!(tokens.line(2), 4);
        assert_eq!(tokens.on_line(3), 1..2);
    }
}
