//! `all.lua`: the host's settings and keys for every game.
//!
//! It runs in a Lua state of its own, which knows no game. What it gives is added once the game's
//! config is complete. So no config can read it, and no hash covers it.

use std::rc::Rc;

use super::merge::Winners;
use super::{Configurable, Resolution, Resolver};
use crate::config::diagnostic::{Diagnostic, InvalidConfig, Severity};
use crate::config::layer::Values;
use crate::config::schema::Schema;
use crate::config::source::File;
use crate::config::{Place, schema};
use crate::declaration::{Declaration, Overrides, Rejection, Value};
use crate::input::{Bindings, Key, Target, keys_of};
use crate::stopwatch::Stopwatch;
use crate::text::Message;

const SCOPE: &str =
    "all.lua holds only `host.*` settings, and all else goes in a game's own config";

#[derive(Clone, Default)]
pub struct AllGames {
    /// As it is now, good or not.
    pub file: Option<File>,
    /// From the last text that ran to its end.
    winners: Winners,
    /// None is an error, since no game's config depends on this file.
    pub diagnostics: Vec<Diagnostic>,
}

/// What a config is resolved for where no game is played.
#[derive(Default)]
pub struct NoGame(Declaration);

impl Configurable for NoGame {
    fn declaration(&self) -> &Declaration {
        &self.0
    }

    fn rejections(&self, _: &Overrides) -> Result<Vec<Rejection>, String> {
        Ok(Vec::new())
    }
}

impl AllGames {
    /// Runs the file as it is now, and returns what it printed.
    pub fn update(&mut self, file: Option<File>, stopwatch: &Rc<dyn Stopwatch>) -> Vec<Message> {
        self.file = file.clone();
        // Most people have none, and should not wait for a second Lua.
        let Some(file) = file.filter(|file| file.text.as_deref() != Ok("")) else {
            self.winners.clear();
            self.diagnostics.clear();
            return Vec::new();
        };
        let mut printed = Vec::new();
        let found = match resolve_alone(file, stopwatch) {
            Ok(resolution) => {
                printed.extend_from_slice(&resolution.live.evaluation.printed);
                if resolution.is_valid() {
                    self.winners = resolution.winners;
                }
                resolution.diagnostics
            }
            Err(InvalidConfig(found)) => found,
        };
        // Which keys are left over depends on the game, and is told with its config.
        let matters = |found: &Diagnostic| found.severity != Severity::MildWarning;
        self.diagnostics = found.into_iter().filter(matters).map(as_warning).collect();
        printed
    }

    pub fn value(&self, path: &str) -> Option<&Value> {
        self.winners.get(path)?.value.as_ref()
    }

    pub(super) fn place_of(&self, path: &str) -> Option<Place> {
        Some(self.winners.get(path)?.place.clone())
    }

    /// What it adds to a game's config: the values that the config does not give. It takes no key
    /// from the game or the config, and adds a diagnostic for each that it cannot have.
    pub(super) fn values_under(
        &self,
        config: &Winners,
        own_bindings: &Bindings,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Values {
        let owner_of = |key: Key| {
            let mut bindings = own_bindings.0.iter();
            let clashes = |bound: &Key| bound.on_us_layout() == key.on_us_layout();
            let owner = bindings.find(|binding| binding.keys.iter().any(clashes))?;
            let is_games = matches!(owner.target, Target::Game(_));
            (is_games || config.contains_key(&owner.path)).then_some(&owner.path)
        };
        let mut values = Values::new();
        for (path, winner) in &self.winners {
            let Some(value) = winner.value.as_ref().filter(|_| !config.contains_key(path)) else {
                continue;
            };
            let is_binding = schema::is_within(path, "host.keys");
            if !is_binding || keys_of(value).all(|key| owner_of(key).is_none()) {
                values.insert(path.clone(), value.clone());
                continue;
            }
            let mut free_keys = Vec::new();
            for key in keys_of(value) {
                let Some(owner) = owner_of(key) else {
                    free_keys.push(Value::Text(key.name().into()));
                    continue;
                };
                let message = format!("`{path}` does not get `{key}` here, since `{owner}` has it");
                let warning = Diagnostic::new(Severity::MildWarning, message)
                    .help("to take it all the same, bind it in the game's own config");
                diagnostics.push(warning.at(winner.place.clone()));
            }
            // With none of its keys, it keeps its default.
            if !free_keys.is_empty() {
                values.insert(path.clone(), Value::List(free_keys));
            }
        }
        values
    }
}

/// An invalid value is passed over, and the others hold.
fn resolve_alone(file: File, stopwatch: &Rc<dyn Stopwatch>) -> Result<Resolution, InvalidConfig> {
    let game = NoGame::default();
    let resolver = Resolver {
        game: &game,
        schema: &Rc::new(Schema::new(game.declaration())),
        stopwatch,
        all_games: &AllGames::default(),
    };
    let live = resolver.start(vec![file], &[], Values::new())?;
    resolver.resolve(&live, Vec::new(), &|_| true)
}

fn as_warning(mut found: Diagnostic) -> Diagnostic {
    let is_about_host = found.message.contains("`host.");
    let names_a_stranger =
        found.message.starts_with("there is no ") || found.message.ends_with(" is not defined");
    if names_a_stranger && !is_about_host {
        found.message += " for all games";
        // The nearest name is worth telling only if it is one of the host's.
        let nearest = found.help.take().filter(|help| help.contains("`host."));
        found.help = Some(match nearest {
            Some(nearest) => format!("{SCOPE}. Or {nearest}"),
            None => SCOPE.into(),
        });
    }
    if found.is_error() {
        found.message = format!("all.lua is passed over: {}", found.message);
    }
    found.severity = Severity::Warning;
    found
}
