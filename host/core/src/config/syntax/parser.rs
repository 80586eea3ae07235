//! Reads a chunk's outline from its tokens.
//!
//! The chunk must have compiled. That bounds how deep it nests, and so this parser's recursion.
//! The paths and the tokens of bindings decide a function's hash, so they must never change.

use super::lexer::{TokenKind, Tokens};
use super::outline::{Access, Binding, Mismatch, Name, Outline, Target};
use super::scopes::Scopes;

/// No name that the host knows has more parts, and longer paths would cost their square.
const PATH_PARTS: usize = 4;
const PART_CHARACTERS: usize = 64;
const BLOCK_ENDS: [&str; 5] = ["", "end", "else", "elseif", "until"];
const UNARY_OPERATORS: [&str; 4] = ["not", "-", "#", "~"];
const BINARY_OPERATORS: [&str; 21] = [
    "+", "-", "*", "/", "//", "%", "^", "..", "<", "<=", ">", ">=", "==", "~=", "and", "or", "&",
    "|", "~", "<<", ">>",
];

type Path = Vec<String>;

fn child(path: &[String], name: &str) -> Path {
    let first_kept = path.len().saturating_sub(PATH_PARTS - 1);
    let mut child = path[first_kept..].to_vec();
    let unquoted = name.trim_matches(['"', '\'']);
    child.push(unquoted.chars().take(PART_CHARACTERS).collect());
    child
}

/// A name or a parenthesis, with the fields and calls that follow it.
struct Suffixed {
    start: usize,
    path: Path,
    /// Its first name's place in `Outline::names`, and what assigning to it would do to that name.
    written: Option<(usize, Access)>,
}

struct Parser<'a> {
    tokens: &'a Tokens,
    at: usize,
    function_depth: usize,
    /// The token after the latest call or `...`, which can yield any number of values.
    after_many_values: usize,
    scopes: Scopes<'a>,
    /// The bindings whose statement has not ended yet.
    open_bindings: Vec<usize>,
    outline: Outline,
}

