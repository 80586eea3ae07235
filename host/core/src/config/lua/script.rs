//! A layer that is Lua: a chunk that has run, with the values and the functions that it gave.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::convert;
use super::environment::Assigned;
use super::interpreter::{Code, Interpreter, Outcome};
use super::rules::Rule;
use crate::config::diagnostic::{Diagnostic, Place, Severity};
use crate::config::layer::{Entry, Layer, LayerId};

pub struct Script {
    pub code: Rc<Code>,
    pub layer: Layer,
    /// By name. A rule keeps its state for as long as its script is part of the config.
    pub rules: BTreeMap<String, Rc<Rule>>,
}

impl Script {
    pub fn new(id: LayerId, code: Rc<Code>, outcome: Outcome, interpreter: &Interpreter) -> Self {
        let mut layer = Layer::new(id);
        layer.diagnostics = outcome.diagnostics;
        let mut script = Self {
            code,
            layer,
            rules: BTreeMap::new(),
        };
        for (path, assigned) in outcome.assigned {
            let is_incomplete = assigned.value.is_table()
                && outcome.undefined_reads.affect(&script.code.chunk, &path);
            if is_incomplete {
                script.add_default(path, &assigned);
            } else {
                script.add(path, assigned, interpreter);
            }
        }
        script
    }

    fn place_of(&self, path: &str, assigned: &Assigned) -> Place {
        let own_line = assigned.line.filter(|at| at.chunk == self.code.number);
        self.code.chunk.locate(path, own_line.map(|at| at.line))
    }

    /// Stands in for a value whose error has been reported already.
    fn add_default(&mut self, path: String, assigned: &Assigned) {
        let entry = Entry {
            value: Ok(None),
            place: self.place_of(&path, assigned),
        };
        self.layer.entries.insert(path, entry);
    }

    fn add(&mut self, path: String, assigned: Assigned, interpreter: &Interpreter) {
        let place = self.place_of(&path, &assigned);
        let value = convert::from_lua(interpreter.schema(), &path, &assigned.value);
        let diagnostics = &mut self.layer.diagnostics;
        let is_explained = |found: &Diagnostic| found.place.as_ref() == Some(&place);
        match assigned.value {
            mlua::Value::Nil
                if !place.text.contains("nil") && !diagnostics.iter().any(is_explained) =>
            {
                let warning =
                    Diagnostic::new(Severity::Warning, format!("`{path}` gets no value here"));
                let warning = warning.help("write `nil` if you mean the default");
                diagnostics.push(warning.at(place.clone()));
            }
            mlua::Value::Function(function) if value.is_ok() => {
                let rule = Rule::new(function, self.code.clone(), place.clone());
                self.rules.insert(path.clone(), Rc::new(rule));
            }
            _ => {}
        }
        let value = value.map_err(|error| error.at(place.clone()));
        self.layer.entries.insert(path, Entry { value, place });
    }

    pub fn is_file(&self) -> bool {
        self.code.chunk.source.is_file
    }

    /// Whether its Lua could read this setting, action or global.
    pub fn reads(&self, path: &str) -> bool {
        let pieces = &self.code.pieces;
        pieces.reads.includes(path) || pieces.globals.contains(path)
    }
}
