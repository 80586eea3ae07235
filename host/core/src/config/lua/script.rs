//! A layer that is Lua: a chunk that has run, with the values and the functions that it gave.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::convert;
use super::environment::Assigned;
use super::interpreter::{Code, Interpreter, Outcome};
use super::modding::ScopeUse;
use super::plan::Step;
use super::reader::Reader;
use super::rules::Rule;
use crate::config::diagnostic::{Diagnostic, Place, Severity};
use crate::config::identity;
use crate::config::layer::{Entry, Layer};
use crate::config::syntax::Chunk;
use crate::declaration::{Kind, Setting};
use crate::mods::{LuaFile, Mod};

pub struct Script {
    pub code: Rc<Code>,
    pub layer: Layer,
    /// By name. A rule keeps its state for as long as its script is part of the config.
    pub rules: BTreeMap<String, Rc<Rule>>,
    /// By their paths from its folder.
    pub required: BTreeMap<String, Rc<Code>>,
    /// Only a file with handlers or timers has one.
    mod_name: Option<String>,
}

impl Script {
    pub fn new(
        step: &Step,
        code: Rc<Code>,
        outcome: Outcome,
        scope_use: ScopeUse,
        interpreter: &Interpreter,
    ) -> Self {
        let mut layer = Layer::new(step.id.clone());
        layer.diagnostics = outcome.diagnostics;
        for required in scope_use.required.values() {
            layer.diagnostics.extend_from_slice(&required.diagnostics);
        }
        let mod_file = step.file.as_ref().filter(|_| scope_use.has_callbacks);
        let mut script = Self {
            code,
            layer,
            rules: BTreeMap::new(),
            required: scope_use.required,
            mod_name: mod_file.map(|file| file.short_name().into()),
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

    /// The chunk that made an assignment, and the line that Lua was at.
    fn origin_of(&self, assigned: &Assigned) -> (&Chunk, Option<usize>) {
        let mut codes = self.required.values().chain([&self.code]);
        match assigned
            .line
            .and_then(|at| codes.find(|code| code.number == at.chunk))
        {
            Some(code) => (&code.chunk, assigned.line.map(|at| at.line)),
            None => (&self.code.chunk, None),
        }
    }

    fn place_of(&self, path: &str, assigned: &Assigned) -> Place {
        let (chunk, running) = self.origin_of(assigned);
        chunk.locate(path, running)
    }

    /// Records take many lines, so an error goes to the line of the item or the field.
    fn place_of_wrong_part(&self, setting: &Setting, assigned: &Assigned) -> Option<Place> {
        if setting.kind != Kind::Record {
            return None;
        }
        let mut reader = Reader::new(setting);
        reader.read(&assigned.value).err()?;
        let (chunk, running) = self.origin_of(assigned);
        chunk.locate_part(&setting.name, &reader.path, running)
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
        let value = value.map_err(|error| {
            let setting = interpreter.schema().setting(&path);
            let part = setting.and_then(|setting| self.place_of_wrong_part(setting, &assigned));
            error.at(part.unwrap_or(place.clone()))
        });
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
        self.layer.entries.insert(path, Entry { value, place });
    }

    pub fn is_file(&self) -> bool {
        self.code.chunk.source.is_file
    }

    pub fn is_mod(&self) -> bool {
        self.mod_name.is_some()
    }

    /// With its share of the fingerprint.
    pub fn as_mod(&self) -> Option<(Mod, u64)> {
        let name = self.mod_name.clone()?;
        let file_of = |code: &Code| LuaFile {
            name: code.chunk.source.name.clone(),
            text: code.chunk.source.text.clone(),
        };
        let mut required = BTreeMap::new();
        for (path, code) in &self.required {
            required.insert(path.clone(), file_of(code));
        }
        let chunks = self.required.values().map(|code| &code.chunk);
        let hash = identity::mod_hash(&self.code.chunk, &self.code.pieces, chunks);
        let file = file_of(&self.code);
        Some((
            Mod {
                name,
                file,
                required,
            },
            hash,
        ))
    }

    /// Whether its Lua could read this setting, action or global.
    pub fn reads(&self, path: &str) -> bool {
        let pieces = &self.code.pieces;
        pieces.reads.includes(path) || pieces.globals.contains(path)
    }
}
