//! Loads a config from nothing.

use std::rc::Rc;

use super::change::{self, Change};
use super::diagnostic::{Diagnostic, InvalidConfig, MOST_DIAGNOSTICS};
use super::in_force::Config;
use super::layer::{EntryId, LayerId, Values};
use super::resolve::{AllGames, Configurable, Resolution, Resolver};
use super::schema::Schema;
use super::source::Layers;
use crate::stopwatch::Stopwatch;
use crate::text::{Message, one_line, quote};

const WARNING_CHARACTERS: usize = 300;

pub struct Loaded {
    /// `None` if there is an error.
    pub config: Option<Config>,
    pub diagnostics: Vec<Diagnostic>,
    pub printed: Vec<Message>,
}

/// For a game's config that will not change. One that may, or that has `all.lua` under it, needs a
/// `ConfigStack`.
pub fn load(game: &dyn Configurable, stopwatch: &Rc<dyn Stopwatch>, layers: &Layers) -> Loaded {
    let resolver = Resolver {
        game,
        schema: &Rc::new(Schema::new(game.declaration())),
        stopwatch,
        all_games: &AllGames::default(),
    };
    match resolve_strictly(&resolver, layers) {
        Ok(resolution) => Loaded {
            printed: resolution.live.evaluation.printed.to_vec(),
            config: Some(resolution.config.clone()).filter(|_| resolution.is_valid()),
            diagnostics: resolution.diagnostics,
        },
        Err(InvalidConfig(diagnostics)) => Loaded {
            config: None,
            diagnostics,
            printed: Vec::new(),
        },
    }
}

/// Files and flags must be valid. The changes were made earlier, so each that no longer fits is
/// dropped.
pub(super) fn resolve_strictly(
    resolver: &Resolver,
    layers: &Layers,
) -> Result<Resolution, InvalidConfig> {
    let live = resolver.start(layers.files.clone(), &layers.flags, Values::new())?;
    let mut changes = admitted(&layers.changes, resolver.schema);
    changes.retain(|change| !live.start.baseline.outdates(change, resolver.all_games));
    let is_change = |id: &EntryId| matches!(id.layer, LayerId::Change(_));
    resolver.resolve(&live, changes, &is_change)
}

/// The changes that a build can take, one for each path.
pub(super) fn admitted(changes: &[Change], schema: &Schema) -> Vec<Change> {
    let mut admitted = Vec::new();
    for change in changes {
        if change.check(schema).is_ok() {
            change::add(&mut admitted, change.clone());
        }
    }
    admitted
}

/// A warning for each change that was dropped because it does not fit this build.
pub(super) fn dropped(
    changes: &[Change],
    schema: &Schema,
    resolution: &Resolution,
) -> Vec<Message> {
    let mut warnings = Vec::new();
    for change in changes {
        if let Err(why) = change.check(schema) {
            warnings.push(format!("{} is passed over: {why}", quote(&change.path)));
        }
    }
    for (id, warning) in &resolution.passed_over {
        if matches!(id.layer, LayerId::Change(_)) {
            warnings.push(warning.message.clone());
        }
    }
    warnings.truncate(MOST_DIAGNOSTICS);
    let spell = |warning: String| Message::Warning(one_line(&warning, WARNING_CHARACTERS));
    warnings.into_iter().map(spell).collect()
}
