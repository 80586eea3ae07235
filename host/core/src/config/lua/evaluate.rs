//! Runs a config's chunks in order, and collects the values that they give.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, Table};

use super::compile::Compiler;
use super::convert;
use super::environment::{Environment, Finding};
use super::machine::{Failure, Machine};
use super::rules::Rules;
use crate::config::diagnostic::{Diagnostic, Place, Severity};
use crate::config::identity::{Identifier, Pieces, Reads};
use crate::config::schema::{Item, Schema};
use crate::config::syntax::{Chunk, Source, slips};
use crate::declaration::Value;
use crate::limits;
use crate::stopwatch::Stopwatch;

#[derive(Clone)]
pub struct Given {
    pub value: Value,
    pub place: Place,
    /// The number of the chunk that gave it.
    pub chunk: usize,
}

pub struct Evaluated {
    /// By path.
    pub given: BTreeMap<String, Given>,
    /// What the files alone gave.
    pub from_files: BTreeMap<String, Value>,
    pub rules: Rules,
    /// What each rule could read.
    pub reads: BTreeMap<String, Reads>,
}

struct Run<'a> {
    machine: Machine,
    environment: Rc<Environment>,
    chunks: Vec<Chunk>,
    given: BTreeMap<String, Given>,
    functions: BTreeMap<String, Function>,
    reads: BTreeMap<String, Reads>,
    faults: &'a mut Vec<Diagnostic>,
}

/// Files come first in `chunks`. An `Err` is a failure of Lua itself, not of the config.
pub fn evaluate(
    sources: Vec<Source>,
    schema: Schema,
    stopwatch: &Rc<dyn Stopwatch>,
    faults: &mut Vec<Diagnostic>,
) -> mlua::Result<Evaluated> {
    let machine = Machine::new(stopwatch.clone())?;
    let (environment, globals) = Environment::new(&machine, schema)?;
    let mut run = Run {
        machine,
        environment,
        chunks: Vec::new(),
        reads: BTreeMap::new(),
        given: BTreeMap::new(),
        functions: BTreeMap::new(),
        faults,
    };
    run.machine.allow(limits::LUA_LOAD_TIME);
    let compiled: Vec<_> = sources
        .into_iter()
        .enumerate()
        .filter_map(|(number, source)| Some((number, run.compile(source, &globals)?)))
        .collect();
    let (files, assignments): (Vec<_>, Vec<_>) = compiled
        .iter()
        .partition(|(number, _)| run.chunks[*number].source.is_file);
    run.machine.allow(limits::LUA_LOAD_TIME);

    // A file that reads `width` gets the value in force, even if that comes from a later `--set`.
    for (_, function) in assignments
        .iter()
        .filter(|(number, _)| !files.is_empty() && run.chunks[*number].is_literal_assignment())
    {
        _ = run.machine.run(|| function.call::<()>(()));
    }
    run.environment.findings.take();
    run.environment
        .pinned
        .replace(run.environment.assigned.take().into_keys().collect());

    files
        .iter()
        .try_for_each(|(number, function)| run.execute(*number, function))?;
    let from_files = run.values();
    run.environment.pinned.take();
    assignments
        .iter()
        .try_for_each(|(number, function)| run.execute(*number, function))?;

    let values = run.values();
    let Run {
        machine,
        environment,
        chunks,
        mut given,
        functions,
        reads,
        ..
    } = run;
    values
        .into_iter()
        .for_each(|(path, value)| _ = given.entry(path).and_modify(|given| given.value = value));
    environment.loaded.set(true);
    let functions = functions
        .into_iter()
        .filter_map(|(name, function)| Some((function, given.get(&name)?.place.clone(), name)));
    let rules = Rules::new(machine, environment, chunks, functions);
    Ok(Evaluated {
        given,
        from_files,
        rules,
        reads,
    })
}

