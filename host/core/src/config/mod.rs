//! From Lua files and flags to checked settings, keys and rules.

mod diagnostic;
mod identity;
mod lua;
mod schema;
mod source;
mod stack;
mod syntax;
mod template;
#[cfg(test)]
mod testing;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use diagnostic::{Diagnostic, InvalidConfig, Place, Severity, render};
use lua::Given;
pub use lua::Rules;
use schema::Schema;
pub use source::{Assignment, File, Layers};
pub use stack::{Change, ConfigStack};
use syntax::Source;
pub use template::template;

use crate::declaration::{Declaration, Overrides, Rejection, Setting, Value};
use crate::input::{Binding, Bindings, keys_of};
use crate::stopwatch::Stopwatch;
use crate::text::one_line;

/// What a config needs of a game.
pub trait Configurable {
    fn declaration(&self) -> &Declaration;

    /// What the game holds against these settings, or else why it could not be asked.
    fn rejections(&self, overrides: &Overrides) -> Result<Vec<Rejection>, String>;
}

/// A config without errors.
#[derive(Clone)]
pub struct Config {
    /// The game's settings.
    pub overrides: Rc<Overrides>,
    pub bindings: Bindings,
    pub rules: Rc<Rules>,
    /// By path: all that was given, and what the files alone gave.
    given: BTreeMap<String, Value>,
    from_files: BTreeMap<String, Value>,
    reads: BTreeMap<String, identity::Reads>,
}

pub struct Loaded {
    /// `None` if there is an error.
    pub config: Option<Config>,
    pub diagnostics: Vec<Diagnostic>,
    pub printed: Vec<crate::text::Message>,
}

fn has_error(diagnostics: &[Diagnostic]) -> bool {
    diagnostics
        .iter()
        .any(|diagnostic| diagnostic.severity == Severity::Error)
}

fn chunks(layers: &Layers, declaration: &Declaration, faults: &mut Vec<Diagnostic>) -> Vec<Source> {
    let mut chunks = Vec::new();
    for file in &layers.files {
        match &file.text {
            Ok(text) => chunks.push(Source::file(&file.name, text)),
            Err(why) => faults.push(
                Diagnostic::error(format!("cannot read the config: {why}")).at(Place {
                    source: file.name.clone(),
                    ..Place::default()
                }),
            ),
        }
    }
    for assignment in layers.flags.iter().chain(&layers.changes) {
        chunks.push(Source::assignment(
            &assignment.origin,
            assignment.lua(declaration),
        ));
    }
    chunks
}

fn check_keys(given: &BTreeMap<String, Given>, faults: &mut Vec<Diagnostic>) {
    let mut chosen: Vec<_> = given
        .iter()
        .filter(|(path, _)| path.contains("keys."))
        .collect();
    chosen.sort_by_key(|(_, given)| (given.chunk, given.place.line));
    let mut owners = BTreeMap::new();
    for (path, given) in chosen {
        for key in keys_of(&given.value) {
            if let Some(other) = owners.insert(key, path) {
                let fault = Diagnostic::error(format!(
                    "the key `{key}` is bound twice: to `{other}` and to `{path}`"
                ));
                faults.push(
                    fault
                        .at(given.place.clone())
                        .help("give one of them another key"),
                );
            }
        }
    }
}

fn check_with_game(
    game: &dyn Configurable,
    overrides: &Overrides,
    given: &BTreeMap<String, Given>,
    faults: &mut Vec<Diagnostic>,
) {
    // A setting that was left alone can be rejected because of one that was not.
    let latest = overrides
        .keys()
        .filter_map(|name| given.get(name))
        .max_by_key(|given| (given.chunk, given.place.line));
    let place = |name: &str| given.get(name).or(latest).map(|given| given.place.clone());
    match game.rejections(overrides) {
        Ok(rejections) => {
            let fault = |Rejection {
                             setting: name,
                             reason: why,
                         }: &Rejection| {
                Diagnostic::error(format!("the game rejects `{name}`: {why}")).at(place(name))
            };
            faults.extend(
                rejections
                    .iter()
                    .take(diagnostic::MOST_DIAGNOSTICS)
                    .map(fault),
            );
        }
        // With nothing set, this is the game's fault alone, and the round will show it.
        Err(_) if overrides.is_empty() => {}
        Err(fault) => faults.push(
            Diagnostic::error(fault.split_whitespace().collect::<Vec<_>>().join(" ")).at(place("")),
        ),
    }
}

