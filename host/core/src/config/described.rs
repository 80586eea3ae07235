//! What the generated config and the editor's annotations both say of a game.

use crate::declaration::{Declaration, Kind, Setting, Value};

/// The host's events, and then the game's.
pub fn events(declaration: &Declaration) -> Vec<Setting> {
    let mut events = host_events(declaration);
    events.extend(declaration.events.iter().cloned());
    events
}

fn described(name: &str, kind: Kind, doc: &str) -> Setting {
    Setting {
        name: name.into(),
        kind,
        doc: doc.into(),
        ..Setting::default()
    }
}

fn event(name: &str, doc: &str, fields: &[Setting]) -> Setting {
    Setting {
        fields: fields.to_vec(),
        ..described(name, Kind::Record, doc)
    }
}

/// The name of one of the game's actions.
pub fn action(declaration: &Declaration) -> Setting {
    let actions = declaration.actions.iter();
    let choices: Vec<String> = actions.map(|action| action.name.clone()).collect();
    let kind = if choices.is_empty() {
        Kind::Text
    } else {
        Kind::Choice
    };
    Setting {
        choices,
        ..described("action", kind, "The action, as `keys` names it.")
    }
}

fn host_events(declaration: &Declaration) -> Vec<Setting> {
    let player = described("player", Kind::Integer, "Whose it is, counted from 1.");
    let input = [action(declaration), player];
    let result = Setting {
        choices: vec!["win".into(), "lose".into()],
        optional: true,
        ..described(
            "result",
            Kind::Choice,
            "It is nil if the game has ended the round.",
        )
    };
    vec![
        event(
            "start",
            "A round begins. It comes before the first update.",
            &[],
        ),
        event(
            "tick",
            "The game has been updated, as it is 60 times a second.",
            &[],
        ),
        event("press", "An action's key has gone down.", &input),
        event("release", "An action's key has gone up.", &input),
        event("over", "The round has ended.", &[result]),
    ]
}

/// Whether the host's global of this name is there. A game's setting would take its place.
pub fn has_host_global(declaration: &Declaration, name: &str) -> bool {
    declaration.setting(name).is_none()
}

/// What a field is for, and what may be given for it.
pub fn given_field(field: &Setting) -> String {
    // Bounds this wide are those of the game's own type of number, and tell the reader nothing.
    let plainly_bounded = Setting {
        min: field.min.filter(|&min| min > f64::from(i32::MIN)),
        max: field.max.filter(|&max| max < f64::from(i32::MAX)),
        ..field.clone()
    };
    let expectation = plainly_bounded.expectation(field.lists);
    let if_absent = match &field.default {
        Some(default) => format!(" The default is {}.", spell(field, default)),
        None if field.optional => " It may be left out.".into(),
        None => String::new(),
    };
    format!("{} (Takes {expectation}.{if_absent})", field.doc)
}

/// A value as a Lua literal on one line, with a record's fields in their declared order.
pub fn spell(setting: &Setting, value: &Value) -> String {
    let mut parts = Vec::new();
    match value {
        Value::List(items) => parts.extend(items.iter().map(|item| spell(setting, item))),
        Value::Record(given) => {
            for field in &setting.fields {
                if let Some(value) = given.get(&field.name) {
                    parts.push(format!("{} = {}", field.name, spell(field, value)));
                }
            }
        }
        _ => {}
    }
    if parts.is_empty() {
        value.to_string()
    } else {
        format!("{{ {} }}", parts.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mods::Topic;

    #[test]
    fn the_hosts_events_are_described_as_handlers_get_them() {
        let declaration = Declaration::default();
        let events = events(&declaration);
        assert_eq!(events.len(), Topic::all(&declaration).count());
        for topic in Topic::all(&declaration) {
            let name = topic.name(&declaration);
            let event = events.iter().find(|event| event.name == name).unwrap();
            let fields = Vec::from_iter(event.fields.iter().map(|field| field.name.as_str()));
            assert_eq!(fields, topic.fields(&declaration));
        }
    }
}
