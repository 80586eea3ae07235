//! Advice for an error that Lua met while it ran, from the text around it.

use std::ops::{Range, RangeInclusive};

use super::chunk::Chunk;
use super::lexer::TokenKind;
use super::outline::{Access, Binding, Name};
use super::slips::has_decimal_comma;
use crate::config::schema::{self, Item, Schema};
use crate::declaration::{Kind, Setting, nearest_color, normal_color};
use crate::input::Key;
use crate::input::pad::Button;
use crate::text::nearest;

/// The standard globals that a config does not get.
const CLOSED: [&str; 7] = [
    "coroutine",
    "debug",
    "dofile",
    "io",
    "loadfile",
    "os",
    "package",
];
/// Looking for a near name among more locals than this would take too long.
const MOST_LOCALS: usize = 1000;

pub fn for_closed_library(name: &str) -> Option<&'static str> {
    let hint = "configs get shared, so they reach no files or programs, and they have no coroutines \
                and no debugger";
    CLOSED.contains(&name).then_some(hint)
}

/// A global that was read, and that nothing had defined.
pub struct Undefined<'a> {
    pub name: &'a str,
    pub line: usize,
    pub chunk: &'a Chunk,
    pub schema: &'a Schema,
    /// The globals that there are, and the standard tables' fields, such as `math.floor`.
    pub defined: &'a [String],
    /// The rule that was running. There is none while the config loads.
    pub rule: Option<&'a Setting>,
}

