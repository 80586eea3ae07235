//! The rules that flags and changes give, as a Lua file.

use super::ConfigStack;
use crate::config::source::Assignment;
use crate::text::one_line;

const DESCRIPTION_CHARACTERS: usize = 100;

impl ConfigStack {
    /// `None` if no flag or change gives a rule.
    pub fn changed_rules_as_mod(&self) -> Option<String> {
        let schema = &self.build.schema;
        let changes = &self.current.changes;
        let is_rule = |path: &str| schema.setting(path).is_some() && !self.is_preference(path);
        let mut statements = Vec::new();
        for flag in &self.flags {
            let whole = flag.of_whole_setting(schema);
            let is_replaced = changes.iter().any(|change| change.path == whole.name);
            if is_rule(&whole.name) && !is_replaced {
                statements.push(self.statement_for(&whole));
            }
        }
        statements.dedup();
        for change in changes {
            if is_rule(&change.path) && !change.is_no_op() {
                statements.push(change.statement());
            }
        }
        if statements.is_empty() {
            return None;
        }
        let description = one_line(&statements.join(", "), DESCRIPTION_CHARACTERS);
        Some(format!("-- {description}\n{}\n", statements.join("\n")))
    }

    /// With the value that the flag came to, since `width=width+2` means another with each config.
    fn statement_for(&self, flag: &Assignment) -> String {
        match self.config().given(&flag.name) {
            Some(value) if !value.is_function() => format!("{} = {value}", flag.name),
            _ => flag.statement(&self.build.schema),
        }
    }
}
