//! The globals of a config. `_ENV`, `keys` and `host` are empty tables that pass every read and
//! write to this module, so that none goes unnoticed.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};

use indexmap::IndexMap;
use mlua::{Error, Lua, Table, Value};

use super::convert::{self, describe, to_lua};
use super::machine::{Machine, SourceLine, running_line};
use crate::config::diagnostic::MOST_DIAGNOSTICS;
use crate::config::diagnostic::{Diagnostic, Severity};
use crate::config::schema::{self, Item, Schema};
use crate::text::{nearest, one_line, quote};

/// A fault whose line is still to be found: from the path that it concerns, or else from the spot.
pub struct Finding {
    pub fault: Diagnostic,
    pub path: Option<String>,
    pub spot: Option<SourceLine>,
}

pub struct Environment {
    pub schema: Schema,
    /// For each group, the values that reading it gives.
    known: BTreeMap<String, Table>,
    /// What the running chunk has assigned.
    pub assigned: RefCell<IndexMap<String, (Value, Option<SourceLine>)>>,
    pub findings: RefCell<Vec<Finding>>,
    /// A later layer sets these, so assigning to them does not change what reading them gives.
    pub pinned: RefCell<BTreeSet<String>>,
    /// From here on it is rules that run.
    pub loaded: Cell<bool>,
}

const CLOSED: [&str; 16] = [
    "io",
    "os",
    "require",
    "dofile",
    "loadfile",
    "load",
    "package",
    "debug",
    "coroutine",
    "setmetatable",
    "getmetatable",
    "rawget",
    "rawset",
    "collectgarbage",
    "xpcall",
    "_G",
];

impl Environment {
    /// Returns the environment, and the table that is `_ENV`.
    pub fn new(machine: &Machine, schema: Schema) -> mlua::Result<(Rc<Self>, Table)> {
        let (lua, mut known) = (
            &machine.lua,
            BTreeMap::from([(String::new(), machine.library.clone())]),
        );
        for (path, _) in schema
            .items()
            .filter(|(_, item)| matches!(item, Item::Group))
        {
            known.insert(path.into(), lua.create_table()?);
        }
        let (assigned, findings, pinned) = Default::default();
        let environment = Rc::new(Self {
            schema,
            known,
            assigned,
            findings,
            pinned,
            loaded: false.into(),
        });
        for (path, item) in environment.schema.items() {
            match item {
                Item::Group => {
                    environment.show(path, Value::Table(environment.proxy(lua, path)?))?
                }
                _ => environment.show_default(lua, path)?,
            }
        }
        let globals = environment.proxy(lua, "")?;
        Ok((environment, globals))
    }

    fn proxy(self: &Rc<Self>, lua: &Lua, group: &str) -> mlua::Result<Table> {
        let hook = |action: fn(&Self, &Lua, &str, Value, Value) -> mlua::Result<Value>| {
            let (environment, group): (Weak<Self>, String) = (Rc::downgrade(self), group.into());
            lua.create_function(move |lua, (_, name, value): (Value, Value, Value)| {
                environment.upgrade().map_or(Ok(Value::Nil), |environment| {
                    action(&environment, lua, &group, name, value)
                })
            })
        };
        let (proxy, known) = (lua.create_table()?, &self.known[group]);
        known.set_metatable(Some(
            lua.create_table_from([("__index", hook(Self::read_missing)?)])?,
        ))?;
        let write = hook(|environment, lua, group, name, value| {
            environment
                .assign(lua, group, name, value)
                .map(|()| Value::Nil)
        })?;
        let pairs = lua.globals().get::<mlua::Function>("pairs")?.bind(known)?;
        proxy.set_metatable(Some(lua.create_table_from([
            ("__index", Value::Table(known.clone())),
            ("__newindex", Value::Function(write)),
            ("__pairs", Value::Function(pairs)),
        ])?))?;
        Ok(proxy)
    }

    /// Sets what reading a path gives.
    pub fn show(&self, path: &str, value: Value) -> mlua::Result<()> {
        let (group, name) = schema::split(path);
        self.known[group].raw_set(name, value)
    }

    pub fn show_default(&self, lua: &Lua, path: &str) -> mlua::Result<()> {
        self.show(
            path,
            self.schema
                .default(path)
                .map_or(Ok(Value::Nil), |default| to_lua(lua, default))?,
        )
    }

    pub fn shown(&self, path: &str) -> mlua::Result<Value> {
        let (group, name) = schema::split(path);
        self.known[group].raw_get(name)
    }

    fn report(&self, lua: &Lua, fault: Diagnostic, path: Option<String>) {
        let (mut findings, spot) = (self.findings.borrow_mut(), running_line(lua));
        let alike = findings
            .iter()
            .filter(|found| found.fault.severity == fault.severity);
        if alike.clone().count() < MOST_DIAGNOSTICS
            && !alike
                .clone()
                .any(|found| found.fault == fault && found.spot == spot)
        {
            findings.push(Finding { fault, path, spot });
        }
    }

