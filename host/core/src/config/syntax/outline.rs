//! Where a chunk of Lua assigns what. Lua itself tells neither the line of a table's field, nor
//! that it dropped the 5 of `speed = 2,5`.
//!
//! The chunk must have compiled. That bounds how deep it nests, and so this parser's recursion.

use std::ops::{Range, RangeInclusive};

use super::lexer::{Kind, Token};

/// An assignment or a named field, with the names that lead to it.
pub struct Binding {
    pub path: Vec<String>,
    pub line: usize,
    /// The lines of the whole statement.
    pub statement: RangeInclusive<usize>,
    pub tokens: Range<usize>,
    pub in_function: bool,
}

/// An assignment whose two sides differ in length.
pub struct Mismatch {
    pub line: usize,
    pub names: usize,
    pub values: usize,
}

#[derive(Default)]
pub struct Outline {
    pub bindings: Vec<Binding>,
    pub mismatches: Vec<Mismatch>,
    /// The tokens that name locals outside any function.
    pub locals: Vec<usize>,
}

type Path = Vec<String>;

/// No name that the host knows has more parts, and longer paths would cost their square.
const PATH_PARTS: usize = 4;

fn child(path: &[String], name: &str) -> Path {
    let name = name.trim_matches(['"', '\'']).chars().take(64).collect();
    path[path.len().saturating_sub(PATH_PARTS - 1)..]
        .iter()
        .cloned()
        .chain([name])
        .collect()
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    at: usize,
    functions: usize,
    /// The token after the latest call.
    after_call: usize,
    outline: Outline,
}