impl Undefined<'_> {
    pub fn hint(&self) -> String {
        let name = self.name;
        if let Some(hint) = for_closed_library(name) {
            return hint.into();
        }
        let token = self.token();
        if name == schema::OWN_ANSWER && self.hint_from_locals().is_none() {
            return "`nil` asks for a setting's default, and inside a rule's function `default()` \
                    gives the game's own answer"
                .into();
        }
        self.hint_from_running_rule()
            .or_else(|| self.hint_from_assigned_rule(token?))
            .or_else(|| self.hint_from_own_declaration(token?))
            .or_else(|| self.hint_from_position(token?))
            .or_else(|| self.hint_from_locals())
            .or_else(|| self.hint_from_spelling())
            .unwrap_or_else(|| self.how_to_define(token))
    }

    /// Lua may be at a later line of the same expression.
    fn token(&self) -> Option<usize> {
        let tokens = &self.chunk.tokens;
        let mut names = self.chunk.outline.names.iter().rev();
        let found = names.find(|name| {
            name.local.is_none()
                && tokens.line(name.token) <= self.line
                && tokens.text(name.token) == self.name
        });
        found.map(|name| name.token)
    }

    fn is_called(&self, token: usize) -> bool {
        self.chunk.tokens.starts_arguments(token + 1)
    }

    /// The start of a function for this rule, if the name is one of the rule's parameters.
    fn function_head(&self, rule: &Setting) -> Option<String> {
        let mut parameters = rule.arguments().iter();
        if !parameters.any(|parameter| parameter.name == self.name) {
            return None;
        }
        Some(format!("function({})", rule.spell_arguments()))
    }

    fn hint_from_running_rule(&self) -> Option<String> {
        let head = self.function_head(self.rule?)?;
        Some(format!(
            "the rule gets `{}` as a parameter: write `{head}`, and pass it on to any other \
             function that reads it",
            self.name
        ))
    }

    /// For a formula that lacks its function, as in `speed = length / 2`.
    fn hint_from_assigned_rule(&self, token: usize) -> Option<String> {
        let Item::Setting(rule) = self.item_around(token)? else {
            return None;
        };
        let head = self.function_head(rule)?;
        let is_own_variable = |name: &Name| {
            name.access == Access::Declare
                && !name.in_function
                && self.chunk.tokens.text(name.token) == self.name
        };
        if self.chunk.outline.names.iter().any(is_own_variable) {
            return None;
        }
        Some(format!(
            "only a function gets `{}`: write `{} = {head} return ... end`",
            self.name, rule.name
        ))
    }

    fn hint_from_position(&self, token: usize) -> Option<String> {
        let name = self.name;
        let tokens = &self.chunk.tokens;
        let before = tokens.text_before(token);
        if self.is_called(token) || [".", "[", ":"].contains(&tokens.text(token + 1)) {
            return None;
        }
        if before == "#" && normal_color(&format!("#{name}")).is_some() {
            return Some(color_hint(name));
        }
        if before == "(" && tokens.text_before(token - 1) == "on" {
            return Some(format!("an event's name needs quotes: on(\"{name}\", ...)"));
        }
        if before == "//" {
            let meaning = "`//` divides, and a comment starts with `--`";
            return Some(match self.nearest_name() {
                Some(near) => format!("did you mean `{near}`? If not: {meaning}"),
                None => meaning.into(),
            });
        }
        let is_whole_value = ["=", "{", ","].contains(&before);
        if is_whole_value && let Some(hint) = self.hint_for_text(token) {
            return Some(hint);
        }
        match name.to_lowercase().as_str() {
            "yes" | "no" | "on" | "off" | "true" | "false" => {
                Some("write `true` or `false`".into())
            }
            "null" | "none" | "nil" | "undefined" => Some("write `nil`".into()),
            _ => None,
        }
    }

    /// For a name that stands where text is wanted.
    fn hint_for_text(&self, token: usize) -> Option<String> {
        let field = self.field_around(token).cloned();
        let field = field.map(|field| Item::Setting(field.into()));
        let item = field.as_ref().or_else(|| self.item_around(token))?;
        let text = text_for(item, self.name);
        let is_exact = text.is_some_and(|text| text.eq_ignore_ascii_case(self.name));
        let needs_quotes = text.map(|text| format!("text needs quotes, as in \"{text}\""));
        let kind = match item {
            Item::Setting(setting) => Some(setting.kind),
            _ => None,
        };
        // The very name of a key or a choice is no misspelling. Other text may well be.
        if is_exact && kind != Some(Kind::Text) {
            return needs_quotes;
        }
        if text.is_none() && kind != Some(Kind::Color) {
            return None;
        }
        if let Some(hint) = self.hint_from_locals() {
            return Some(hint);
        }
        if let Some(near) = nearest(self.name, self.local_names()) {
            return Some(format!("did you mean `{near}`?"));
        }
        let hint = needs_quotes.unwrap_or_else(|| color_hint(self.name));
        Some(match self.nearest_name() {
            Some(near) => format!("did you mean `{near}`? If not: {hint}"),
            None => hint,
        })
    }

    /// The setting or action in whose value the token lies.
    fn item_around(&self, token: usize) -> Option<&Item> {
        let mut bindings = self.chunk.outline.bindings.iter();
        let innermost = bindings.find(|binding| binding.tokens.contains(&token))?;
        self.item_of(innermost)
    }

    /// The field of a record in whose value the token lies.
    fn field_around(&self, token: usize) -> Option<&Setting> {
        let bindings = self.chunk.outline.bindings.iter();
        let around: Vec<_> = bindings
            .filter(|binding| binding.tokens.contains(&token))
            .collect();
        let name = around.first()?.path.last()?;
        let mut names = around.iter().flat_map(|binding| &binding.path);
        names.find_map(|outer| find_field(self.schema.setting(outer)?, name))
    }

    /// The path may start with a local, as in `config.keys.left`.
    fn item_of(&self, binding: &Binding) -> Option<&Item> {
        let known = |part: &&String| self.schema.contains(part);
        let parts = binding.path.iter().skip_while(|part| !known(part));
        self.schema
            .item(&schema::path_of(parts.map(String::as_str)))
    }

    fn locals(&self) -> impl Iterator<Item = usize> {
        let names = self.chunk.outline.names.iter();
        let declarations = names.filter(|name| name.access == Access::Declare);
        declarations.map(|name| name.token)
    }

    /// For a local that starts as the global of its name, as in `local unpack = unpack or ...`.
    fn hint_from_own_declaration(&self, token: usize) -> Option<String> {
        let name = self.name;
        let tokens = &self.chunk.tokens;
        let spell =
            |range: Range<usize>| -> Vec<&str> { range.map(|at| tokens.text(at)).collect() };
        if spell(token.saturating_sub(3)..token) != ["local", name, "="] {
            return None;
        }
        let has_fallback = tokens.text(token + 1) == "or";
        let fallback = spell(token + 2..token + 5).concat();
        let field = if !has_fallback {
            self.standard_field()?
        } else if fallback.ends_with(&format!(".{name}")) && self.defined.contains(&fallback) {
            &fallback
        } else {
            return Some(format!(
                "to read a global that may not exist, write `rawget(_G, \"{name}\")`"
            ));
        };
        Some(format!("use `{field}` in place of the global `{name}`"))
    }

    fn hint_from_locals(&self) -> Option<String> {
        let tokens = &self.chunk.tokens;
        let local = self
            .locals()
            .find(|&local| tokens.text(local) == self.name)?;
        Some(format!(
            "the local `{}` of line {} is known only after its declaration, and only in its block",
            self.name,
            tokens.line(local)
        ))
    }

    /// The field of a standard table that has this name, such as `math.floor`.
    fn standard_field(&self) -> Option<&str> {
        // `string` has an `unpack` too, but the global of older Luas is that of `table`.
        if self.name == "unpack" {
            return Some("table.unpack");
        }
        let is_field = |path: &&String| path.contains('.') && schema::split(path).1 == self.name;
        self.defined.iter().find(is_field).map(String::as_str)
    }

    fn hint_from_spelling(&self) -> Option<String> {
        let near = self.standard_field().or_else(|| self.nearest_name())?;
        Some(format!("did you mean `{near}`?"))
    }

    fn local_names(&self) -> impl Iterator<Item = &str> {
        let locals = self.locals().take(MOST_LOCALS);
        let names = locals.map(|local| self.chunk.tokens.text(local));
        names.filter(|name| is_worth_suggesting(name))
    }

    fn nearest_name(&self) -> Option<&str> {
        let globals = self.defined.iter().map(String::as_str);
        let globals = globals.filter(|name| is_worth_suggesting(name));
        nearest(self.name, self.local_names().chain(globals))
    }

    fn how_to_define(&self, token: Option<usize>) -> String {
        let name = self.name;
        if token.is_some_and(|token| self.is_called(token)) {
            format!("define it above this line: local function {name}() ... end")
        } else {
            format!("define it above this line: local {name} = ...")
        }
    }
}

