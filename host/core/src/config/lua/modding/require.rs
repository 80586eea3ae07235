//! `require`, which loads a file from the folder of the one that calls it, or from below that.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use mlua::{Error, Function, Lua, Table, Value};

use super::api::fail;
use crate::config::lua::convert::{describe, excerpt};
use crate::config::lua::interpreter::{Code, Interpreter};
use crate::config::lua::machine::running_line;
use crate::config::syntax::{Source, hints};
use crate::limits;
use crate::mods::LuaFile;
use crate::text::quote;

/// Reads a file by its path from the top file's folder, or says why it cannot.
pub type Reader = Box<dyn Fn(&str) -> Result<LuaFile, String>>;

/// Serves one top file, and all that it requires.
pub struct Requirer {
    interpreter: Weak<Interpreter>,
    read: Reader,
    /// The globals of the files.
    environment: Table,
    /// By path.
    files: RefCell<BTreeMap<String, Rc<Code>>>,
    bytes: Cell<usize>,
    /// What each file has returned, by path.
    results: Table,
    /// The function of each file, by path. A file can change its `_ENV`, so snapshots need them.
    functions: Table,
    /// The paths of the files that are running.
    loading: RefCell<Vec<String>>,
    /// Once the top file has run, no more is read: it would be in no hash and no journal.
    is_closed: Cell<bool>,
}

impl Requirer {
    pub fn new(
        interpreter: &Rc<Interpreter>,
        environment: Table,
        read: Reader,
    ) -> mlua::Result<Rc<Self>> {
        Ok(Rc::new(Self {
            interpreter: Rc::downgrade(interpreter),
            read,
            environment,
            files: RefCell::default(),
            bytes: Cell::new(0),
            results: interpreter.machine.lua.create_table()?,
            functions: interpreter.machine.lua.create_table()?,
            loading: RefCell::default(),
            is_closed: Cell::new(false),
        }))
    }

    pub fn function(self: &Rc<Self>, lua: &Lua) -> mlua::Result<Function> {
        let requirer = self.clone();
        lua.create_function(move |lua, name: Value| requirer.require(lua, &name))
    }

    /// All that a mod can change here is within reach of these.
    pub fn tables(&self) -> [Table; 2] {
        [self.results.clone(), self.functions.clone()]
    }

    /// Compiles what this code and those files name in a `require`, so that a handler or a rule
    /// can load it later. A file that is missing is an error only then.
    pub fn read_ahead(&self, code: &Rc<Code>) {
        let mut pending = vec![(String::new(), code.clone())];
        while let Some((own_path, code)) = pending.pop() {
            for name in code.chunk.required_names() {
                let count = self.files.borrow().len();
                let found = self.find(&own_path, name);
                if self.files.borrow().len() > count {
                    pending.extend(found);
                }
            }
        }
    }

    /// Returns all the files, by path.
    pub fn close(&self) -> BTreeMap<String, Rc<Code>> {
        self.is_closed.set(true);
        self.files.borrow().clone()
    }

    /// The file at this path, compiled.
    pub fn open(&self, path: &str) -> Result<Rc<Code>, String> {
        if let Some(code) = self.files.borrow().get(path) {
            return Ok(code.clone());
        }
        let interpreter = self.interpreter.upgrade();
        let Some(interpreter) = interpreter.filter(|_| !self.is_closed.get()) else {
            return Err("it was not there, or not named, when the config loaded".into());
        };
        let file = (self.read)(path)?;
        if self.bytes.get() + file.text.len() > limits::REQUIRED_BYTES {
            let limit = limits::size(limits::REQUIRED_BYTES);
            return Err(format!("the required files pass the limit of {limit}"));
        }
        self.bytes.set(self.bytes.get() + file.text.len());
        let source = Source::file(&file.name, &file.text);
        let code = interpreter.compile_required(source, &self.environment);
        let kept = self.functions.raw_set(path, code.function.as_ref());
        kept.map_err(|why| why.to_string())?;
        self.files.borrow_mut().insert(path.into(), code.clone());
        Ok(code)
    }

    /// Looks beside the file at `own_path` first, and then beside the top file.
    fn find(&self, own_path: &str, name: &str) -> Result<(String, Rc<Code>), String> {
        let path = path_of(name);
        if let Some((folder, _)) = own_path.rsplit_once('/') {
            let nearby = format!("{folder}/{path}");
            if let Ok(code) = self.open(&nearby) {
                return Ok((nearby, code));
            }
        }
        match self.open(&path) {
            Ok(code) => Ok((path, code)),
            Err(why) => {
                let why = hints::for_closed_library(name).unwrap_or(&why);
                Err(format!("cannot require {}: {why}", quote(&path)))
            }
        }
    }

    fn calling_path(&self, lua: &Lua) -> String {
        let chunk = running_line(lua).map(|line| line.chunk);
        let files = self.files.borrow();
        let caller = files.iter().find(|(_, code)| Some(code.number) == chunk);
        caller.map(|(path, _)| path.clone()).unwrap_or_default()
    }

    fn require(&self, lua: &Lua, name: &Value) -> mlua::Result<Value> {
        let Value::String(name) = name else {
            return fail(format!(
                "`require` takes a file's name in quotes, not {}",
                describe(name)
            ));
        };
        let name = excerpt(name, limits::RELATIVE_PATH_BYTES);
        let found = self.find(&self.calling_path(lua), &name);
        let (path, code) = found.map_err(Error::runtime)?;
        if self.loading.borrow().contains(&path) {
            return fail(format!(
                "{} is required while it is still loading: two files must not require each other",
                quote(&path)
            ));
        }
        match self.results.raw_get(path.as_str())? {
            Value::Nil => self.run(&path, &code),
            result => Ok(result),
        }
    }

    fn run(&self, path: &str, code: &Code) -> mlua::Result<Value> {
        let Some(function) = &code.function else {
            return fail(format!("cannot require {}: it has errors", quote(path)));
        };
        self.loading.borrow_mut().push(path.into());
        let result = function.call(());
        self.loading.borrow_mut().pop();
        let result = match result? {
            Value::Nil => Value::Boolean(true),
            other => other,
        };
        self.results.raw_set(path, &result)?;
        Ok(result)
    }
}

/// `levels.easy`, `levels/easy` and `levels/easy.lua` are one file. A path that leads out of the
/// folder stays as it is, so that it is refused as such.
fn path_of(name: &str) -> String {
    let name = name.strip_prefix("./").unwrap_or(name);
    let stem = name.strip_suffix(".lua").unwrap_or(name);
    if stem.contains('/') {
        format!("{stem}.lua")
    } else {
        format!("{}.lua", stem.replace('.', "/"))
    }
}