pub fn load(game: &dyn Configurable, stopwatch: &Rc<dyn Stopwatch>, layers: &Layers) -> Loaded {
    let (declaration, mut diagnostics) = (game.declaration(), Vec::new());
    let chunks = chunks(layers, declaration, &mut diagnostics);
    let lua::Evaluated {
        given,
        from_files,
        rules,
        reads,
    } = match lua::evaluate(
        chunks,
        Schema::new(declaration),
        stopwatch,
        &mut diagnostics,
    ) {
        Ok(evaluated) => evaluated,
        Err(why) => {
            diagnostics.push(Diagnostic::error(format!("Lua failed: {why}")));
            return Loaded {
                config: None,
                diagnostics,
                printed: Vec::new(),
            };
        }
    };
    let values: BTreeMap<_, _> = given
        .iter()
        .map(|(path, given)| (path.clone(), given.value.clone()))
        .collect();
    let overrides: Overrides = values
        .iter()
        .filter(|(path, _)| !path.contains('.'))
        .map(|(k, v)| (k.clone(), v.clone()))
        .collect();
    check_keys(&given, &mut diagnostics);
    check_with_game(game, &overrides, &given, &mut diagnostics);
    let bindings = Bindings::new(declaration, &values, |loser, key, taker| {
        let warning = Diagnostic::new(
            Severity::Caution,
            format!("`{loser}` has no key left, because `{taker}` takes `{key}`"),
        );
        diagnostics.push(
            warning
                .at(given.get(taker).map(|given| given.place.clone()))
                .help(format!("give it another: {loser} = \"...\"")),
        );
    });
    diagnostics.sort_by_key(|d| {
        (
            d.severity != Severity::Error,
            d.place
                .as_ref()
                .map(|place| (place.source.clone(), place.line)),
        )
    });
    let printed = rules.take_printed();
    let config = Config {
        overrides: overrides.into(),
        bindings,
        rules: rules.into(),
        given: values,
        from_files,
        reads,
    };
    Loaded {
        config: (!has_error(&diagnostics)).then_some(config),
        diagnostics,
        printed,
    }
}

fn means_the_same(one: Option<&Value>, other: Option<&Value>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => one.means_the_same_as(other),
        _ => one == other,
    }
}

/// The settings that differ, each as `speed 2 → 6`.
pub fn changes<'a>(
    settings: impl IntoIterator<Item = &'a Setting>,
    old: &Overrides,
    new: &Overrides,
) -> Vec<String> {
    let spell = |value: Option<&Value>| {
        value.map_or("default".into(), |value| {
            one_line(value.to_string().trim_matches('"'), 24)
        })
    };
    let change = |Setting { name, default, .. }: &Setting| {
        let [before, after] = [old, new].map(|values| values.get(name).or(default.as_ref()));
        (!means_the_same(before, after)).then(|| match (spell(before), spell(after)) {
            (before, after) if before == after || before.is_empty() || after.is_empty() => {
                format!("{name} changed")
            }
            (before, after) => format!("{name} {before} → {after}"),
        })
    };
    settings.into_iter().filter_map(change).collect()
}

impl Config {
    /// The last good config, carried over to a build that the files do not suit.
    pub fn adapted_to(&self, declaration: &Declaration) -> Self {
        Self {
            bindings: Bindings::new(declaration, &self.given, |_, _, _| {}),
            ..self.clone()
        }
    }

    /// The window's scale, unless the host is to choose.
    pub fn scale(&self) -> Option<usize> {
        self.given
            .get(schema::SCALE)?
            .number()
            .map(|scale| scale as usize)
            .filter(|&scale| scale > 0)
    }

    pub fn volume(&self) -> f32 {
        self.given
            .get(schema::VOLUME)
            .and_then(Value::number)
            .unwrap_or(1.0) as f32
    }

    pub fn given(&self, path: &str) -> Option<&Value> {
        self.given.get(path)
    }

    pub fn files_agree(&self, other: &Self, path: &str) -> bool {
        self.from_files.get(path) == other.from_files.get(path)
    }

    /// Whether what `rule` answered under the `old` settings still holds under these.
    pub fn keeps_answers(&self, rule: &str, old: &Overrides) -> bool {
        let mut pending = vec![rule];
        let mut seen = std::collections::BTreeSet::from([rule]);
        while let Some(name) = pending.pop() {
            match (old.get(name), self.overrides.get(name)) {
                (Some(Value::Function(before)), Some(Value::Function(after))) => {
                    if before.essence.unwrap_or(before.hash) != after.essence.unwrap_or(after.hash)
                    {
                        return false;
                    }
                    let names = old.keys().chain(self.overrides.keys());
                    let read = names.filter(|other| self.reads[name].includes(other));
                    pending.extend(read.map(String::as_str).filter(|other| seen.insert(other)));
                }
                (before, after) if before != after => return false,
                _ => {}
            }
        }
        !self.rules.has_failed(rule)
    }

    /// The settings and keys that differ from an older config's.
    pub fn changes_since(&self, old: &Self, declaration: &Declaration) -> Vec<String> {
        let settings = changes(
            declaration.settings.iter().chain(&schema::host_settings()),
            &old.given,
            &self.given,
        );
        let keys = self.bindings.0.iter().filter_map(|after| {
            let before = old
                .bindings
                .0
                .iter()
                .find(|before| before.path == after.path && before.keys != after.keys)?;
            let spell = |binding: &Binding| {
                if binding.keys.is_empty() {
                    "none".into()
                } else {
                    binding.spell_keys()
                }
            };
            Some(format!(
                "{} {} → {}",
                after.path,
                spell(before),
                spell(after)
            ))
        });
        settings.into_iter().chain(keys).collect()
    }
}