/// A field of this name, at any depth.
fn find_field<'a>(record: &'a Setting, name: &str) -> Option<&'a Setting> {
    let deeper = || {
        record
            .fields
            .iter()
            .find_map(|field| find_field(field, name))
    };
    record.field(name).or_else(deeper)
}

fn is_worth_suggesting(name: &str) -> bool {
    !name.contains('.') && name.len() <= sdk::abi::names::NAME_BYTES
}

/// The text that the item takes and that a bare word may stand for.
fn text_for<'a>(item: &'a Item, word: &'a str) -> Option<&'a str> {
    match item {
        Item::Keys(_) if Key::parse(word).is_some() => Some(word),
        Item::Keys(_) => nearest(word, sdk::abi::names::keys().map(|key| -> &str { key })),
        Item::Buttons(_) if Button::parse(word).is_some() => Some(word),
        Item::Buttons(_) => {
            let buttons = sdk::abi::names::pad_buttons();
            nearest(word, buttons.map(|button| -> &str { button }))
        }
        Item::Setting(setting) if setting.kind == Kind::Text => Some(word),
        Item::Setting(setting) => nearest(word, setting.choices.iter().map(String::as_str)),
        Item::Group => None,
    }
}

fn color_hint(word: &str) -> String {
    match nearest_color(word) {
        Some(color) => format!("a colour needs quotes, as in \"{color}\""),
        None => "a colour is a name or hexadecimal digits in quotes, as in \"#FF8000\"".into(),
    }
}

/// Advice for an error that Lua threw on this line. A colour such as `#112233` is valid Lua, and
/// asks for the length of a number.
pub fn for_thrown_error(chunk: &Chunk, line: usize, message: &str) -> Option<String> {
    if !message.starts_with("attempt to get length of a number") {
        return None;
    }
    let tokens = &chunk.tokens;
    let after_hash = tokens
        .on_line(line)
        .filter(|&token| tokens.text_before(token) == "#");
    let numbers = after_hash.filter(|&token| tokens.is(token, TokenKind::Number));
    let mut words = numbers.map(|token| tokens.text(token));
    let digits = words.find(|word| normal_color(&format!("#{word}")).is_some())?;
    Some(color_hint(digits))
}

/// Advice for a rule that returned two numbers, if one of its `return` statements lists them.
/// Otherwise the second came from a call such as `math.modf`, and means nothing.
pub fn for_two_results(chunk: &Chunk, rule_lines: RangeInclusive<usize>) -> Option<&'static str> {
    let returns = &chunk.outline.long_returns;
    let is_in_rule = |tokens: &&Range<usize>| rule_lines.contains(&chunk.tokens.line(tokens.start));
    let splits_number = |tokens: &Range<usize>| has_decimal_comma(chunk, tokens.clone());
    let decimals = "Write decimals with a point, as in 2.5";
    match returns.iter().rfind(is_in_rule) {
        Some(_) if returns.iter().filter(is_in_rule).any(splits_number) => Some(decimals),
        Some(_) => Some("A rule returns one value: remove the other, or combine them"),
        None if returns.iter().any(splits_number) => Some(decimals),
        None => None,
    }
}
