//! The shape of a chunk: what it assigns where, and which variable each name means. Lua itself tells
//! neither the line of a table's field, nor that it dropped the 5 of `speed = 2,5`.
//!
//! Tokens are known by their index.

use std::ops::{Range, RangeInclusive};

#[derive(Default)]
pub struct Outline {
    pub bindings: Vec<Binding>,
    /// The statements that lie in no other.
    pub statements: Vec<Range<usize>>,
    /// Every name of a variable, in the order of the text.
    pub names: Vec<Name>,
    /// For each call outside any function, the tokens that stand for what is called.
    pub callees: Vec<Range<usize>>,
    /// Each `goto`, label and `return` outside any function.
    pub jumps: Vec<usize>,
    pub mismatches: Vec<Mismatch>,
    /// The `return` statements that list several values.
    pub long_returns: Vec<Range<usize>>,
}

/// The target of an assignment, a function statement, or a field with a key in a table.
pub struct Binding {
    /// The names that lead to it, as far as the text shows them.
    pub path: Vec<String>,
    pub target: Target,
    /// The whole assignment or field.
    pub tokens: Range<usize>,
    /// The lines of the innermost statement around it.
    pub statement_lines: RangeInclusive<usize>,
    pub in_function: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// The target starts at this token.
    Assigned(usize),
    /// A field of the table that opens at this token.
    FieldOf(usize),
}

pub struct Name {
    pub token: usize,
    /// The token that declares the local. A global has none.
    pub local: Option<usize>,
    pub access: Access,
    pub in_function: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Declare,
    Read,
    Write,
    /// The `a` of `a.b[c] = d`.
    WriteField,
}

/// An assignment that drops a value or leaves a target without one.
pub struct Mismatch {
    pub tokens: Range<usize>,
    pub targets: Vec<Vec<String>>,
    pub values: usize,
}

impl Outline {
    /// The variable that a token names, if it names one.
    pub fn name_at(&self, token: usize) -> Option<&Name> {
        let found = self.names.binary_search_by_key(&token, |name| name.token);
        found.ok().map(|index| &self.names[index])
    }

    /// The index of the top-level statement that a token belongs to.
    pub fn statement_at(&self, token: usize) -> usize {
        self.statements
            .partition_point(|statement| statement.end <= token)
    }
}

#[cfg(test)]
mod tests {
    use super::super::lexer::Tokens;
    use super::super::parser::parse;
    use super::*;

    fn outline(source: &str) -> (Tokens, Outline) {
        let tokens = Tokens::new(source.into());
        let outline = parse(&tokens);
        (tokens, outline)
    }

    #[test]
    fn a_binding_has_the_names_that_lead_to_it_and_its_own_line() {
        let (tokens, outline) = outline("keys = {\n p2 = {\n ['left'] = 'J' } }\nfunction f() end");
        let spell = |binding: &Binding| {
            let line = tokens.line(binding.tokens.start);
            format!("{}:{line}", binding.path.join("."))
        };
        let found: Vec<String> = outline.bindings.iter().map(spell).collect();
        assert_eq!(found, ["keys.p2.left:3", "keys.p2:2", "keys:1", "f:4"]);
    }

    #[test]
    fn a_loop_or_a_branch_is_one_statement() {
        let source = "while a do b() end for i = 1, 2 do end if a then else end repeat until a";
        let (tokens, outline) = outline(source);
        let first_word = |statement: &Range<usize>| tokens.text(statement.start);
        let words: Vec<&str> = outline.statements.iter().map(first_word).collect();
        assert_eq!(words, ["while", "for", "if", "repeat"]);
    }

    #[test]
    fn a_name_means_the_innermost_local_that_is_in_scope() {
        // For each `x` that is read: the line of its declaration.
        for (source, wanted) in [
            ("local x = x", vec![None]),
            ("local function x() return x end", vec![Some(1)]),
            (
                "local x\nf(function(x) return x end, x)",
                vec![Some(2), Some(1)],
            ),
            ("for x = x, 2 do f(x) end f(x)", vec![None, Some(1), None]),
            ("repeat local x until x f(x)", vec![Some(1), None]),
            ("if a then local x else f(x) end", vec![None]),
            ("f(t.x, t:x(), { x = 1 }) goto x ::x::", vec![]),
        ] {
            let (tokens, outline) = outline(source);
            let is_read =
                |name: &&Name| name.access == Access::Read && tokens.text(name.token) == "x";
            let reads = outline.names.iter().filter(is_read);
            let lines = reads.map(|name| name.local.map(|token| tokens.line(token)));
            assert_eq!(lines.collect::<Vec<_>>(), wanted, "{source}");
        }
    }

    #[test]
    fn writing_a_field_is_told_from_writing_and_from_reading() {
        let (_, outline) = outline("a, b[c] = d function e.f() end g().h = 1");
        let found: Vec<Access> = outline.names.iter().map(|name| name.access).collect();
        use Access::{Read, Write, WriteField};
        assert_eq!(found, [Write, WriteField, Read, Read, WriteField, Read]);
    }

    #[test]
    fn a_call_or_dots_can_fill_any_number_of_targets() {
        for source in ["a, b = f()", "a, b = ...", "local a, b = 1", "a, b = f'x'"] {
            assert!(outline(source).1.mismatches.is_empty(), "{source}");
        }
        for source in ["a, b = 1", "a = 1, f()", "local a = 2,5"] {
            assert_eq!(outline(source).1.mismatches.len(), 1, "{source}");
        }
    }
}
