//! Changes made in the menu or by a script.

use super::ConfigStack;
use crate::config::change::{self, CHANGE_SOURCE, Change, Edit, NewValue};
use crate::config::diagnostic::{Diagnostic, InvalidConfig};
use crate::config::layer::{EntryId, Layer, LayerId};
use crate::config::lua::Step;
use crate::config::resolve::lua_failed;
use crate::config::schema;
use crate::config::source::Assignment;
use crate::config::syntax::Source;
use crate::declaration::Value;
use crate::text::Message;

pub(super) const MENU: &str = "the menu";

impl ConfigStack {
    /// Changes settings or bindings until a file changes them, as the menu does. Nothing changes if
    /// any of them is an error.
    pub fn change(&mut self, edits: &[Edit]) -> Result<(), InvalidConfig> {
        self.collect_rule_messages();
        let mut changes = Vec::new();
        for Edit { path, value } in edits {
            let change = self.new_change(path, NewValue::plain(value.clone()));
            if let Err(why) = change.check(&self.build.schema) {
                return Err(InvalidConfig(vec![Diagnostic::error(why)]));
            }
            changes.push(change);
        }
        let notice = self.apply(changes, MENU)?;
        for edit in edits {
            self.remember(edit);
        }
        // The menu shows the new values itself.
        self.messages.extend(notice.map(Message::Log));
        Ok(())
    }

    /// Changes one setting from a Lua expression. It is kept as its result, so that `speed=speed+1` is not
    /// added again when the files next run.
    pub fn set(&mut self, assignment: Assignment) -> Result<(), InvalidConfig> {
        self.collect_rule_messages();
        let assignment = assignment.of_whole_setting(&self.build.schema);
        let statement = assignment.statement(&self.build.schema);
        let step = Step {
            id: LayerId::Change(assignment.path()),
            source: Source::assignment(&assignment.origin, statement),
            file: None,
        };
        let layer = self
            .current
            .live
            .evaluation
            .try_out(&step)
            .map_err(lua_failed)?;
        let mut diagnostics = layer.diagnostics.clone();
        let values = layer.entries.values().map(|entry| &entry.value);
        diagnostics.extend(values.filter_map(|value| value.clone().err()));
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(InvalidConfig(diagnostics));
        }
        let notice = self.apply(self.changes_in(&layer, &assignment), &assignment.origin)?;
        self.messages.extend(notice.map(Message::Notice));
        for warning in diagnostics {
            if !self.diagnostics.contains(&warning) {
                self.messages.push(Message::Log(warning.to_string()));
            }
        }
        Ok(())
    }

    /// What an assignment comes to. A table for `keys` or `host` is one change for each field.
    fn changes_in(&self, layer: &Layer, assignment: &Assignment) -> Vec<Change> {
        let schema = &self.build.schema;
        let target = assignment.path();
        let as_lua = || NewValue::Lua(assignment.expression(schema));
        // A name that the game lacks is a global, which matters only if the config reads it.
        if !schema.contains(&target) && self.current.live.evaluation.reads(&target) {
            return vec![self.new_change(&target, as_lua())];
        }
        let mut changes = Vec::new();
        for (path, entry) in &layer.entries {
            let to = match &entry.value {
                Ok(Some(Value::Function(_))) => as_lua(),
                value => NewValue::plain(value.clone().unwrap_or_default()),
            };
            if schema::is_within(path, &target) {
                changes.push(self.new_change(path, to));
            }
        }
        changes
    }

    pub(super) fn new_change(&self, path: &str, to: NewValue) -> Change {
        let baseline = &self.current.live.start.baseline;
        Change {
            path: path.into(),
            to,
            files: baseline.value(path, &self.build.all_games).cloned(),
        }
    }

    /// Says what differs now, if anything does. What was wrong before is not held against the new
    /// changes.
    pub(super) fn apply(
        &mut self,
        new_changes: Vec<Change>,
        origin: &str,
    ) -> Result<Option<String>, InvalidConfig> {
        let current = &self.current;
        let mut changes = current.changes.clone();
        for change in new_changes {
            change::add(&mut changes, change);
        }
        let was_passed_over = |id: &EntryId| {
            !matches!(id.layer, LayerId::Change(_)) && current.passed_over.contains_key(id)
        };
        let resolver = self.build.resolver();
        let next = resolver.resolve(&current.live, changes, &was_passed_over)?;
        let is_new = |error: &&Diagnostic| !current.diagnostics.contains(error);
        let mut errors: Vec<Diagnostic> = next.errors().filter(is_new).cloned().collect();
        if errors.is_empty() {
            return Ok(self.adopt(next));
        }
        for place in errors.iter_mut().filter_map(|error| error.place.as_mut()) {
            if place.source == CHANGE_SOURCE {
                place.source = origin.into();
            }
        }
        Err(InvalidConfig(errors))
    }
}
