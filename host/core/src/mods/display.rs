//! What mods have the host show: lines beside the frame, and how the round ended.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::limits;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Display {
    /// Each a label and its value, in the order of first use.
    pub lines: Vec<(String, Shown)>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Shown {
    Boolean(bool),
    Integer(i64),
    /// Always finite.
    Number(f64),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub result: Verdict,
    /// It may be empty.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Win,
    Lose,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Lose => "lose",
        }
    }
}

impl Shown {
    /// A whole number is shown and reported without a point.
    pub fn of_number(number: f64) -> Self {
        let whole = number as i64;
        if whole as f64 == number {
            Self::Integer(whole)
        } else {
            Self::Number(number)
        }
    }
}

/// As the window shows it.
impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Boolean(value) => write!(f, "{value}"),
            Self::Integer(number) => write!(f, "{number}"),
            Self::Number(number) => write!(f, "{number:.2}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Display {
    pub fn value(&self, label: &str) -> Option<&Shown> {
        let (_, value) = self.lines.iter().find(|(other, _)| other == label)?;
        Some(value)
    }

    /// `None` removes the line.
    pub fn show(&mut self, label: &str, value: Option<Shown>) {
        let place = self.lines.iter().position(|(other, _)| other == label);
        match (place, value) {
            (Some(place), Some(value)) => self.lines[place].1 = value,
            (Some(place), None) => {
                self.lines.remove(place);
            }
            (None, Some(value)) if self.lines.len() < limits::SHOWN_LINES => {
                self.lines.push((label.into(), value))
            }
            (None, _) => {}
        }
    }

    /// As a script's `report` has it.
    pub fn to_json(&self) -> serde_json::Value {
        let mut shown = serde_json::Map::new();
        for (label, value) in &self.lines {
            shown.insert(label.clone(), json!(value));
        }
        let ending = self.ending.as_ref();
        json!({
            "result": ending.map(|ending| ending.result),
            "text": ending.map(|ending| &ending.text),
            "shown": shown,
        })
    }
}
