//! Misspelt names in a mod's handlers. Lua meets one only when its handler runs, which random play
//! may never bring about.

use std::collections::BTreeMap;

use super::chunk::{Chunk, Source};
use super::lexer::TokenKind;
use super::outline::{Access, Target};
use super::repair;
use crate::config::diagnostic::{Diagnostic, MOST_DIAGNOSTICS, Severity};
use crate::declaration::Declaration;
use crate::mods::{Mod, ROUND_MEMBERS, Topic};
use crate::text::{quote, suggest};

struct Finder<'a> {
    chunk: &'a Chunk,
    declaration: &'a Declaration,
    slips: Vec<Diagnostic>,
}

/// The mod must have loaded without an error.
pub fn api_slips(source: &Mod, declaration: &Declaration) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for file in [&source.file].into_iter().chain(source.required.values()) {
        let code = repair::normalize(&file.text);
        let mut finder = Finder {
            chunk: &Chunk::new(Source::file(&file.name, &file.text), code),
            declaration,
            slips: Vec::new(),
        };
        finder.check_handlers();
        finder.check_commands();
        finder.check_round();
        slips.extend(finder.slips);
    }
    slips
}

impl<'a> Finder<'a> {
    /// The tokens at which this global is the API's.
    fn uses_of(&self, global: &str) -> Vec<usize> {
        if self.declaration.setting(global).is_some() || self.chunk.assigns_global(global) {
            return Vec::new();
        }
        self.chunk.uses_of(global).map(|name| name.token).collect()
    }

    /// The token of `field` in `name.field`, unless that is being assigned.
    fn field_after(&self, name: usize) -> Option<usize> {
        let tokens = &self.chunk.tokens;
        let is_read = tokens.text(name + 1) == "." && tokens.text(name + 3) != "=";
        is_read.then_some(name + 2)
    }

    fn require_among(&mut self, token: usize, names: &[&str], missing: &str) {
        let word = self.chunk.tokens.text(token).trim_matches(['"', '\'']);
        if !names.contains(&word) && self.slips.len() < MOST_DIAGNOSTICS {
            let slip = Diagnostic::new(Severity::Warning, format!("{missing} {}", quote(word)));
            let help = suggest(word, names.iter().copied());
            self.slips
                .push(slip.at(self.chunk.place_of(token)).help(help));
        }
    }

    /// Looks at each `on("event", function(e) ... end)`.
    fn check_handlers(&mut self) {
        let tokens = &self.chunk.tokens;
        let declaration = self.declaration;
        let events: Vec<&str> = Topic::all(declaration)
            .map(|topic| topic.name(declaration))
            .collect();
        let is_for_one_game = self.commands_named().is_some();
        let mut topics = BTreeMap::new();
        for on in self.uses_of("on") {
            let event = on + 2;
            if !tokens.is(event, TokenKind::Text) || tokens.text(event + 1) != "," {
                continue;
            }
            if is_for_one_game {
                self.require_among(event, &events, "there is no event");
            }
            let name = tokens.text(event).trim_matches(['"', '\'']);
            if tokens.text(event + 2) == "function"
                && let Some(topic) = Topic::named(name, declaration)
            {
                let parameter = event + 4;
                topics.insert(parameter, topic);
            }
        }
        self.check_event_fields(topics);
    }

    /// `topics` are by the token that declares a handler's parameter.
    fn check_event_fields(&mut self, mut topics: BTreeMap<usize, Topic>) {
        let names = &self.chunk.outline.names;
        // A handler may put something else into its parameter, or add fields to it.
        for name in names {
            if let (Access::Write | Access::WriteField, Some(local)) = (name.access, name.local) {
                topics.remove(&local);
            }
        }
        for name in names {
            if let Some(topic) = name.local.and_then(|local| topics.get(&local))
                && let Some(field) = self.field_after(name.token)
            {
                let missing = format!("the event `{}` has no field", topic.name(self.declaration));
                self.require_among(field, &topic.fields(self.declaration), &missing);
            }
        }
    }

    /// The token of each `name` in `game.name`. `None` if the mod does more with `game`: one for
    /// several games may look which one this is, and then any name may be another game's.
    fn commands_named(&self) -> Option<Vec<usize>> {
        let uses = self.uses_of("game").into_iter();
        uses.map(|game| self.field_after(game)).collect()
    }

    fn check_commands(&mut self) {
        let tokens = &self.chunk.tokens;
        let Some(fields) = self.commands_named() else {
            return;
        };
        let commands = self.declaration.commands.iter();
        let commands: Vec<&str> = commands.map(|command| command.name.as_str()).collect();
        let mut tables = BTreeMap::new();
        for name in fields {
            self.require_among(name, &commands, "the game has no command");
            if let Some((_, command)) = self.declaration.command(tokens.text(name)) {
                let fields = command.fields.iter().map(|field| field.name.as_str());
                let missing = format!("`{}` has no field", command.name);
                tables.insert(self.first_argument(name), (fields.collect(), missing));
            }
        }
        self.check_tables(&tables);
    }

    fn check_round(&mut self) {
        let mut tables = BTreeMap::new();
        for round in self.uses_of("round") {
            let Some(member) = self.field_after(round) else {
                continue;
            };
            self.require_among(member, &ROUND_MEMBERS, "`round` has no");
            if self.chunk.tokens.text(member) == "set" {
                let settings = self.declaration.settings.iter();
                let names = settings.map(|setting| setting.name.as_str()).collect();
                let missing = "the game has no setting".into();
                tables.insert(self.first_argument(member), (names, missing));
            }
        }
        self.check_tables(&tables);
    }

    fn first_argument(&self, callee: usize) -> usize {
        if self.chunk.tokens.text(callee + 1) == "(" {
            callee + 2
        } else {
            callee + 1
        }
    }

    /// By the token that opens a table: the names of its fields, and what to say of another.
    fn check_tables(&mut self, tables: &BTreeMap<usize, (Vec<&'a str>, String)>) {
        for binding in &self.chunk.outline.bindings {
            if let Target::FieldOf(table) = binding.target
                && let Some((names, missing)) = tables.get(&table)
                && self.chunk.tokens.is(binding.tokens.start, TokenKind::Name)
            {
                self.require_among(binding.tokens.start, names, missing);
            }
        }
    }
}
