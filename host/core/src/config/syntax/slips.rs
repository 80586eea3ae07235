//! Finds what Lua accepts, and reads otherwise than it was meant.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::chunk::Chunk;
use super::lexer::TokenKind;
use super::outline::{Access, Mismatch, Name, Target};
use crate::config::diagnostic::{Diagnostic, MOST_DIAGNOSTICS, Severity};
use crate::config::schema::Schema;

pub fn find(chunk: &Chunk, schema: &Schema) -> Vec<Diagnostic> {
    let mismatches = chunk.outline.mismatches.iter();
    let mismatches = mismatches.filter_map(|mismatch| check_mismatch(mismatch, chunk, schema));
    let mut found: Vec<Diagnostic> = mismatches.take(MOST_DIAGNOSTICS).collect();
    let locals = Locals::new(chunk, schema);
    let idle = locals.uses.keys().filter_map(|&local| locals.check(local));
    found.extend(idle.take(MOST_DIAGNOSTICS));
    found
}

/// Whether these tokens hold a number, a comma and a number with no space between, as in `2,5`.
pub fn has_decimal_comma(chunk: &Chunk, range: Range<usize>) -> bool {
    let tokens = &chunk.tokens;
    let mut depth = 0;
    for token in range {
        match tokens.text(token) {
            "(" | "{" | "[" => depth += 1,
            ")" | "}" | "]" => depth -= 1,
            "," if depth == 0 => {
                let joins_numbers = tokens.is(token - 1, TokenKind::Number)
                    && tokens.is(token + 1, TokenKind::Number);
                if joins_numbers && tokens.span(token - 1).end + 1 == tokens.span(token + 1).start {
                    return true;
                }
            }
            _ => {}
        }
    }
    false
}

fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// Lua may drop or pad values as it likes, unless that loses part of a setting or of a number.
fn check_mismatch(mismatch: &Mismatch, chunk: &Chunk, schema: &Schema) -> Option<Diagnostic> {
    let names = mismatch.targets.len();
    let start = mismatch.tokens.start;
    let mut parts = mismatch.targets.iter().flatten();
    let sets_setting =
        chunk.tokens.text(start) != "local" && parts.any(|part| schema.contains(part));
    let drops_values = mismatch.values > names;
    let splits_number = names == 1 && has_decimal_comma(chunk, mismatch.tokens.clone());
    let severity = if sets_setting || splits_number {
        Severity::Error
    } else if drops_values {
        Severity::MildWarning
    } else {
        return None;
    };
    let values = count(mismatch.values, "value");
    let message = format!("this gives {values} to {}", count(names, "name"));
    let help = if drops_values {
        "write decimals with a point, as in 2.5, and lists in braces, as in { \"Left\", \"A\" }"
    } else {
        "give each name its own value"
    };
    let diagnostic = Diagnostic::new(severity, message).help(help);
    Some(diagnostic.at(chunk.place_of(start)))
}

/// The locals outside any function, which may look as if they changed a setting.
struct Locals<'a> {
    chunk: &'a Chunk,
    schema: &'a Schema,
    /// By the token that declares the local.
    uses: BTreeMap<usize, Vec<&'a Name>>,
    /// The last name of each binding's path.
    bound_names: HashSet<&'a str>,
    /// The tokens that open a table with a setting's name among its keys.
    tables_of_settings: HashSet<usize>,
    /// Whether the file ends by returning one of these locals, with settings in it.
    returns_settings: bool,
}

impl<'a> Locals<'a> {
    fn new(chunk: &'a Chunk, schema: &'a Schema) -> Self {
        let mut uses: BTreeMap<usize, Vec<&Name>> = BTreeMap::new();
        for name in &chunk.outline.names {
            if name.access == Access::Declare && !name.in_function {
                uses.insert(name.token, Vec::new());
            } else if let Some(uses) = name.local.and_then(|local| uses.get_mut(&local)) {
                uses.push(name);
            }
        }
        let mut bound_names = HashSet::new();
        let mut tables_of_settings = HashSet::new();
        for binding in &chunk.outline.bindings {
            let Some(last) = binding.path.last() else {
                continue;
            };
            bound_names.insert(last.as_str());
            if let Target::FieldOf(table) = binding.target
                && schema.contains(last)
            {
                tables_of_settings.insert(table);
            }
        }
        let mut locals = Self {
            chunk,
            schema,
            uses,
            bound_names,
            tables_of_settings,
            returns_settings: false,
        };
        locals.returns_settings = locals.ends_with_local_of_settings();
        locals
    }

    fn check(&self, local: usize) -> Option<Diagnostic> {
        let name = self.chunk.tokens.text(local);
        let diagnostic = if self.schema.contains(name) && self.only_hides_setting(local) {
            let message = format!("`local {name}` does not change the setting");
            Diagnostic::new(Severity::Warning, message)
                .help("remove `local`, or choose another name")
        } else if self.holds_settings(local) && !self.is_used_elsewhere(local) {
            let message = format!("the settings in `{name}` are never used");
            let help = self.how_to_use(local)?;
            Diagnostic::new(Severity::Warning, message).help(help)
        } else {
            return None;
        };
        Some(diagnostic.at(self.chunk.place_of(local)))
    }

