//! A round's rules in words, from the declaration's labels.

use super::RulesId;
use super::summary::spell_mods;
use crate::declaration::{Kind, Setting, Value};
use crate::round::Round;
use crate::text::one_line;

const MOST_SETTINGS: usize = 6;
const LONGEST_PART: usize = 40;

/// As `Mod rush; Mode: Versus, Columns: 8`.
pub fn describe_rules(round: &Round) -> String {
    let rules = round.rules();
    if RulesId(rules.settings.essential_fingerprint()) == RulesId::STANDARD {
        return RulesId::STANDARD_NAME.into();
    }
    let overrides = round.journal().config(rules.config).overrides();

    let mut counted = Vec::from_iter(rules.settings.counted());
    counted.sort_by_key(|setting| !setting.mode);
    let mut settings = Vec::new();
    for setting in counted.iter().take(MOST_SETTINGS) {
        // What a mod sets in play is part of the mod. Else the game's value counts, since it may
        // have put a change off.
        let value = if round.mod_values().contains_key(&setting.name) {
            overrides.get(&setting.name).cloned()
        } else {
            rules.settings.value(&setting.name)
        };
        let label = one_line(&setting.label(), LONGEST_PART);
        let value = one_line(&spell_value(setting, value), LONGEST_PART);
        settings.push(format!("{label}: {value}"));
    }
    if counted.len() > MOST_SETTINGS {
        settings.push(format!("and {} more", counted.len() - MOST_SETTINGS));
    }

    let mods = &round.journal().notes.mods;
    let mut parts = Vec::new();
    match mods.len() {
        0 if settings.is_empty() => parts.push("A mod's rules".into()),
        0 => {}
        1 => parts.push(format!("Mod {}", spell_mods(mods))),
        _ => parts.push(format!("Mods {}", spell_mods(mods))),
    }
    if !settings.is_empty() {
        parts.push(settings.join(", "));
    }
    parts.join("; ")
}

fn spell_value(setting: &Setting, value: Option<Value>) -> String {
    match value {
        Some(Value::Boolean(true)) => "on".into(),
        Some(Value::Boolean(false)) => "off".into(),
        Some(Value::Text(choice)) if setting.kind == Kind::Choice => setting.choice_label(&choice),
        Some(Value::Text(text)) if !text.is_empty() => text,
        Some(number @ Value::Number(_)) => number.to_string(),
        _ => "custom".into(),
    }
}
