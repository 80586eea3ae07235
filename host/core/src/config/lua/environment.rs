//! The globals of a config. `_G`, `keys` and `host` are proxies that pass every write, and every
//! read of a missing name, to this module, so that none goes unnoticed.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Error, Function, IntoLuaMulti, Lua, Table, Value};

use super::convert::{self, describe, to_lua};
use super::failure::LIBRARY_CHUNK;
use super::findings::{Findings, Location};
use super::inherit;
use super::machine::{Machine, SourceLine, running_line};
use super::own_answer::OwnAnswer;
use crate::config::diagnostic::{Diagnostic, Severity};
use crate::config::schema::{self, Item, Schema};
use crate::config::syntax::STANDARD_TABLES;
use crate::declaration;
use crate::input::pad::PAD_GROUP;
use crate::text::quote;

/// No more of a table's names than this are searched for a suggestion.
const MOST_DEFINED_NAMES: usize = 1000;

struct Group {
    proxy: Table,
    /// What reading the proxy gives.
    values: Table,
}

pub struct Assigned {
    pub value: Value,
    pub line: Option<SourceLine>,
}

pub struct Environment {
    pub schema: Rc<Schema>,
    /// By path. The globals are the group `""`.
    groups: RefCell<BTreeMap<String, Group>>,
    /// The standard globals, as they were before any config ran.
    pub standard: Table,
    /// The chunk that is running. While there is none, it is rules or handlers that run.
    running: RefCell<Option<RunningChunk>>,
    has_handlers: Cell<bool>,
    pub findings: Findings,
    pub own_answer: OwnAnswer,
    /// The config's own globals that it has set to `nil`. Reading one of them is no slip.
    cleared: Table,
}

struct RunningChunk {
    assigned: BTreeMap<String, Assigned>,
    /// Assigning to one of these paths does not change what reading it gives.
    is_overridden: Box<dyn Fn(&str) -> bool>,
}

impl Environment {
    pub fn new(machine: &Machine, schema: Rc<Schema>) -> mlua::Result<Rc<Self>> {
        let lua = &machine.lua;
        let environment = Rc::new(Self {
            schema: schema.clone(),
            groups: RefCell::default(),
            standard: lua.create_table()?,
            running: RefCell::default(),
            has_handlers: Cell::new(false),
            findings: Findings::default(),
            own_answer: OwnAnswer::new(lua, schema.clone())?,
            cleared: lua.create_table()?,
        });
        let proxies = lua.load(include_str!("proxies.lua"));
        let proxies = proxies.set_name(format!("={LIBRARY_CHUNK}"));
        let new_proxy: Function = proxies.call(&machine.globals)?;
        let globals = environment.add_group(lua, "", machine.globals.clone(), &new_proxy)?;
        environment.show("_G", Value::Table(globals))?;
        let keep = |name: Value, value: Value| environment.standard.raw_set(name, value);
        machine.globals.for_each(keep)?;
        // Settings come last, so that one wins over a standard global of its name.
        for (path, item) in schema.items() {
            if matches!(item, Item::Group) {
                let proxy = environment.add_group(lua, path, lua.create_table()?, &new_proxy)?;
                environment.show(path, Value::Table(proxy))?;
            } else {
                environment.show_plain(lua, path, None)?;
            }
        }
        Ok(environment)
    }

    fn add_group(
        self: &Rc<Self>,
        lua: &Lua,
        path: &str,
        values: Table,
        new_proxy: &Function,
    ) -> mlua::Result<Table> {
        let group = lua.create_table()?;
        group.raw_set("values", &values)?;
        let is_known = self.callback(lua, path, |this, _, group, name, _| {
            Ok(this.known_path(group, &name).is_some())
        })?;
        let read = self.callback(lua, path, |this, lua, group, name, _| {
            this.read_missing(lua, group, &name)
        })?;
        group.raw_set("is_known", is_known)?;
        group.raw_set("read", read)?;
        group.raw_set("write", self.callback(lua, path, Self::assign)?)?;
        let proxy: Table = new_proxy.call(group)?;
        let group = Group {
            proxy: proxy.clone(),
            values,
        };
        self.groups.borrow_mut().insert(path.into(), group);
        Ok(proxy)
    }

