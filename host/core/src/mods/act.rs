//! What a mod does to a round. The journal holds each act as JSON, so their form is fixed.

use serde::{Deserialize, Serialize};

use super::{Ending, Shown};
use crate::declaration::{Overrides, Value};
use crate::limits;
use crate::text::is_control;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Act {
    /// One of the game's commands, by name, so that another build can match it.
    Command(String, Value),
    Set(Overrides),
    /// A label and its value. `None` removes the line.
    Show(String, Option<Shown>),
    Say(String),
    End(Ending),
    /// The one act of the player's: this setting is no longer what a mod has set.
    Unset(String),
}

impl Act {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an act has only text for keys")
    }

    /// `None` unless a mod could have done this.
    pub fn from_json(json: &str) -> Option<Self> {
        if json.len() > limits::STORED_CONFIG_BYTES {
            return None;
        }
        let act: Self = serde_json::from_str(json).ok()?;
        let is_valid = match &act {
            Self::Show(label, Some(Shown::Text(text))) => {
                is_short_line(label) && is_short_line(text)
            }
            Self::Show(text, _) | Self::Say(text) | Self::End(Ending { text, .. }) => {
                is_short_line(text)
            }
            Self::Set(values) => !values.values().any(Value::is_function),
            Self::Command(..) | Self::Unset(_) => true,
        };
        is_valid.then_some(act)
    }
}

fn is_short_line(text: &str) -> bool {
    text.len() <= limits::LINE_BYTES && !text.contains(is_control)
}