pub fn parse(tokens: &Tokens) -> Outline {
    let mut parser = Parser {
        tokens,
        at: 0,
        function_depth: 0,
        after_many_values: 0,
        scopes: Scopes::default(),
        open_bindings: Vec::new(),
        outline: Outline::default(),
    };
    while parser.at < tokens.count() {
        let start = parser.at;
        parser.statement();
        parser.outline.statements.push(start..parser.at);
    }
    parser.outline
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.text(self.at)
    }

    fn take(&mut self) -> &'a str {
        let text = self.peek();
        self.at += 1;
        text
    }

    fn accept(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        if found {
            self.at += 1;
        }
        found
    }

    fn in_function(&self) -> bool {
        self.function_depth > 0
    }

    /// Takes the name of a variable, and returns its token.
    fn name(&mut self, access: Access) -> usize {
        let token = self.at;
        let text = self.take();
        let local = match access {
            Access::Declare => Some(token),
            _ => self.scopes.find(text),
        };
        self.outline.names.push(Name {
            token,
            local,
            access,
            in_function: self.in_function(),
        });
        token
    }

    /// Takes the names of new locals, which are not visible yet.
    fn new_locals(&mut self) -> Vec<usize> {
        let mut locals = Vec::new();
        while self.tokens.is(self.at, TokenKind::Name) {
            locals.push(self.name(Access::Declare));
            if self.accept("<") {
                self.take();
                self.accept(">");
            }
            if !self.accept(",") {
                break;
            }
        }
        locals
    }

    fn declare(&mut self, locals: &[usize]) {
        for &token in locals {
            self.scopes.declare(self.tokens.text(token), token);
        }
    }

    fn bind(&mut self, path: Path, target: Target, start: usize) {
        self.open_bindings.push(self.outline.bindings.len());
        self.outline.bindings.push(Binding {
            path,
            target,
            tokens: start..self.at.min(self.tokens.count()),
            statement_lines: 0..=0,
            in_function: self.in_function(),
        });
    }

    /// Also takes the word that ends the statements, and returns it.
    fn statements(&mut self) -> &'a str {
        while !BLOCK_ENDS.contains(&self.peek()) {
            self.statement();
        }
        self.take()
    }

    fn block(&mut self, locals: &[usize]) -> &'a str {
        let scope = self.scopes.open();
        self.declare(locals);
        let last_word = self.statements();
        self.scopes.close(scope);
        last_word
    }

    fn statement(&mut self) {
        let start = self.at;
        let already_open = self.open_bindings.len();
        if ["goto", "::", "return"].contains(&self.peek()) && !self.in_function() {
            self.outline.jumps.push(start);
        }
        match self.take() {
            ";" | "break" => {}
            "goto" => self.at += 1,
            "::" => self.at += 2,
            "do" => {
                self.block(&[]);
            }
            "while" => self.loop_statement(&[]),
            "for" => {
                let locals = self.new_locals();
                // This is `=` or `in`.
                self.take();
                self.loop_statement(&locals);
            }
            "repeat" => self.repeat_statement(),
            "if" => self.if_statement(),
            "return" => self.return_statement(start),
            "function" => self.function_statement(start),
            "local" => self.local_statement(start),
            _ => {
                self.at = start;
                self.assignment_or_call();
            }
        }
        let lines = self.tokens.line(start)..=self.tokens.line(self.at - 1);
        for binding in self.open_bindings.split_off(already_open) {
            self.outline.bindings[binding].statement_lines = lines.clone();
        }
    }

    fn loop_statement(&mut self, locals: &[usize]) {
        self.values(&[]);
        self.accept("do");
        self.block(locals);
    }

    /// The condition sees the body's locals.
    fn repeat_statement(&mut self) {
        let scope = self.scopes.open();
        self.statements();
        self.expression(&[]);
        self.scopes.close(scope);
    }

    fn if_statement(&mut self) {
        let mut word = "elseif";
        while word == "elseif" {
            self.expression(&[]);
            self.accept("then");
            word = self.block(&[]);
        }
        if word == "else" {
            self.block(&[]);
        }
    }

    fn return_statement(&mut self, start: usize) {
        let has_values = self.peek() != ";" && !BLOCK_ENDS.contains(&self.peek());
        if has_values && self.values(&[]) > 1 {
            self.outline.long_returns.push(start..self.at);
        }
        self.accept(";");
    }

    fn function_statement(&mut self, start: usize) {
        let access = match self.tokens.text(self.at + 1) {
            "(" => Access::Write,
            _ => Access::WriteField,
        };
        let name = self.name(access);
        while self.accept(".") || self.accept(":") {
            self.take();
        }
        self.function_body();
        let path = child(&[], self.tokens.text(name));
        self.bind(path, Target::Assigned(name), start);
    }

    fn function_body(&mut self) {
        self.function_depth += 1;
        self.accept("(");
        let parameters = self.new_locals();
        self.accept("...");
        self.accept(")");
        self.block(&parameters);
        self.function_depth -= 1;
    }

    fn local_statement(&mut self, start: usize) {
        if self.accept("function") {
            let name = self.name(Access::Declare);
            self.declare(&[name]);
            self.function_body();
            return;
        }
        let locals = self.new_locals();
        if self.accept("=") {
            let path_of = |&token: &usize| child(&[], self.tokens.text(token));
            let paths = locals.iter().map(path_of).collect();
            self.assigned_values(paths, start);
        }
        self.declare(&locals);
    }

    fn assignment_or_call(&mut self) {
        let start = self.at;
        let mut targets = vec![self.suffixed()];
        while self.accept(",") {
            targets.push(self.suffixed());
        }
        if !self.accept("=") {
            return;
        }
        let paths = targets.iter().map(|target| target.path.clone()).collect();
        self.assigned_values(paths, start);
        for target in targets {
            if let Some((name, access)) = target.written {
                self.outline.names[name].access = access;
            }
            self.bind(target.path, Target::Assigned(target.start), start);
        }
    }

    fn assigned_values(&mut self, targets: Vec<Path>, start: usize) {
        let values = self.values(&targets);
        let may_be_fewer = self.after_many_values == self.at || self.tokens.text(start) == "local";
        if values > targets.len() || (values < targets.len() && !may_be_fewer) {
            self.outline.mismatches.push(Mismatch {
                tokens: start..self.at,
                targets,
                values,
            });
        }
    }

    /// Takes a list of expressions, and counts them.
    fn values(&mut self, targets: &[Path]) -> usize {
        let mut count = 0;
        while count == 0 || self.accept(",") {
            self.expression(targets.get(count).map_or(&[], Vec::as_slice));
            count += 1;
        }
        count
    }

    /// `path` is where the value goes, if that is known.
    fn expression(&mut self, path: &[String]) {
        self.operand(path);
        while BINARY_OPERATORS.contains(&self.peek()) {
            self.take();
            self.operand(path);
        }
    }

    fn operand(&mut self, path: &[String]) {
        while UNARY_OPERATORS.contains(&self.peek()) {
            self.take();
        }
        if self.peek() == "{" {
            self.table(path);
        } else if self.accept("function") {
            self.function_body();
        } else if self.accept("...") {
            self.after_many_values = self.at;
        } else if self.peek() == "(" || self.tokens.is(self.at, TokenKind::Name) {
            self.suffixed();
        } else {
            self.take();
        }
    }

    /// Takes what follows `[`. The key joins the path only if it is written out as text.
    fn index(&mut self, path: &[String]) -> Path {
        let indexed = if self.tokens.is(self.at, TokenKind::Text) {
            child(path, self.peek())
        } else {
            path.to_vec()
        };
        self.expression(&[]);
        self.accept("]");
        indexed
    }

    fn suffixed(&mut self) -> Suffixed {
        let start = self.at;
        let mut path = Path::new();
        let mut name = None;
        if self.accept("(") {
            self.expression(&[]);
            self.accept(")");
        } else {
            path = child(&[], self.peek());
            name = Some(self.outline.names.len());
            self.name(Access::Read);
        }
        let mut access = Access::Write;
        loop {
            if self.accept(".") || self.accept(":") {
                path = child(&path, self.take());
            } else if self.accept("[") {
                path = self.index(&path);
            } else if self.tokens.starts_arguments(self.at) {
                self.call(start);
                // What follows belongs to the result, not to the variable.
                name = None;
            } else {
                break;
            }
            access = Access::WriteField;
        }
        Suffixed {
            start,
            path,
            written: name.map(|name| (name, access)),
        }
    }

    fn call(&mut self, start: usize) {
        if !self.in_function() {
            self.outline.callees.push(start..self.at);
        }
        if self.peek() == "{" {
            self.table(&[]);
        } else if self.take() == "(" && !self.accept(")") {
            self.values(&[]);
            self.accept(")");
        }
        self.after_many_values = self.at;
    }

    fn table(&mut self, path: &[String]) {
        let table = self.at;
        self.take();
        while self.at < self.tokens.count() && !self.accept("}") {
            let start = self.at;
            let is_named =
                self.tokens.is(start, TokenKind::Name) && self.tokens.text(start + 1) == "=";
            let field = if is_named {
                Some(child(path, self.take()))
            } else if self.accept("[") {
                Some(self.index(path))
            } else {
                None
            };
            self.accept("=");
            self.expression(field.as_deref().unwrap_or_default());
            if let Some(field) = field {
                self.bind(field, Target::FieldOf(table), start);
            }
            if [",", ";"].contains(&self.peek()) {
                self.take();
            }
        }
    }
}
