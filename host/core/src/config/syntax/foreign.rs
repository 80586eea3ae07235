//! Recognises what people write who know other languages, or who use a word processor. These are
//! guesses: one counts only if Lua likes the code better with it.

use std::ops::Range;

use super::lexer::{TokenKind, Tokens};
use crate::config::diagnostic::Diagnostic;
use crate::declaration::normal_color;

const CURLY_QUOTES: [&str; 5] = ["“", "”", "„", "‘", "’"];
const COMMENT_HELP: &str = "comments start with `--`";
/// Another language's operator, Lua's own, and an example. A longer one comes before its prefix.
const OPERATORS: [(&str, &str, &str); 8] = [
    ("!==", "~=", "x ~= 3"),
    ("!=", "~=", "x ~= 3"),
    ("<>", "~=", "x ~= 3"),
    ("===", "==", "x == 3"),
    ("&&", "and", "x > 1 and y > 1"),
    ("||", "or", "x > 1 or y > 1"),
    ("!", "not", "not wrap"),
    ("**", "^", "x ^ 2"),
];
/// This bounds the search, so that a very long line does not cost its square.
const MOST_TOKENS_BACK: usize = 64;

pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn new(bytes: Range<usize>, text: &str) -> Self {
        let text = text.into();
        Self { bytes, text }
    }
}

pub struct Slip {
    pub diagnostic: Diagnostic,
    /// The first of them starts at the slip's token.
    pub edits: Vec<Edit>,
}

pub fn slip_at(tokens: &Tokens, token: usize) -> Option<Slip> {
    let cursor = Cursor { tokens, token };
    cursor
        .curly_quotes()
        .or_else(|| cursor.bare_color())
        .or_else(|| cursor.comment())
        .or_else(|| cursor.operator())
        .or_else(|| cursor.assignment())
        .or_else(|| cursor.punctuation())
        .or_else(|| cursor.keyword())
}

/// A token that is under suspicion.
struct Cursor<'a> {
    tokens: &'a Tokens,
    token: usize,
}