    fn read_missing(&self, lua: &Lua, group: &str, name: Value, _: Value) -> mlua::Result<Value> {
        let name = name.as_string().map_or_else(
            || describe(&name),
            |name| one_line(&name.to_string_lossy(), 64),
        );
        let path = schema::join(group, &name);
        if self.schema.contains(&path) {
            return self.shown(&path);
        } else if self.loaded.get() {
            return Err(Error::runtime(format!("{} is not defined", quote(&path))));
        }
        let help = match name.to_lowercase().as_str() {
            _ if !group.is_empty() => self.schema.suggest(&path),
            "yes" | "no" | "on" | "off" | "true" | "false" => "write `true` or `false`".into(),
            _ if CLOSED.contains(&name.as_str()) => {
                "configs get shared, so they reach no files, programs or metatables".into()
            }
            _ => match nearest(&name, self.schema.members("")) {
                Some(known) => format!("did you mean `{known}`, or the text \"{name}\" in quotes?"),
                None => {
                    format!("text needs quotes, as in \"{name}\", and a comment starts with `--`")
                }
            },
        };
        self.report(
            lua,
            Diagnostic::error(format!("{} is not defined", quote(&path))).help(help),
            None,
        );
        Ok(Value::Nil)
    }

    /// Assigns each field of a table to a group.
    pub fn merge(&self, lua: &Lua, group: &str, table: &Table) -> mlua::Result<()> {
        let mut fields: Vec<(Value, Value)> = table
            .pairs()
            .take(2 * self.schema.items().len())
            .collect::<mlua::Result<_>>()?;
        // Lua's own order differs from run to run.
        fields.sort_by_cached_key(|(name, _)| describe(name));
        fields
            .into_iter()
            .try_for_each(|(name, value)| self.assign(lua, group, name, value))
    }

    fn assign(&self, lua: &Lua, group: &str, name: Value, value: Value) -> mlua::Result<()> {
        let Some(word) = name
            .as_string()
            .map(|name| one_line(&name.to_string_lossy(), 64))
        else {
            let fault = Diagnostic::error(format!("{} has no name", describe(&value)));
            self.report(
                lua,
                fault.help("write `name = value`, and decimals with a point, as in 2.5"),
                Some(group.into()),
            );
            return Ok(());
        };
        let path = schema::join(group, &word);
        match (
            self.schema.item(&path).filter(|_| !word.contains('.')),
            self.loaded.get(),
            &value,
        ) {
            (Some(_), true, _) => {
                return Err(Error::runtime(format!("a rule cannot change `{path}`")));
            }
            // Only the groups themselves have metatables, and they are empty.
            (Some(Item::Group), _, Value::Table(table))
                if table.metatable().is_some() && self.shown(&path)? != value =>
            {
                self.report(
                    lua,
                    Diagnostic::error(format!("`{path}` cannot be a copy of another group"))
                        .help("name each action"),
                    Some(path),
                );
            }
            (Some(Item::Group), _, Value::Table(table)) => self.merge(lua, &path, table)?,
            (Some(Item::Group), ..) => {
                let fault = Diagnostic::error(format!(
                    "`{path}` must be a table, not {}",
                    describe(&value)
                ));
                self.report(
                    lua,
                    fault.help(format!("write `{path}.name = value`")),
                    Some(path),
                );
            }
            (Some(item), ..) => {
                // What is read back is the value in force: 8 for "8". A list stays the same table.
                let plain = match item {
                    Item::Setting(setting) if value.is_string() => {
                        convert::setting(setting, &value).ok()
                    }
                    Item::Keys(_) if !value.is_table() => convert::keys(&path, &value).ok(),
                    _ => None,
                };
                let value = plain.map_or(Ok(value), |plain| to_lua(lua, &plain))?;
                match self.pinned.borrow().contains(&path) {
                    false if value.is_nil() => self.show_default(lua, &path)?,
                    false => self.show(&path, value.clone())?,
                    true => {}
                }
                self.assigned
                    .borrow_mut()
                    .insert(path, (value, running_line(lua)));
            }
            (None, loaded, _) => {
                if !loaded && self.findings.borrow().len() < MOST_DIAGNOSTICS {
                    self.report_unknown(lua, group, path);
                }
                self.known[group].raw_set(name, value)?;
            }
        }
        Ok(())
    }

    fn report_unknown(&self, lua: &Lua, group: &str, path: String) {
        let what = if group.contains("keys") {
            "action"
        } else {
            "setting"
        };
        let own = if group.is_empty() {
            " (A variable of your own needs `local` in front.)"
        } else {
            ""
        };
        let fault = Diagnostic::new(
            Severity::Mistake,
            format!("there is no {what} {}", quote(&path)),
        );
        self.report(
            lua,
            fault.help(self.schema.suggest(&path) + own),
            Some(path),
        );
    }
}
