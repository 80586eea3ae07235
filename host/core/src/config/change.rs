//! A change that was made during play, in the menu or by a script's `set`.

use serde::{Deserialize, Serialize};

use super::diagnostic::Place;
use super::layer::{Entry, Layer, LayerId};
use super::schema::{Item, Schema};
use super::syntax::Source;
use crate::declaration::Value;
use crate::input::keys_of;
use crate::input::pad::buttons_of;
use crate::limits;
use crate::text::{one_line, quote};

/// How a diagnostic names the place of a change.
pub(super) const CHANGE_SOURCE: &str = "set";
const VALUE_CHARACTERS: usize = 40;

/// It holds until the files change that value. Kept rounds store this as JSON, so its form is
/// fixed: `{"path": "width", "to": {"value": 9}, "files": 20}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// A setting or an action, never a group.
    pub path: String,
    pub to: NewValue,
    /// What the files gave this path when the change was made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NewValue {
    Default,
    /// Never a function.
    Value(Value),
    /// The expression that yields a rule's function.
    Lua(String),
}

/// A change that is asked for, by the path that a config has for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub path: String,
    /// `None` is the default.
    pub value: Option<Value>,
}

impl Edit {
    pub fn to_value(path: &str, value: Value) -> Self {
        Self {
            path: path.into(),
            value: Some(value),
        }
    }

    pub fn to_default(path: &str) -> Self {
        Self {
            path: path.into(),
            value: None,
        }
    }
}

impl NewValue {
    pub(super) fn plain(value: Option<Value>) -> Self {
        value.map_or(Self::Default, Self::Value)
    }
}

impl Change {
    /// Says why a game with this schema cannot take the change, if it cannot.
    pub(super) fn check(&self, schema: &Schema) -> Result<(), String> {
        let name = quote(&self.path);
        let spell = |value: &Value| one_line(&value.to_string(), VALUE_CHARACTERS);
        match (schema.item(&self.path), &self.to) {
            (None | Some(Item::Group), _) => Err(format!("there is no setting or action {name}")),
            (_, NewValue::Default) => Ok(()),
            (Some(Item::Setting(setting)), NewValue::Value(value)) => {
                if setting.admits(value) && !value.is_function() {
                    return Ok(());
                }
                let wanted = setting.expectation(setting.lists);
                Err(format!("{name} must be {wanted}, not {}", spell(value)))
            }
            (Some(Item::Keys(_)), NewValue::Value(value)) => match value {
                Value::List(names) if keys_of(value).count() == names.len() => Ok(()),
                _ => Err(format!(
                    "{name} must be a list of keys, not {}",
                    spell(value)
                )),
            },
            (Some(Item::Buttons(_)), NewValue::Value(value)) => match value {
                Value::List(names) if buttons_of(value).count() == names.len() => Ok(()),
                _ => Err(format!(
                    "{name} must be a list of buttons, not {}",
                    spell(value)
                )),
            },
            (_, NewValue::Lua(code)) if code.len() > limits::SCRIPT_LINE_BYTES => {
                let limit = limits::size(limits::SCRIPT_LINE_BYTES);
                Err(format!("{name} is longer than the limit of {limit}"))
            }
            (Some(Item::Setting(setting)), NewValue::Lua(_)) if setting.is_rule() => Ok(()),
            (_, NewValue::Lua(_)) => Err(format!("{name} cannot be a function")),
        }
    }

    /// It asks for the default, and no file gives anything else.
    pub(super) fn is_no_op(&self) -> bool {
        self.to == NewValue::Default && self.files.is_none()
    }

    pub(super) fn layer_id(&self) -> LayerId {
        LayerId::Change(self.path.clone())
    }

    /// The line of Lua that it stands for.
    pub(super) fn statement(&self) -> String {
        let expression = match &self.to {
            NewValue::Default => "nil".into(),
            NewValue::Value(value) => value.to_string(),
            NewValue::Lua(code) => code.clone(),
        };
        format!("{} = {expression}", self.path)
    }

    /// The Lua to run for it, if it needs any.
    pub(super) fn source(&self) -> Option<Source> {
        let needs_lua = matches!(self.to, NewValue::Lua(_));
        needs_lua.then(|| Source::assignment(CHANGE_SOURCE, self.statement()))
    }

    pub(super) fn plain_value(&self) -> Option<Value> {
        match &self.to {
            NewValue::Value(value) => Some(value.clone()),
            NewValue::Default | NewValue::Lua(_) => None,
        }
    }

    /// Its layer, if it needs no Lua.
    pub(super) fn plain_layer(&self) -> Option<Layer> {
        if matches!(self.to, NewValue::Lua(_)) {
            return None;
        }
        let place = Place {
            source: CHANGE_SOURCE.into(),
            line: None,
            text: self.statement(),
        };
        let entry = Entry {
            value: Ok(self.plain_value()),
            place,
        };
        let mut layer = Layer::new(self.layer_id());
        layer.entries.insert(self.path.clone(), entry);
        Some(layer)
    }
}

/// Adds a change in place of the earlier one to its path, so that the list stays short.
pub(super) fn add(changes: &mut Vec<Change>, change: Change) {
    changes.retain(|earlier| earlier.path != change.path);
    changes.push(change);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_is_fixed() {
        let json = r#"[{"path":"width","to":{"value":9.0},"files":20.0},{"path":"keys.go","to":"default"},{"path":"speed","to":{"lua":"function() end"},"files":{"function":1,"essence":2}}]"#;
        let changes: Vec<Change> = serde_json::from_str(json).unwrap();
        assert_eq!(changes[0].to, NewValue::Value(Value::Number(9.0)));
        assert_eq!(changes[1].files, None);
        assert_eq!(serde_json::to_string(&changes).unwrap(), json);
    }
}
