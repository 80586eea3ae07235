//! A config as the journal holds it.

use std::rc::Rc;

use crate::declaration::Overrides;
use crate::guest::ConfigNumber;
use crate::limits;
use crate::mods::ModList;

/// A rule that goes on with the answers that it gave under an earlier config.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptAnswers {
    pub rule: String,
    pub config: ConfigNumber,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredConfig {
    /// The overrides. As values they would take up to seventy times the room.
    json: Rc<str>,
    pub kept_answers: Vec<KeptAnswers>,
    pub mods: ModList,
}

impl StoredConfig {
    pub fn new(overrides: &Overrides) -> Self {
        let json = serde_json::to_string(overrides).expect("a map with text for keys is JSON");
        Self {
            json: json.into(),
            kept_answers: Vec::new(),
            mods: ModList::default(),
        }
    }

    /// `None` unless the text holds overrides.
    pub fn from_json(json: &str) -> Option<Self> {
        if json.len() > limits::STORED_CONFIG_BYTES {
            return None;
        }
        serde_json::from_str::<Overrides>(json).ok()?;
        Some(Self {
            json: json.into(),
            kept_answers: Vec::new(),
            mods: ModList::default(),
        })
    }

    pub fn json(&self) -> &str {
        &self.json
    }

    pub fn overrides(&self) -> Overrides {
        serde_json::from_str(&self.json).expect("the text was written or checked as overrides")
    }

    /// The config under which this rule's answers are filed, if that is not this one.
    pub fn earlier_answers_of(&self, rule: &str) -> Option<ConfigNumber> {
        let kept = self.kept_answers.iter().find(|kept| kept.rule == rule)?;
        Some(kept.config)
    }
}