    /// `None` if the file returns another local of settings, since it then picks one of several.
    fn how_to_use(&self, local: usize) -> Option<String> {
        let tokens = &self.chunk.tokens;
        let outline = &self.chunk.outline;
        let name = tokens.text(local);
        let statement = &outline.statements[outline.statement_at(local)];
        // The end of the file cannot see a local of an inner block.
        if tokens.text(statement.start) != "local" {
            return Some("assign each setting by its own name, as in `width = 8`".into());
        }
        let last = outline.statements.last()?.start;
        if tokens.text(last) != "return" {
            return Some(format!("end the file with `return {name}`"));
        }
        let line = tokens.line(last);
        if ["", ";", "nil"].contains(&tokens.text(last + 1)) {
            return Some(format!("make the `return` of line {line} `return {name}`"));
        }
        if self.returns_settings {
            return None;
        }
        Some(format!(
            "move them into the table that line {line} returns, or remove `{name}`"
        ))
    }

    fn ends_with_local_of_settings(&self) -> bool {
        let outline = &self.chunk.outline;
        let Some(last) = outline.statements.last() else {
            return false;
        };
        let returned = outline.name_at(last.start + 1).and_then(|name| name.local);
        self.chunk.tokens.text(last.start) == "return"
            && returned.is_some_and(|local| self.holds_settings(local))
    }

    /// A local with a setting's name is in order if it is passed on, as in `{ width = width }`.
    fn only_hides_setting(&self, local: usize) -> bool {
        let tokens = &self.chunk.tokens;
        let statement = &self.chunk.outline.statements[self.chunk.outline.statement_at(local)];
        if tokens.text(statement.start) == "for" {
            return false;
        }
        let may_be_passed_on = tokens.text_before(local) == "function"
            || self.bound_names.contains(tokens.text(local));
        let is_read_whole =
            |name: &&Name| name.access == Access::Read && tokens.text(name.token + 1) != ".";
        !(may_be_passed_on && self.uses[&local].iter().any(is_read_whole))
    }

    fn holds_settings(&self, local: usize) -> bool {
        let tokens = &self.chunk.tokens;
        let is_given_settings = |token: usize| {
            tokens.text(token + 1) == "=" && self.tables_of_settings.contains(&(token + 2))
        };
        let fills = |name: &&Name| match name.access {
            Access::WriteField => {
                let field = tokens.text(name.token + 2).trim_matches(['"', '\'']);
                self.schema.contains(field)
            }
            _ => is_given_settings(name.token),
        };
        // A table that comes from elsewhere may be `_G`, or be returned under another name.
        let is_own_table = tokens.text_before(local) == "local"
            && (tokens.text(local + 1) != "=" || tokens.text(local + 2) == "{");
        is_own_table && (is_given_settings(local) || self.uses[&local].iter().any(fills))
    }

    /// Reading one of its fields to fill another, as in `t.height = t.width`, is no use.
    fn is_used_elsewhere(&self, local: usize) -> bool {
        let outline = &self.chunk.outline;
        let fills_it = |token: usize| {
            let statement = &outline.statements[outline.statement_at(token)];
            let mut first_names =
                (statement.start..statement.start + 2).filter_map(|at| outline.name_at(at));
            let starts_with_it = first_names.next().is_some_and(|first| {
                first.local == Some(local) && first.access == Access::WriteField
            });
            starts_with_it && self.chunk.tokens.text(token + 1) == "."
        };
        let mut uses = self.uses[&local].iter();
        uses.any(|name| name.access == Access::Read && !fills_it(name.token))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::syntax::Source;
    use crate::config::testing::declaration;

    fn slips(code: &str) -> Vec<Diagnostic> {
        let chunk = Chunk::new(Source::file("test", code), code.into());
        find(&chunk, &Schema::new(&declaration(99)))
    }

    #[test]
    fn a_table_of_settings_that_is_never_returned_gets_a_warning() {
        for code in [
            "local t = { width = 9 }",
            "local t = {} t.width = 9 t.wrap = true",
            "local t = {} t['width'] = 9 t.height = t.width",
            "local t t = { keys = { go = 'A' } }",
            "local t = {} function t.speed() return 1 end",
        ] {
            assert!(slips(code)[0].message.contains("never used"), "{code}");
        }
    }

    #[test]
    fn a_table_that_is_put_to_use_is_in_order() {
        for code in [
            "local t = {} t.width = 9 return t",
            "local room = { width = 9 } height = room.width",
            "local t = {} t.width = 9 for k, v in pairs(t) do _ENV[k] = v end",
            "local t = _G t.width = 9",
            "for _, width in ipairs{ 1 } do print(width) end",
        ] {
            assert_eq!(slips(code), [], "{code}");
        }
    }

    #[test]
    fn a_lost_value_is_an_error_only_for_a_setting_or_a_decimal_comma() {
        for (code, wanted) in [
            ("speed = 2, 5", Some(Severity::Error)),
            ("width, height = 8", Some(Severity::Error)),
            ("local base = 2,5", Some(Severity::Error)),
            ("local a, b = 1, 2, 3", Some(Severity::MildWarning)),
            ("local a, b a, b = nil", None),
        ] {
            let found = slips(code).first().map(|slip| slip.severity);
            assert_eq!(found, wanted, "{code}");
        }
    }
}