pub fn outline(tokens: &[Token]) -> Outline {
    let mut parser = Parser {
        tokens,
        at: 0,
        functions: 0,
        after_call: 0,
        outline: Outline::default(),
    };
    parser.block();
    parser.outline
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &'a str {
        self.tokens
            .get(self.at + ahead)
            .map_or("", |token| token.text)
    }

    fn is(&self, kind: Kind) -> bool {
        self.tokens
            .get(self.at)
            .is_some_and(|token| token.kind == kind)
    }

    fn take(&mut self) -> &'a str {
        let text = self.peek(0);
        self.at += 1;
        text
    }

    fn accept(&mut self, text: &str) -> bool {
        let found = self.peek(0) == text;
        self.at += usize::from(found);
        found
    }

    fn skip_past(&mut self, texts: &[&str]) {
        while self.at < self.tokens.len() && !texts.contains(&self.take()) {}
    }

    fn line(&self, token: usize) -> usize {
        self.tokens
            .get(token)
            .or(self.tokens.last())
            .map_or(1, |token| token.line)
    }

    fn bind(&mut self, path: Path, start: usize) {
        let (line, tokens) = (self.line(start), start..self.at.min(self.tokens.len()));
        self.outline.bindings.push(Binding {
            path,
            line,
            statement: 0..=0,
            tokens,
            in_function: self.functions > 0,
        });
    }

    /// Also takes the word that ends the block, and returns it.
    fn block(&mut self) -> &'a str {
        while !["", "end", "else", "elseif", "until"].contains(&self.peek(0)) {
            let (start, bound) = (self.at, self.outline.bindings.len());
            self.statement();
            let lines = self.line(start)..=self.line(self.at - 1);
            let new = self.outline.bindings[bound..]
                .iter_mut()
                .filter(|binding| *binding.statement.end() == 0);
            new.for_each(|binding| binding.statement = lines.clone());
        }
        self.take()
    }

    fn statement(&mut self) {
        let start = self.at;
        match self.take() {
            ";" | "break" => {}
            "goto" => self.at += 1,
            "::" => self.at += 2,
            "do" => _ = self.block(),
            "while" => self.expression(&[]),
            "for" => {
                self.skip_past(&["=", "in"]);
                self.values(&[]);
            }
            "repeat" => {
                self.block();
                self.expression(&[]);
            }
            "if" => self.branches(),
            "return" if ["", ";", "end", "else", "elseif", "until"].contains(&self.peek(0)) => {}
            "return" => _ = self.values(&[]),
            "function" => {
                let name = self.peek(0);
                self.function();
                self.bind(child(&[], name), start);
            }
            "local" => self.local(start),
            _ => {
                self.at = start;
                self.assignment_or_call(start);
            }
        }
    }

    fn branches(&mut self) {
        let mut word = "elseif";
        while word == "elseif" {
            self.expression(&[]);
            self.accept("then");
            word = self.block();
        }
        if word == "else" {
            self.block();
        }
    }

    fn local(&mut self, start: usize) {
        let (is_function, mut names) = (self.accept("function"), Vec::new());
        while names.is_empty() || self.accept(",") {
            self.outline
                .locals
                .extend((self.functions == 0).then_some(self.at));
            names.push(child(&[], self.take()));
            if self.accept("<") {
                self.at += 2;
            }
        }
        if is_function {
            self.function();
        } else if self.accept("=") {
            self.assigned_values(&names, start);
        }
    }

    fn assignment_or_call(&mut self, start: usize) {
        let mut targets = vec![self.suffixed()];
        while self.accept(",") {
            targets.push(self.suffixed());
        }
        if self.accept("=") {
            self.assigned_values(&targets, start);
            targets.into_iter().for_each(|path| self.bind(path, start));
        }
    }

    fn assigned_values(&mut self, targets: &[Path], start: usize) {
        let (names, values) = (targets.len(), self.values(targets));
        // A call can yield any number of values, and a local may start without one.
        let open_ended = self.after_call == self.at
            || self
                .tokens
                .get(start)
                .is_some_and(|first| first.text == "local");
        if values > names || values < names && !open_ended {
            self.outline.mismatches.push(Mismatch {
                line: self.line(start),
                names,
                values,
            });
        }
    }

    fn values(&mut self, targets: &[Path]) -> usize {
        let mut count = 0;
        while count == 0 || self.accept(",") {
            self.expression(targets.get(count).map_or(&[], Vec::as_slice));
            count += 1;
        }
        count
    }

    fn function(&mut self) {
        self.skip_past(&[")"]);
        self.functions += 1;
        self.block();
        self.functions -= 1;
    }

    fn expression(&mut self, path: &[String]) {
        loop {
            while ["not", "-", "#", "~"].contains(&self.peek(0)) {
                self.at += 1;
            }
            match self.peek(0) {
                "{" => self.table(path),
                "function" => self.function(),
                first if first == "(" || self.is(Kind::Name) => _ = self.suffixed(),
                _ => self.at += 1,
            }
            if !"+ - * / // % ^ .. < <= > >= == ~= and or & | ~ << >>"
                .split(' ')
                .any(|operator| self.accept(operator))
            {
                return;
            }
        }
    }

    /// After `[`: the key, which is only of use if it is written out as text.
    fn index(&mut self, path: &[String]) -> Path {
        let key = if self.is(Kind::Text) {
            child(path, self.peek(0))
        } else {
            path.to_vec()
        };
        self.expression(&[]);
        self.accept("]");
        key
    }

    fn suffixed(&mut self) -> Path {
        let mut path = if self.peek(0) == "(" {
            Path::new()
        } else {
            child(&[], self.take())
        };
        loop {
            if self.accept(".") || self.accept(":") {
                path = child(&path, self.take());
            } else if self.accept("[") {
                path = self.index(&path);
            } else if self.accept("(") {
                if !self.accept(")") {
                    self.values(&[]);
                    self.accept(")");
                }
                self.after_call = self.at;
            } else if self.peek(0) == "{" {
                self.table(&[]);
                self.after_call = self.at;
            } else if self.is(Kind::Text) {
                self.at += 1;
                self.after_call = self.at;
            } else {
                return path;
            }
        }
    }

    fn table(&mut self, path: &[String]) {
        self.at += 1;
        while self.at < self.tokens.len() && !self.accept("}") {
            let start = self.at;
            let field = match (self.is(Kind::Name) && self.peek(1) == "=", self.accept("[")) {
                (true, _) => Some(child(path, self.take())),
                (_, true) => Some(self.index(path)),
                _ => None,
            };
            self.accept("=");
            self.expression(field.as_deref().unwrap_or(&[]));
            field.into_iter().for_each(|field| self.bind(field, start));
            _ = self.accept(",") || self.accept(";");
        }
    }
}
