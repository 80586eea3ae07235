//! What a game says of itself: its settings and its actions. Nothing in it is trusted until
//! `Declaration::parse` has returned.

mod setting;
mod value;

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use sdk::abi::names;
use serde::Deserialize;
pub use setting::{Kind, Setting, parse_color};
pub use value::{Function, Overrides, Value};

use crate::input::Key;
use crate::limits;
use crate::text::{one_line, quote};

#[derive(Clone, Debug, Deserialize)]
pub struct Action {
    pub name: String,
    #[serde(default)]
    pub doc: String,
    /// The names of the default keys, a list for each player.
    #[serde(default)]
    pub keys: Vec<Vec<String>>,
}

/// One player's action, by its place in the declaration. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActionId {
    pub player: usize,
    pub index: usize,
}

/// A setting that the game will not take, or not before the next round.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub setting: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Declaration {
    pub settings: Vec<Setting>,
    pub actions: Vec<Action>,
    pub pointer: bool,
}

fn check_names<'a>(
    what: &str,
    names: impl ExactSizeIterator<Item = &'a String>,
    limit: usize,
    fault: fn(&str) -> Option<&'static str>,
) -> Result<()> {
    ensure!(
        names.len() <= limit,
        "{} {what}s are more than the limit of {limit}",
        names.len()
    );
    let mut seen = BTreeSet::new();
    for name in names {
        if let Some(why) = fault(name).or((!seen.insert(name)).then_some("it is declared twice")) {
            bail!("{} cannot be the name of any {what}: {why}", quote(name));
        }
    }
    Ok(())
}

fn check_setting(setting: &mut Setting) -> Result<()> {
    setting.doc = one_line(&setting.doc, limits::LINE_BYTES);
    setting.example = setting
        .example
        .as_ref()
        .map(|example| one_line(example, limits::LINE_BYTES));
    ensure!(
        setting.lists <= limits::LIST_DEPTH,
        "lists nest deeper than the limit of {}",
        limits::LIST_DEPTH
    );
    check_names(
        "choice",
        setting.choices.iter(),
        limits::SETTINGS,
        names::choice_fault,
    )?;
    let (min, max) = setting.bounds();
    ensure!(
        -1e15 <= min && min <= max && max <= 1e15,
        "its bounds must be in order, and within 1e15 of 0"
    );
    match setting.kind {
        Kind::Integer | Kind::Number if setting.min.and(setting.max).is_none() => {
            bail!("a number needs `min` and `max`")
        }
        Kind::Integer => ensure!(
            min.fract() == 0.0 && max.fract() == 0.0,
            "its bounds must be whole numbers"
        ),
        Kind::Choice => ensure!(!setting.choices.is_empty(), "a choice needs `choices`"),
        _ => {}
    }
    if let Some(arguments) = &setting.arguments {
        check_names(
            "rule argument",
            arguments.iter(),
            limits::RULE_ARGUMENTS,
            names::argument_fault,
        )?;
        let scalar = setting.lists == 0
            && matches!(setting.kind, Kind::Boolean | Kind::Integer | Kind::Number);
        ensure!(scalar, "a rule yields a number or a boolean");
    }
    setting.varies &= setting.is_rule();
    match &setting.default {
        Some(default) => {
            ensure!(
                setting.encode(default).is_some(),
                "its default must be {}",
                setting.expectation(setting.lists)
            )
        }
        None => ensure!(setting.varies, "it needs a `default`"),
    }
    Ok(())
}

impl Declaration {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let parse = || -> Result<Self> {
            ensure!(
                json.trim_ascii_start().starts_with(b"{"),
                "it is not a JSON object"
            );
            let mut declaration: Self = serde_json::from_slice(json)
                .map_err(|why| anyhow::anyhow!(one_line(&why.to_string(), 300)))?;
            declaration.check()?;
            Ok(declaration)
        };
        parse().context("its declaration is malformed")
    }

    fn check(&mut self) -> Result<()> {
        check_names(
            "setting",
            self.settings.iter().map(|s| &s.name),
            limits::SETTINGS,
            names::setting_fault,
        )?;
        check_names(
            "action",
            self.actions.iter().map(|a| &a.name),
            limits::ACTIONS,
            names::action_fault,
        )?;
        for setting in &mut self.settings {
            check_setting(setting).with_context(|| format!("setting `{}`", setting.name))?;
        }
        let mut taken = BTreeSet::new();
        for Action { name, doc, keys } in &mut self.actions {
            *doc = one_line(doc, limits::LINE_BYTES);
            ensure!(
                keys.len() <= limits::PLAYERS,
                "action `{name}` has keys for more than the limit of {} players",
                limits::PLAYERS
            );
            for key in keys.iter().flatten() {
                let key = Key::parse(key).with_context(|| {
                    format!("action `{name}` has the unknown key {}", quote(key))
                })?;
                ensure!(taken.insert(key), "the key `{key}` is bound twice");
            }
        }
        Ok(())
    }

    pub fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.name == name)
    }

    pub fn players(&self) -> usize {
        self.actions
            .iter()
            .map(|action| action.keys.len())
            .fold(1, usize::max)
    }

    /// Every action of every player, with its name in scripts and journals: `left`, `p2.left`.
    pub fn action_ids(&self) -> impl Iterator<Item = (ActionId, String)> {
        (0..self.players()).flat_map(|player| {
            let prefix = if player == 0 {
                String::new()
            } else {
                format!("p{}.", player + 1)
            };
            let actions = self.actions.iter().enumerate();
            actions.map(move |(index, action)| {
                (
                    ActionId { player, index },
                    format!("{prefix}{}", action.name),
                )
            })
        })
    }
}
