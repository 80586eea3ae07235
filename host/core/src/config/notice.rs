//! Tells the player what a save or a change has done.

use std::collections::BTreeMap;

use super::in_force::Config;
use super::layer::mean_the_same;
use super::resolve::Hidden;
use super::schema;
use crate::declaration::{Declaration, Overrides, Setting, Value};
use crate::input::Binding;
use crate::text::one_line;

const VALUE_CHARACTERS: usize = 24;
const NAME_CHARACTERS: usize = 60;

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
        if mean_the_same(before, after) {
            continue;
        }
        let before = spell_value(before);
        let after = spell_value(after);
        if before == after || before.is_empty() || after.is_empty() {
            changes.push(format!("{name} changed"));
        } else {
            changes.push(format!("{name} {before} → {after}"));
        }
    }
    changes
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
    let host_settings = schema::host_settings();
    let settings = declaration.settings.iter().chain(&host_settings);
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
