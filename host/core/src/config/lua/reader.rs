//! Reads a Lua value as a setting's. The setting's type leads the way down a table, so a cyclic or
//! very deep one is simply of the wrong type. Nothing here runs a config's code.

use std::collections::BTreeMap;

use mlua::Table;

use super::convert::{describe, scalar, word};
use super::inherit;
use crate::config::diagnostic::Diagnostic;
use crate::config::syntax::parts::Step;
use crate::declaration::{Kind, LARGEST_BOUND, Setting, Value, nearest_color};
use crate::limits;
use crate::text::{nearest, quote, suggest};

/// What a value counts towards a setting's size, besides its text.
const VALUE_BYTES: usize = 8;

/// A number in a rule's result that lay outside its bounds.
pub struct Clamping {
    /// As in `result.speed`. `None` if the number is all of the result.
    pub part: Option<String>,
    pub number: f64,
    pub bounds: (f64, f64),
}

pub struct Reader<'a> {
    root: &'a Setting,
    /// A rule's result is brought within its bounds, where any other value is refused.
    is_result: bool,
    pub first_clamping: Option<Clamping>,
    /// The way to the value that is being read. After an error, it leads to what is wrong.
    pub path: Vec<Step<'a>>,
    /// One table can stand in a list many times over, so the size of the source is no bound.
    bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(root: &'a Setting) -> Self {
        Self {
            root,
            is_result: false,
            first_clamping: None,
            path: Vec::new(),
            bytes: 0,
        }
    }

    pub fn for_result_of(rule: &'a Setting) -> Self {
        Self {
            is_result: true,
            ..Self::new(rule)
        }
    }

    pub fn read(&mut self, value: &mlua::Value) -> Result<Value, Diagnostic> {
        self.read_part(self.root, self.root.lists, value)
    }

    /// Reads a value that lies inside `lists` lists.
    fn read_part(
        &mut self,
        setting: &'a Setting,
        lists: usize,
        value: &mlua::Value,
    ) -> Result<Value, Diagnostic> {
        self.count(VALUE_BYTES + value.as_string().map_or(0, |text| text.as_bytes().len()))?;
        let wrong = || self.wrong(setting, lists, &describe(value));
        match value.as_table() {
            Some(table) if lists > 0 => self.read_list(setting, lists, table),
            None if lists > 0 => Err(wrong().help("write a list in braces: { first, second }")),
            Some(table) if setting.kind == Kind::Record => self.read_record(setting, table),
            None if setting.kind == Kind::Record => Err(wrong().help(how_to_write(setting))),
            _ => self.read_leaf(setting, value),
        }
    }

    fn count(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.bytes += bytes;
        if self.bytes > limits::SETTING_BYTES {
            let name = self.root_name();
            let limit = limits::size(limits::SETTING_BYTES);
            let message = format!("`{name}` is larger than the limit of {limit}");
            return Err(Diagnostic::error(message));
        }
        Ok(())
    }

    fn read_list(
        &mut self,
        setting: &'a Setting,
        lists: usize,
        table: &Table,
    ) -> Result<Value, Diagnostic> {
        let items = inherit::items(table).map_err(|found| {
            let error = self.wrong(setting, lists, found);
            match setting.kind {
                Kind::Record => error.help("each item has its own braces: { { ... }, { ... } }"),
                _ => error,
            }
        })?;
        let mut list = Vec::new();
        for item in items {
            self.path.push(Step::Item(list.len() + 1));
            list.push(self.read_part(setting, lists - 1, &item)?);
            self.path.pop();
        }
        Ok(Value::List(list))
    }

    fn read_record(&mut self, record: &'a Setting, table: &Table) -> Result<Value, Diagnostic> {
        self.refuse_unknown_keys(record, table)?;
        let mut fields = BTreeMap::new();
        for (index, field) in record.fields.iter().enumerate() {
            let given = inherit::record_field(table, index, &field.name);
            if given.is_nil() && field.is_required() {
                let message = format!("`{}` needs the field `{}`", self.name(), field.name);
                let help = format!("`{}` is {}", field.name, field.expectation(field.lists));
                return Err(Diagnostic::error(message).help(help));
            }
            if field.optional {
                self.count(size_of::<u32>())?;
            }
            if !given.is_nil() {
                self.path.push(Step::Field {
                    name: field.name.as_str().into(),
                    position: Some(index + 1),
                });
                let value = self.read_part(field, field.lists, &given)?;
                self.path.pop();
                fields.insert(field.name.clone(), value);
            } else if let Some(default) = &field.default {
                self.count(VALUE_BYTES + field.encode(default).map_or(0, |bytes| bytes.len()))?;
                fields.insert(field.name.clone(), default.clone());
            }
        }
        Ok(Value::Record(fields))
    }

    fn refuse_unknown_keys(&mut self, record: &Setting, table: &Table) -> Result<(), Diagnostic> {
        let unknown = inherit::own_keys(table).filter(|key| !is_key_of(record, key));
        // Lua's own order of keys can differ from run to run.
        let Some(key) = unknown.min_by_key(describe) else {
            return Ok(());
        };
        let name = self.name();
        let names = record.fields.iter().map(|field| field.name.as_str());
        let error = match (word(&key), key) {
            (Some(word), _) => {
                let message = format!("`{name}` has no field {}", quote(&word));
                let error = Diagnostic::error(message).help(suggest(&word, names));
                self.path.push(Step::Field {
                    name: word.into(),
                    position: None,
                });
                error
            }
            (_, mlua::Value::Integer(1..)) => {
                Diagnostic::error(format!("`{name}` has more values than fields"))
                    .help(how_to_write(record))
            }
            (_, key) => Diagnostic::error(format!("`{name}` has {} as a key", describe(&key)))
                .help(how_to_write(record)),
        };
        Err(error)
    }

    fn read_leaf(&mut self, setting: &Setting, value: &mlua::Value) -> Result<Value, Diagnostic> {
        match scalar(setting, value) {
            Some(Value::Number(number)) if self.is_result => Ok(self.clamp(setting, number)),
            Some(leaf) if setting.admits_leaf(&leaf) => Ok(leaf),
            _ => {
                let error = self.wrong(setting, 0, &describe(value));
                Err(match leaf_hint(setting, value) {
                    Some(hint) => error.help(hint),
                    None => error,
                })
            }
        }
    }

    fn clamp(&mut self, setting: &Setting, number: f64) -> Value {
        let clamped = setting.clamp(number);
        let is_only_rounded = setting.kind == Kind::Integer && clamped == number.floor();
        if clamped != number && !is_only_rounded && self.first_clamping.is_none() {
            let is_part = !self.path.is_empty();
            self.first_clamping = Some(Clamping {
                part: is_part.then(|| self.name()),
                number,
                bounds: setting.bounds(),
            });
        }
        Value::Number(clamped)
    }

    fn root_name(&self) -> &str {
        if self.is_result {
            "result"
        } else {
            &self.root.name
        }
    }

    /// Of the value that is being read, as in `foes[2].speed`.
    fn name(&self) -> String {
        let mut name = self.root_name().to_string();
        for step in &self.path {
            match step {
                Step::Item(index) => name += &format!("[{index}]"),
                Step::Field { name: field, .. } => name += &format!(".{field}"),
            }
        }
        name
    }

    fn wrong(&self, setting: &Setting, lists: usize, found: &str) -> Diagnostic {
        let takes_any_number =
            self.is_result && lists == 0 && matches!(setting.kind, Kind::Integer | Kind::Number);
        let wanted = if takes_any_number {
            "a number".into()
        } else {
            setting.expectation(lists)
        };
        let name = self.name();
        let is_all_of_a_rule = self.root.is_rule() && self.path.is_empty();
        Diagnostic::error(match (is_all_of_a_rule, self.is_result) {
            (true, true) => format!("it returned {found}, not {wanted}"),
            (true, false) => format!("`{name}` must be {wanted}, or a function, not {found}"),
            (false, _) => format!("`{name}` must be {wanted}, not {found}"),
        })
    }
}