impl Run<'_> {
    fn fail(&mut self, number: usize, failure: Failure) {
        let place = match failure.line {
            Some(at) if at.chunk < self.chunks.len() => self.chunks[at.chunk].source.place(at.line),
            _ => self.chunks[number].source.place(1),
        };
        let message = failure.message;
        // What follows from a fault that was already reported on this line is no news.
        if !self
            .faults
            .iter()
            .any(|fault| fault.place.as_ref() == Some(&place) && fault.severity == Severity::Error)
        {
            self.faults.push(Diagnostic::error(message).at(place));
        }
    }

    fn compile(&mut self, source: Source, globals: &Table) -> Option<Function> {
        let compiler = Compiler {
            machine: &self.machine,
            globals,
            number: self.chunks.len(),
        };
        let compiled = compiler.compile(source);
        self.faults.extend(compiled.diagnostics);
        self.faults
            .extend(slips::find(&compiled.chunk, &self.environment.schema));
        self.chunks.push(compiled.chunk);
        compiled.function
    }

    fn execute(&mut self, number: usize, function: &Function) -> mlua::Result<()> {
        let (lua, environment) = (&self.machine.lua, &self.environment);
        let result = self.machine.run(|| match function.call(())? {
            mlua::Value::Nil => Ok(()),
            mlua::Value::Table(table) => environment.merge(lua, "", &table),
            other => Err(mlua::Error::runtime(format!(
                "a config returns a table or nothing, not {}",
                convert::describe(&other)
            ))),
        });
        for Finding { fault, path, spot } in environment.findings.take() {
            let chunk = &self.chunks[spot.map_or(number, |spot| spot.chunk)];
            let line = spot.map(|spot| spot.line);
            self.faults
                .push(fault.at(chunk.locate(&path.unwrap_or_default(), line)));
        }
        result.unwrap_or_else(|failure| self.fail(number, failure));
        // The config may have filled the heap, and its values must still be written back.
        self.machine.lua.set_memory_limit(0)?;
        self.collect(number)?;
        self.machine
            .lua
            .set_memory_limit(limits::LUA_HEAP_BYTES)
            .map(drop)
    }

    /// Checks what a chunk assigned, and the lists that it may have changed in place.
    fn collect(&mut self, number: usize) -> mlua::Result<()> {
        let (environment, mut assigned) =
            (self.environment.clone(), self.environment.assigned.take());
        for (path, item) in environment.schema.items() {
            let pinned = environment.pinned.borrow().contains(path);
            let (value, spot, explicit) = match assigned.swap_remove(path) {
                Some((value, spot)) => (value, spot, true),
                None => (environment.shown(path)?, None, false),
            };
            let result = match item {
                _ if !explicit && (pinned || !value.is_table()) => continue,
                Item::Group => continue,
                _ if value.is_nil() => {
                    let place = self.chunks[number].locate(path, spot.map(|spot| spot.line));
                    if !place.text.contains("nil")
                        && !self
                            .faults
                            .iter()
                            .any(|fault| fault.place.as_ref() == Some(&place))
                    {
                        let fault = Diagnostic::new(
                            Severity::Mistake,
                            format!("`{path}` gets no value here"),
                        );
                        self.faults
                            .push(fault.at(place).help("write `nil` if you mean the default"));
                    }
                    self.given.remove(path);
                    self.functions.remove(path);
                    continue;
                }
                Item::Setting(setting) => convert::setting(setting, &value),
                Item::Keys(_) => convert::keys(path, &value),
            };
            let before = self
                .given
                .get(path)
                .map(|given| &given.value)
                .or(environment.schema.default(path));
            if !explicit && result.as_ref().ok() == before {
                continue;
            }
            let place = self.chunks[number].locate(
                path,
                spot.filter(|spot| spot.chunk == number)
                    .map(|spot| spot.line),
            );
            match result {
                Ok(value) => {
                    _ = self.given.insert(
                        path.into(),
                        Given {
                            value,
                            place,
                            chunk: number,
                        },
                    )
                }
                Err(fault) => self.faults.push(fault.at(place)),
            }
            self.functions.remove(path);
            match (value, self.given.get(path)) {
                (mlua::Value::Function(function), _) => {
                    _ = self.functions.insert(path.into(), function)
                }
                _ if pinned => {}
                (_, Some(given)) => {
                    environment.show(path, convert::to_lua(&self.machine.lua, &given.value)?)?
                }
                (_, None) => environment.show_default(&self.machine.lua, path)?,
            }
        }
        Ok(())
    }

    /// What is given so far, each function under the hash of its source.
    fn values(&mut self) -> BTreeMap<String, Value> {
        let schema = &self.environment.schema;
        let pieces: Vec<Pieces> = self
            .chunks
            .iter()
            .map(|chunk| Pieces::new(chunk, schema))
            .collect();
        let chunks: Vec<_> = self.chunks.iter().zip(&pieces).collect();
        let identifier = Identifier::new(&chunks, schema);
        let mut values = BTreeMap::new();
        for (path, given) in &self.given {
            values.insert(path.clone(), given.value.clone());
        }
        for (path, given) in &self.given {
            if given.value.is_function() {
                let identity = identifier.identify(path, given.chunk, &values);
                values.insert(path.clone(), Value::Function(identity.function));
                self.reads.insert(path.clone(), identity.reads);
            }
        }
        values
    }
}