    /// A Lua function of a name and a value, for one group.
    fn callback<R: IntoLuaMulti + 'static>(
        self: &Rc<Self>,
        lua: &Lua,
        group: &str,
        body: fn(&Self, &Lua, &str, Value, Value) -> mlua::Result<R>,
    ) -> mlua::Result<Function> {
        let environment = Rc::downgrade(self);
        let group = group.to_string();
        lua.create_function(move |lua, (name, value)| {
            let environment = environment.upgrade().ok_or(Error::CallbackDestructed)?;
            body(&environment, lua, &group, name, value)
        })
    }

    /// The table that is `_ENV`.
    pub fn globals(&self) -> Table {
        self.groups.borrow()[""].proxy.clone()
    }

    /// All that a config can change here is within reach of these.
    pub fn tables(&self) -> Vec<Table> {
        let groups = self.groups.borrow();
        let proxies = groups.values().map(|group| group.proxy.clone());
        proxies.chain([self.cleared.clone()]).collect()
    }

    fn values(&self, group: &str) -> Table {
        self.groups.borrow()[group].values.clone()
    }

    /// Sets what reading a path gives.
    pub fn show(&self, path: &str, value: Value) -> mlua::Result<()> {
        let (group, name) = schema::split(path);
        self.values(group).raw_set(name, value)
    }

    /// The same for a value that is no function. `None` is the default.
    pub fn show_plain(
        &self,
        lua: &Lua,
        path: &str,
        value: Option<&declaration::Value>,
    ) -> mlua::Result<()> {
        match value.or(self.schema.default(path)) {
            Some(value) => self.show(path, to_lua(lua, value)?),
            None => self.show(path, Value::Nil),
        }
    }

    pub fn shown(&self, path: &str) -> mlua::Result<Value> {
        let (group, name) = schema::split(path);
        self.values(group).raw_get(name)
    }

    /// The globals, and the fields of the standard tables, such as `math.floor`.
    pub fn defined_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (name, value) in named_fields(&self.values("")) {
            if let Value::Table(table) = value
                && STANDARD_TABLES.contains(&name.as_str())
            {
                names.extend(named_fields(&table).map(|(field, _)| format!("{name}.{field}")));
            }
            names.push(name);
        }
        names.sort();
        names
    }

    pub fn begin_chunk(&self, is_overridden: impl Fn(&str) -> bool + 'static) {
        self.running.replace(Some(RunningChunk {
            assigned: BTreeMap::new(),
            is_overridden: Box::new(is_overridden),
        }));
    }

    /// Returns what the chunk has assigned, by path.
    pub fn end_chunk(&self) -> BTreeMap<String, Assigned> {
        let running = self.running.take();
        running.map(|chunk| chunk.assigned).unwrap_or_default()
    }

    /// From now on it is a mod's handlers that run.
    pub fn begin_handlers(&self) {
        self.has_handlers.set(true);
    }

    fn is_loading(&self) -> bool {
        self.running.borrow().is_some()
    }

    fn known_path(&self, group: &str, name: &Value) -> Option<String> {
        let word = convert::word(name).filter(|word| !word.contains('.'))?;
        Some(schema::join(group, &word)).filter(|path| self.schema.contains(path))
    }

    fn read_missing(&self, lua: &Lua, group: &str, name: &Value) -> mlua::Result<Value> {
        if let Some(path) = self.known_path(group, name) {
            return self.shown(&path);
        }
        // Only a name can be misspelt. `ipairs` and `table.unpack` probe with numbers.
        let Some(word) = convert::word(name) else {
            return Ok(Value::Nil);
        };
        let path = schema::join(group, &word);
        if self.cleared.raw_get(path.as_str())? {
            return Ok(Value::Nil);
        }
        if let Some(function) = self.own_answer.global(&path) {
            return Ok(Value::Function(function));
        }
        let mut diagnostic = Diagnostic::error(format!("{} is not defined", quote(&path)));
        let location = if group.is_empty() {
            Location::UndefinedGlobal(path)
        } else {
            diagnostic = diagnostic.help(self.schema.suggest(&path));
            Location::Line
        };
        if self.is_loading() {
            // The chunk goes on, so that its other errors are found too.
            self.findings.add(lua, diagnostic, location);
            return Ok(Value::Nil);
        }
        let error = Error::runtime(&diagnostic.message);
        self.findings.replace(lua, diagnostic, location);
        Err(error)
    }

    /// Assigns each field of a table to a group.
    pub fn merge(&self, lua: &Lua, group: &str, table: &Table) -> mlua::Result<()> {
        if self.group_of(table).is_some() {
            return Ok(());
        }
        let is_proxy = |table: &Table| self.group_of(table).is_some();
        let fields = inherit::fields(lua, table, self.schema.members(group), is_proxy)?;
        if fields.may_have_more {
            let message = "the fields that a metatable's function computes are not read";
            let warning = Diagnostic::new(Severity::MildWarning, message);
            let warning = warning.help("put the settings in the table itself");
            self.findings
                .add(lua, warning, Location::Path(group.into()));
        }
        for (name, value) in fields.pairs {
            self.assign(lua, group, name, value)?;
        }
        Ok(())
    }

    /// The path of the group that this table is the proxy for.
    fn group_of(&self, table: &Table) -> Option<String> {
        let groups = self.groups.borrow();
        let (path, _) = groups.iter().find(|(_, group)| group.proxy == *table)?;
        Some(path.clone())
    }

    fn assign(&self, lua: &Lua, group: &str, name: Value, value: Value) -> mlua::Result<()> {
        let Some(path) = self.known_path(group, &name) else {
            return self.assign_unknown(lua, group, name, value);
        };
        if !self.is_loading() {
            return Err(Error::runtime(self.why_read_only(&path)));
        }
        if self.schema.is_group(&path) {
            return self.assign_group(lua, path, &value);
        }
        let value = convert::normalize(lua, &self.schema, &path, value)?;
        let mut running = self.running.borrow_mut();
        let Some(running) = running.as_mut() else {
            return Ok(());
        };
        if !(running.is_overridden)(&path) {
            match &value {
                Value::Nil => self.show_plain(lua, &path, None)?,
                value => self.show(&path, value.clone())?,
            }
        }
        let line = running_line(lua);
        running.assigned.insert(path, Assigned { value, line });
        Ok(())
    }

    fn why_read_only(&self, path: &str) -> String {
        if !self.has_handlers.get() {
            format!("a rule cannot change `{path}`")
        } else if self.schema.declaration().setting(path).is_some() {
            format!("a handler cannot assign `{path}`: write round.set {{ {path} = ... }}")
        } else {
            format!("a handler cannot change `{path}`")
        }
    }

    fn assign_group(&self, lua: &Lua, path: String, value: &Value) -> mlua::Result<()> {
        let error = match value {
            Value::Table(table) if self.group_of(table).is_some_and(|other| other != path) => {
                Diagnostic::error(format!("`{path}` cannot be a copy of another group"))
                    .help("name each action")
            }
            Value::Table(table) => return self.merge(lua, &path, table),
            _ => Diagnostic::error(format!("`{path}` must be a table, not {}", describe(value)))
                .help(format!("write `{path}.name = value`")),
        };
        self.findings.add(lua, error, Location::Path(path));
        Ok(())
    }

    fn assign_unknown(
        &self,
        lua: &Lua,
        group: &str,
        name: Value,
        value: Value,
    ) -> mlua::Result<()> {
        let path = convert::word(&name).map(|word| schema::join(group, &word));
        // A suggestion takes time, so none is made for a finding that would be dropped.
        let would_be_dropped = path.is_some() && self.findings.is_full(Severity::Warning);
        if self.is_loading() && !would_be_dropped {
            let diagnostic = match &path {
                Some(path) => unknown_name(&self.schema, path),
                None => Diagnostic::error(format!("{} has no name", describe(&value)))
                    .help("write `name = value`, and decimals with a point, as in 2.5"),
            };
            let location = Location::Path(path.clone().unwrap_or(group.into()));
            self.findings.add(lua, diagnostic, location);
        }
        if let Some(path) = path.filter(|_| value.is_nil()) {
            self.cleared.raw_set(path, true)?;
        }
        self.values(group).raw_set(name, value)
    }
}

fn named_fields(table: &Table) -> impl Iterator<Item = (String, Value)> {
    let fields = table
        .pairs::<Value, Value>()
        .take(MOST_DEFINED_NAMES)
        .flatten();
    fields.filter_map(|(name, value)| Some((convert::word(&name)?, value)))
}

fn unknown_name(schema: &Schema, path: &str) -> Diagnostic {
    let (group, _) = schema::split(path);
    let noun = if group.contains("keys") || schema::is_within(group, PAD_GROUP) {
        "action"
    } else {
        "setting"
    };
    let mut help = schema.suggest(path);
    if group.is_empty() {
        help += " (A variable of your own needs `local` in front.)";
    }
    let message = format!("there is no {noun} {}", quote(path));
    Diagnostic::new(Severity::Warning, message).help(help)
}
