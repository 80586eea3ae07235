//! Tells the player what a save or a change has done.

use std::collections::{BTreeMap, BTreeSet};

use super::in_force::Config;
use super::layer::mean_the_same;
use super::resolve::Hidden;
use super::schema;
use crate::declaration::{Declaration, Overrides, Setting, Value};
use crate::input::Binding;
use crate::text::one_line;

const VALUE_CHARACTERS: usize = 24;
const NAME_CHARACTERS: usize = 60;
/// A setting in which more fields differ has simply changed.
const MOST_PARTS: usize = 3;

/// The settings that differ, each as `speed 2 → 6`.
pub fn changes<'a>(
    settings: impl IntoIterator<Item = &'a Setting>,
    old: &Overrides,
    new: &Overrides,
) -> Vec<String> {
    let mut changes = Vec::new();
    for Setting { name, default, .. } in settings {
        let before = old.get(name).or(default.as_ref());
        let after = new.get(name).or(default.as_ref());
        let mut parts = Vec::new();
        find_changed_parts(name, before, after, &mut parts);
        if parts.len() > MOST_PARTS {
            changes.push(format!("{name} changed"));
        } else {
            changes.extend(parts);
        }
    }
    changes
}

/// Goes into records, so that a change reads `foes[2].speed 1 → 3`.
fn find_changed_parts(
    name: &str,
    before: Option<&Value>,
    after: Option<&Value>,
    parts: &mut Vec<String>,
) {
    if parts.len() > MOST_PARTS || mean_the_same(before, after) {
        return;
    }
    match (before, after) {
        (Some(Value::Record(before)), Some(Value::Record(after))) => {
            let fields: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
            for field in fields {
                let name = format!("{name}.{}", one_line(field, NAME_CHARACTERS));
                find_changed_parts(&name, before.get(field), after.get(field), parts);
            }
        }
        (Some(Value::List(before)), Some(Value::List(after)))
            if before.len() == after.len() && matches!(before.first(), Some(Value::Record(_))) =>
        {
            for (index, (before, after)) in before.iter().zip(after).enumerate() {
                let name = format!("{name}[{}]", index + 1);
                find_changed_parts(&name, Some(before), Some(after), parts);
            }
        }
        _ => parts.push(spell_change(name, before, after)),
    }
}

fn spell_change(name: &str, before: Option<&Value>, after: Option<&Value>) -> String {
    let before = spell_value(before);
    let after = spell_value(after);
    if before == after || before.is_empty() || after.is_empty() {
        format!("{name} changed")
    } else {
        format!("{name} {before} → {after}")
    }
}

fn spell_value(value: Option<&Value>) -> String {
    match value {
        Some(value) => one_line(value.to_string().trim_matches('"'), VALUE_CHARACTERS),
        None => "default".into(),
    }
}

fn spell_keys(binding: &Binding) -> String {
    if binding.keys.is_empty() {
        "none".into()
    } else {
        binding.spell_keys()
    }
}

/// The settings and the keys that differ between two configs of one build.
pub(super) fn differences(declaration: &Declaration, old: &Config, new: &Config) -> Vec<String> {
    let settings = declaration.settings.iter().chain(schema::host_settings());
    let mut differences = changes(settings, &old.values, &new.values);
    for (before, after) in old.bindings.0.iter().zip(&new.bindings.0) {
        if before.keys != after.keys {
            let path = &after.path;
            differences.push(format!(
                "{path} {} → {}",
                spell_keys(before),
                spell_keys(after)
            ));
        }
    }
    for (before, after) in old.pad_bindings.all.iter().zip(&new.pad_bindings.all) {
        if before.buttons != after.buttons {
            let path = &after.path;
            let (before, after) = (before.spell_buttons(), after.spell_buttons());
            differences.push(format!("{path} {before} → {after}"));
        }
    }
    differences
}

/// One line for each layer that hides something, as in `preset rush wins over snake.lua for speed`.
pub(super) fn winners(hidden: &[Hidden]) -> Vec<String> {
    let mut paths_by_contest: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for Hidden { path, file, winner } in hidden {
        let contest = format!("{} wins over {}", short_name(winner), short_name(file));
        paths_by_contest.entry(contest).or_default().push(path);
    }
    let spell =
        |(contest, paths): (String, Vec<&str>)| format!("{contest} for {}", paths.join(", "));
    paths_by_contest.into_iter().map(spell).collect()
}

/// A notice has no room for a file's folder.
fn short_name(source: &str) -> String {
    let name = source.rsplit(['/', '\\']).next().unwrap_or(source);
    one_line(name, NAME_CHARACTERS)
}
