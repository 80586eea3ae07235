//! Finds the parts of a chunk that do nothing but assign settings or keys.

use std::collections::HashSet;
use std::ops::Range;

use crate::config::schema::Schema;
use crate::config::syntax::{Access, Binding, Chunk, Target};

/// An assignment to settings, or a setting's field in the table that the chunk returns.
pub struct SettingAssignment {
    pub tokens: Range<usize>,
    /// The settings, or `keys` or `host`.
    pub names: Vec<String>,
}

struct Finder<'a> {
    chunk: &'a Chunk,
    schema: &'a Schema,
    returned_local: Option<usize>,
    /// The tokens that open a table of settings.
    returned_tables: HashSet<usize>,
}

/// The declaration of a local that is only filled and then returned. Its fields are settings.
pub fn returned_local(chunk: &Chunk) -> Option<usize> {
    let tokens = &chunk.tokens;
    let last = chunk.outline.statements.last()?;
    let returned = last.start + 1;
    if tokens.text(last.start) != "return" || !["", ";"].contains(&tokens.text(returned + 1)) {
        return None;
    }
    let local = chunk.outline.name_at(returned)?.local?;
    let is_new_table = tokens.text_before(local) == "local"
        && tokens.text(local + 1) == "="
        && tokens.text(local + 2) == "{";
    let mut names = chunk.outline.names.iter();
    let has_other_use = names.any(|name| {
        name.local == Some(local)
            && name.token != returned
            && matches!(name.access, Access::Read | Access::Write)
    });
    (is_new_table && !has_other_use).then_some(local)
}

/// None of them lies within another.
pub fn find(
    chunk: &Chunk,
    schema: &Schema,
    returned_local: Option<usize>,
) -> Vec<SettingAssignment> {
    let mut returned_tables = HashSet::new();
    for &jump in &chunk.outline.jumps {
        if chunk.tokens.text(jump) == "return" {
            returned_tables.insert(jump + 1);
        }
    }
    if let Some(local) = returned_local {
        returned_tables.insert(local + 2);
    }
    let finder = Finder {
        chunk,
        schema,
        returned_local,
        returned_tables,
    };
    let mut found = Vec::new();
    let bindings = &chunk.outline.bindings;
    for targets in bindings.chunk_by(|one, other| one.tokens == other.tokens) {
        let names = targets.iter().map(|target| finder.setting_of(target));
        if let Some(names) = names.collect() {
            let tokens = targets[0].tokens.clone();
            found.push(SettingAssignment { tokens, names });
        }
    }
    found
}

impl Finder<'_> {
    fn setting_of(&self, binding: &Binding) -> Option<String> {
        if binding.in_function {
            return None;
        }
        let name = match binding.target {
            Target::Assigned(start) => self.assigned_name(start)?,
            Target::FieldOf(table) => self.field_name(table, binding)?,
        };
        self.schema.contains(name).then(|| name.into())
    }

    fn assigned_name(&self, start: usize) -> Option<&str> {
        let tokens = &self.chunk.tokens;
        let variable = self.chunk.outline.name_at(start)?;
        if variable.access == Access::Read {
            return None;
        }
        if variable.local.is_none() {
            return Some(tokens.text(start));
        }
        if variable.local != self.returned_local || tokens.text(start + 1) != "." {
            return None;
        }
        // Writing into a list could also change a variable that holds the same list.
        let field = tokens.text(start + 2);
        let is_whole = ["=", ",", "("].contains(&tokens.text(start + 3));
        (is_whole || self.schema.is_group(field)).then_some(field)
    }

    fn field_name<'b>(&self, table: usize, binding: &'b Binding) -> Option<&'b str> {
        let tokens = &self.chunk.tokens;
        let start = binding.tokens.start;
        let has_plain_key = tokens.text(start) != "[" || tokens.text(start + 2) == "]";
        if !self.returned_tables.contains(&table) || !has_plain_key {
            return None;
        }
        // The path of a local's field starts with that local.
        let depth = usize::from(tokens.text_before(table) == "=");
        binding.path.get(depth).map(String::as_str)
    }
}