fn is_key_of(record: &Setting, key: &mlua::Value) -> bool {
    match key {
        mlua::Value::String(name) => record.fields.iter().any(|field| *name == field.name),
        mlua::Value::Integer(position) => (1..=record.fields.len() as i64).contains(position),
        _ => false,
    }
}

fn how_to_write(record: &Setting) -> String {
    let spell = |field: &Setting| format!(" {} = ...", field.name);
    let fields: Vec<String> = record.fields.iter().map(spell).collect();
    format!("write {{{} }}", fields.join(","))
}

/// Advice for a single value that the setting does not admit.
fn leaf_hint(setting: &Setting, value: &mlua::Value) -> Option<String> {
    let text = word(value).unwrap_or_default();
    let meant = match setting.kind {
        Kind::Color => nearest_color(&text)?,
        Kind::Choice => nearest(&text, setting.choices.iter().map(String::as_str))?.into(),
        Kind::Integer | Kind::Number if text.contains(',') => {
            return Some("write decimals with a point, as in 2.5".into());
        }
        Kind::Integer | Kind::Number if setting.min.is_none() || setting.max.is_none() => {
            let number = scalar(setting, value)?.number()?;
            if number.abs() <= LARGEST_BOUND {
                return None;
            }
            return Some(format!("no number may pass {LARGEST_BOUND:e}"));
        }
        _ => return None,
    };
    Some(format!("did you mean \"{meant}\"?"))
}
