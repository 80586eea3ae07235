//! Lays the layers over each other.

use std::collections::BTreeMap;

use super::problems::Problem;
use crate::config::diagnostic::{Diagnostic, Place, Severity};
use crate::config::layer::{EntryId, Layer, LayerId, Values};
use crate::declaration::Value;

/// The entry that is in force for a path.
#[derive(Clone)]
pub struct Winner {
    pub id: EntryId,
    /// `None` is the default.
    pub value: Option<Value>,
    pub place: Place,
    /// Its layer's position among all.
    position: usize,
}

impl Winner {
    /// Later entries have greater ranks.
    pub fn rank(&self) -> (usize, Option<usize>) {
        (self.position, self.place.line)
    }

    /// How a notice names its layer.
    pub fn layer_name(&self) -> &str {
        match self.id.layer {
            LayerId::Change(_) => "the change made during play",
            _ => &self.place.source,
        }
    }
}

/// By path.
pub type Winners = BTreeMap<String, Winner>;

#[derive(Default)]
pub struct Merged {
    pub winners: Winners,
    /// The invalid values that nothing overrides, in the order in which they were given.
    pub problems: Vec<Problem>,
    /// The layers' own, and one for each invalid value that is overridden.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn merge(layers: &[&Layer], is_passed_over: impl Fn(&EntryId) -> bool) -> Merged {
    let mut merged = Merged::default();
    let mut invalid: BTreeMap<&str, (Winner, &Diagnostic)> = BTreeMap::new();
    for (position, layer) in layers.iter().enumerate() {
        merged.add_diagnostics(layer);
        for (path, entry) in &layer.entries {
            let id = layer.entry_id(path);
            if is_passed_over(&id) {
                continue;
            }
            let winner = Winner {
                id,
                value: entry.value.clone().unwrap_or_default(),
                place: entry.place.clone(),
                position,
            };
            if let Some((_, error)) = invalid.remove(path.as_str()) {
                merged.diagnostics.push(overridden(error, &winner));
            }
            if let Err(error) = &entry.value {
                invalid.insert(path, (winner, error));
            } else {
                merged.winners.insert(path.clone(), winner);
            }
        }
    }
    let mut invalid = Vec::from_iter(invalid.into_values());
    invalid.sort_by_key(|(entry, _)| entry.rank());
    for (entry, error) in invalid {
        merged.problems.push(Problem {
            error: error.clone(),
            suspects: vec![entry.id],
        });
    }
    merged
}

fn overridden(error: &Diagnostic, winner: &Winner) -> Diagnostic {
    let warning = Diagnostic::new(Severity::MildWarning, &error.message);
    let help = format!("this has no effect, since {} wins", winner.layer_name());
    warning.at(error.place.clone()).help(help)
}

impl Merged {
    fn add_diagnostics(&mut self, layer: &Layer) {
        for diagnostic in layer.diagnostics.iter().cloned() {
            match &layer.id {
                // A change can be dropped whole, since it gives only one value.
                LayerId::Change(path) if diagnostic.is_error() => self.problems.push(Problem {
                    error: diagnostic,
                    suspects: vec![layer.entry_id(path)],
                }),
                _ => self.diagnostics.push(diagnostic),
            }
        }
    }

    pub fn values(&self) -> Values {
        let mut values = Values::new();
        for (path, winner) in &self.winners {
            if let Some(value) = &winner.value {
                values.insert(path.clone(), value.clone());
            }
        }
        values
    }
}
