//! The checks of a config's buttons. They follow those of its keys.

use super::AllGames;
use super::merge::{Winner, Winners};
use super::problems::Problem;
use crate::config::diagnostic::{Diagnostic, Severity};
use crate::config::layer::{EntryId, Values};
use crate::config::schema;
use crate::declaration::{Declaration, Value};
use crate::input::Target;
use crate::input::pad::{Button, PAD_GROUP, PadBinding, PadBindings, buttons_of, share_a_pad};

pub fn buttons_bound_twice(winners: &Winners) -> Vec<Problem> {
    let is_action = |winner: &&Winner| schema::is_within(&winner.id.path, PAD_GROUP);
    let mut actions: Vec<&Winner> = winners.values().filter(is_action).collect();
    actions.sort_by_key(|action| action.rank());
    let mut owners: Vec<(Button, &EntryId)> = Vec::new();
    let mut problems = Vec::new();
    for action in actions {
        let path = &action.id.path;
        for button in action.value.iter().flat_map(buttons_of) {
            let mut others = owners.iter();
            let clash = others.find(|(taken, id)| *taken == button && share_a_pad(path, &id.path));
            let Some(&(_, earlier)) = clash else {
                owners.push((button, &action.id));
                continue;
            };
            let message = format!(
                "the button `{button}` is bound twice: to `{}` and to `{path}`",
                earlier.path
            );
            let error = Diagnostic::error(message).help("give one of them another button");
            problems.push(Problem {
                error: error.at(action.place.clone()),
                suspects: vec![action.id.clone(), earlier.clone()],
            });
        }
    }
    problems
}

pub struct PadResolver<'a> {
    pub declaration: &'a Declaration,
    /// Those of the game's config.
    pub winners: &'a Winners,
    pub all_games: &'a AllGames,
}

impl PadResolver<'_> {
    /// `shared` holds what `all.lua` adds to the config's `values`. It loses the buttons that the
    /// game or the config uses, each with a diagnostic.
    pub fn keep_free_buttons(
        &self,
        values: &Values,
        shared: &mut Values,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let own_bindings = PadBindings::new(self.declaration, values, |_, _, _| {});
        let is_firm = |binding: &&PadBinding| {
            matches!(binding.target, Target::Game(_)) || self.winners.contains_key(&binding.path)
        };
        shared.retain(|path, value| {
            if !schema::is_within(path, PAD_GROUP) || buttons_of(value).next().is_none() {
                return true;
            }
            let mut free_buttons = Vec::new();
            for button in buttons_of(value) {
                let Some(owner) = own_bindings.rivals(path, button).find(is_firm) else {
                    free_buttons.push(Value::Text(button.name().into()));
                    continue;
                };
                let owner = &owner.path;
                let message =
                    format!("`{path}` does not get `{button}` here, since `{owner}` has it");
                let warning = Diagnostic::new(Severity::MildWarning, message)
                    .help("to take it all the same, bind it in the game's own config");
                diagnostics.push(warning.at(self.all_games.place_of(path)));
            }
            // With none of its buttons, it keeps its default.
            let has_any = !free_buttons.is_empty();
            *value = Value::List(free_buttons);
            has_any
        });
    }

    /// Adds a diagnostic for each action that is left without a button.
    pub fn bindings(&self, chosen: &Values, diagnostics: &mut Vec<Diagnostic>) -> PadBindings {
        PadBindings::new(self.declaration, chosen, |loser, button, taker| {
            let message =
                format!("`{loser}` has no button left, because `{taker}` takes `{button}`");
            let place = self.winners.get(taker).map(|winner| winner.place.clone());
            let warning = Diagnostic::new(Severity::MildWarning, message)
                .at(place.or_else(|| self.all_games.place_of(taker)))
                .help(format!("give it another: {loser} = \"...\""));
            diagnostics.push(warning);
        })
    }
}