impl Cursor<'_> {
    fn text(&self) -> &str {
        self.tokens.text(self.token)
    }

    /// The source from this token on.
    fn rest(&self) -> &str {
        &self.tokens.source()[self.tokens.span(self.token).start..]
    }

    fn rest_of_line(&self) -> &str {
        self.rest().lines().next().unwrap_or_default()
    }

    fn is_on_this_line(&self, token: usize) -> bool {
        token < self.tokens.count() && self.tokens.line(token) == self.tokens.line(self.token)
    }

    fn starts_line(&self) -> bool {
        self.token == 0 || !self.is_on_this_line(self.token - 1)
    }

    fn follows_value(&self) -> bool {
        self.token > 0 && self.tokens.ends_value(self.token - 1)
    }

    /// The tokens before this one, the nearest first.
    fn earlier(&self) -> impl Iterator<Item = usize> {
        (0..self.token).rev().take(MOST_TOKENS_BACK)
    }

    /// Two words in a row are prose, unless the second begins another statement.
    fn precedes_prose(&self) -> bool {
        let second = self.token + 2;
        let begins_statement = self.tokens.starts_arguments(second + 1)
            || ["=", ".", ",", ":", "["].contains(&self.tokens.text(second + 1));
        self.is_on_this_line(second)
            && self.tokens.ends_value(self.token + 1)
            && self.tokens.is(second, TokenKind::Name)
            && !begins_statement
    }

    /// Replaces `length` bytes, from this token on.
    fn replace(&self, length: usize, text: &str, message: &str, help: &str) -> Slip {
        let start = self.tokens.span(self.token).start;
        Slip {
            diagnostic: Diagnostic::error(message).help(help),
            edits: vec![Edit::new(start..start + length, text)],
        }
    }

    fn curly_quotes(&self) -> Option<Slip> {
        if !CURLY_QUOTES.contains(&self.text()) {
            return None;
        }
        let after = &self.rest_of_line()[self.text().len()..];
        let is_quote = |c: char| c == '"' || CURLY_QUOTES.iter().any(|quote| quote.starts_with(c));
        let (inside, closer) = after.match_indices(is_quote).next().unwrap_or((0, ""));
        Some(self.replace(
            self.text().len() + inside + closer.len(),
            &format!("\"{}\"", &after[..inside]),
            "these are curly quotes",
            "use straight ones: \"like this\"",
        ))
    }

    fn bare_color(&self) -> Option<Slip> {
        let after = self.rest().strip_prefix('#')?;
        let digits = after.bytes().take_while(u8::is_ascii_hexdigit).count();
        // Three letters, as in `#bed`, may well be a variable's length.
        let is_short = digits == 3 && after.starts_with(|first: char| first.is_ascii_digit());
        let length = if is_short {
            "#RGB".len()
        } else {
            "#RRGGBB".len()
        };
        let color = self.rest().get(..length)?;
        normal_color(color)?;
        if !["=", "{", ","].contains(&self.tokens.text_before(self.token)) {
            return None;
        }
        let quoted = format!("\"{color}\"");
        let help = format!("write {quoted}");
        Some(self.replace(color.len(), &quoted, "a colour needs quotes", &help))
    }

    fn comment(&self) -> Option<Slip> {
        let marker = self.text();
        let is_comment = match marker {
            "#" => {
                let stands_alone = self.starts_line() || self.tokens.text_before(self.token) == ";";
                stands_alone || self.follows_value() || self.precedes_prose()
            }
            "//" => self.starts_line() || !self.follows_value() || self.precedes_prose(),
            ";" => self.starts_line() && self.tokens.text(self.token + 1) != "(",
            "–" | "—" if self.starts_line() => {
                let length = self.rest_of_line().len();
                return Some(self.replace(
                    length,
                    "",
                    "this is a dash, not two hyphens",
                    COMMENT_HELP,
                ));
            }
            "/" if self.rest().starts_with("/*") => return Some(self.block_comment()),
            _ => false,
        };
        if !is_comment {
            return None;
        }
        let message = format!("`{marker}` does not start a comment in Lua");
        Some(self.replace(self.rest_of_line().len(), "", &message, COMMENT_HELP))
    }

    fn block_comment(&self) -> Slip {
        let comment = match self.rest().find("*/") {
            Some(end) => &self.rest()[..end + "*/".len()],
            None => self.rest_of_line(),
        };
        self.replace(
            comment.len(),
            &"\n".repeat(comment.matches('\n').count()),
            "`/*` does not start a comment in Lua",
            "a long comment stands between `--[[` and `]]`",
        )
    }

    fn operator(&self) -> Option<Slip> {
        let mut operators = OPERATORS.iter();
        let (foreign, own, example) = operators.find(|(text, ..)| self.rest().starts_with(text))?;
        let message = format!("this is not Lua: there is no operator `{foreign}`");
        let help = format!("write `{own}`, as in `{example}`");
        Some(self.replace(foreign.len(), &format!(" {own} "), &message, &help))
    }

    fn assignment(&self) -> Option<Slip> {
        match self.text() {
            "=" if self.is_in_condition() => Some(self.replace(
                1,
                "==",
                "this is not Lua: `=` assigns, and a condition must compare",
                "write `==`, as in `if x == 3 then`",
            )),
            "=" if self.is_in_return() => Some(self.replace(
                1,
                "==",
                "this is not Lua: `return` takes a value, and `=` assigns",
                "to compare, write `==`. To give a setting, remove `return`",
            )),
            "==" if self.target().is_some_and(|target| target.starts_line()) => Some(self.replace(
                2,
                "=",
                "this is not Lua: `==` compares, and does not assign",
                "write one `=`, as in `width = 8`",
            )),
            "+" | "-" | "*" | "/" | "//" | "%" | "^" | ".." => self.compound_assignment(),
            _ => None,
        }
    }

    fn is_in_condition(&self) -> bool {
        for token in self.earlier() {
            match self.tokens.text(token) {
                "if" | "elseif" | "while" => return true,
                "until" => return self.is_on_this_line(token),
                "then" | "do" | "{" | "function" => return false,
                _ => {}
            }
        }
        false
    }

    fn is_in_return(&self) -> bool {
        for token in self
            .earlier()
            .take_while(|&token| self.is_on_this_line(token))
        {
            match self.tokens.text(token) {
                "return" => return true,
                "{" | "function" | "end" | "else" | "elseif" | "until" => return false,
                _ => {}
            }
        }
        false
    }

    /// Whether this comma stands after a whole statement, as it would between a table's fields.
    fn separates_statements(&self) -> bool {
        let tokens = self.tokens;
        if tokens.is_in_brackets(self.token) || !self.follows_value() {
            return false;
        }
        let next = self.token + 1;
        if ["", "local", "return", "if", "for", "end"].contains(&tokens.text(next)) {
            return true;
        }
        // The comma of `a, b = 1, 2` is in order.
        let may_follow_target = tokens.text_before(self.token) == "]"
            || self
                .target()
                .is_some_and(|target| !target.follows_operator());
        let mut names = (next..tokens.count()).step_by(2).take(MOST_TOKENS_BACK);
        let last_name = names.find(|&name| tokens.text(name + 1) != ".");
        let precedes_assignment = last_name.is_some_and(|name| tokens.text(name + 1) == "=");
        precedes_assignment && !may_follow_target
    }

    fn follows_operator(&self) -> bool {
        let before = self.tokens.text_before(self.token);
        ["=", "+", "-", "*", "/", "//", "%", "..", "and", "or", "not"].contains(&before)
    }

    /// The start of the `a.b.c` that stands before this token.
    fn target(&self) -> Option<Self> {
        let tokens = self.tokens;
        let mut names = self.earlier().step_by(2);
        let token = names.find(|&token| tokens.text_before(token) != ".")?;
        let is_name = tokens.is(token, TokenKind::Name) && self.is_on_this_line(token);
        is_name.then_some(Self { tokens, token })
    }

    fn compound_assignment(&self) -> Option<Slip> {
        let operator = self.text();
        let (foreign, operand) = if self.rest().starts_with("++") {
            ("++".into(), "1")
        } else if self.rest()[operator.len()..].starts_with('=') {
            (format!("{operator}="), "")
        } else {
            return None;
        };
        let message = format!("this is not Lua: there is no operator `{foreign}`");
        let help = format!("name the variable twice, as in `x = x {operator} 1`");
        let target = self.target().map_or("0", |target| {
            let bytes = self.tokens.span(target.token).start..self.tokens.span(self.token).start;
            &self.tokens.source()[bytes]
        });
        let mended = format!("= {target} {operator} {operand}");
        Some(self.replace(foreign.len(), &mended, &message, &help))
    }

    fn punctuation(&self) -> Option<Slip> {
        const CHOICE: &str = "this is not Lua: there is no operator `? :`";
        const CHOICE_HELP: &str = "write `condition and this or that`";
        let is_question = |token| self.tokens.text(token) == "?" && self.is_on_this_line(token);
        let is_method_call = self.tokens.is(self.token + 1, TokenKind::Name)
            && self.tokens.starts_arguments(self.token + 2);
        match self.text() {
            "?" => Some(self.replace(1, " and ", CHOICE, CHOICE_HELP)),
            ":" if is_method_call => None,
            ":" if self.earlier().any(is_question) => {
                Some(self.replace(1, " or ", CHOICE, CHOICE_HELP))
            }
            ":" => Some(self.replace(
                1,
                "=",
                "a setting is given with `=`, not `:`",
                "write it like `width = 8`",
            )),
            "," if self.separates_statements() => Some(self.replace(
                1,
                " ",
                "this is not Lua: no comma stands between statements",
                "remove the comma after the value",
            )),
            "[" if self.tokens.text_before(self.token) == "=" => Some(self.square_list()),
            _ => None,
        }
    }

    fn square_list(&self) -> Slip {
        let message = "this is not Lua: a list does not stand in square brackets";
        let mut slip = self.replace(1, "{", message, "write it in braces: { first, second }");
        let mut depth = 1;
        for token in self.token + 1..self.tokens.count() {
            let (brace, step) = match self.tokens.text(token) {
                "[" => ("{", 1),
                "]" => ("}", -1),
                _ => continue,
            };
            slip.edits.push(Edit::new(self.tokens.span(token), brace));
            depth += step;
            if depth == 0 {
                break;
            }
        }
        slip
    }

    fn keyword(&self) -> Option<Slip> {
        let foreign = self.text();
        let own = match foreign {
            "var" | "let" | "const" if self.tokens.text(self.token + 2) == "=" => "local",
            "elif" | "elsif" => "elseif",
            _ => return None,
        };
        let message = format!("this is not Lua: there is no keyword `{foreign}`");
        Some(self.replace(foreign.len(), own, &message, &format!("write `{own}`")))
    }
}
