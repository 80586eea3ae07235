//! The server's types for settings and fields.

use crate::config::comment::paragraph;
use crate::config::described;
use crate::declaration::{Kind, Setting};

/// After `@field`, the server would take these names for a field's visibility.
const VISIBILITIES: [&str; 4] = ["public", "private", "protected", "package"];

/// Which way a value goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    /// A field with a default may be left out, and a record may be written by position.
    ToGame,
    ToLua,
}

/// The declarations of classes, gathered as types come to need them.
#[derive(Default)]
pub struct Classes(pub String);

/// A comment that an editor shows. It renders Markdown, so links, pictures and tags are broken up.
pub fn doc(text: &str) -> String {
    let mut plain = String::new();
    let mut previous = ' ';
    for c in text.chars() {
        let makes_link = previous == ']' && matches!(c, '(' | ':');
        let makes_tag = previous == '<' && (c.is_ascii_alphabetic() || matches!(c, '/' | '!'));
        if makes_link || makes_tag {
            plain.push(' ');
        }
        plain.push(c);
        previous = c;
    }
    paragraph(&plain)
}

/// `name` may end in `?`.
pub fn field(name: &str, of_type: &str, text: &str) -> String {
    let is_ambiguous = VISIBILITIES.contains(&name.trim_end_matches('?'));
    let visibility = if is_ambiguous { "public " } else { "" };
    format!("{}---@field {visibility}{name} {of_type}\n", doc(text))
}

fn optional_mark(field: &Setting, flow: Flow) -> &'static str {
    let has_default = flow == Flow::ToGame && field.default.is_some();
    if field.optional || has_default {
        "?"
    } else {
        ""
    }
}

impl Classes {
    pub fn add(&mut self, name: &str, fields: &str) {
        self.0 += &format!("---@class {name}\n{fields}\n");
    }

    /// A value's type. If it holds records, `class` is declared for them.
    pub fn type_of(&mut self, setting: &Setting, class: &str, flow: Flow) -> String {
        let leaf = match setting.kind {
            Kind::Boolean => "boolean".into(),
            Kind::Integer => "integer".into(),
            Kind::Number => "number".into(),
            Kind::Text | Kind::Color => "string".into(),
            Kind::Choice => format!("\"{}\"", setting.choices.join("\"|\"")),
            Kind::Record => self.record(&setting.fields, class, flow),
        };
        let brackets = "[]".repeat(setting.lists);
        if setting.lists > 0 && leaf.contains('|') {
            format!("({leaf}){brackets}")
        } else {
            leaf + &brackets
        }
    }

    /// The type of a function that answers a rule. Returning nil leaves the answer to the game.
    pub fn function(&mut self, arguments: &[Setting], result: &str, class: &str) -> String {
        let mut parameters = Vec::new();
        for argument in arguments {
            let name = &argument.name;
            let of_type = self.type_of(argument, &format!("{class}.Argument.{name}"), Flow::ToLua);
            let mark = optional_mark(argument, Flow::ToLua);
            parameters.push(format!("{name}{mark}: {of_type}"));
        }
        format!("fun({}): {result}|nil", parameters.join(", "))
    }

    fn record(&mut self, fields: &[Setting], class: &str, flow: Flow) -> String {
        let mut by_name = String::new();
        let mut by_position = String::new();
        for (position, member) in (1..).zip(fields) {
            let name = &member.name;
            let of_type = self.type_of(member, &format!("{class}.{name}"), flow);
            let mark = optional_mark(member, flow);
            let text = match flow {
                Flow::ToGame => described::given_field(member),
                Flow::ToLua => member.doc.clone(),
            };
            by_name += &field(&format!("{name}{mark}"), &of_type, &text);
            // A table without a first item is one of names, and must have those that are required.
            let mark = if position == 1 { "" } else { mark };
            by_position += &field(&format!("[{position}]{mark}"), &of_type, "");
        }
        self.add(class, &by_name);
        if flow == Flow::ToLua || fields.is_empty() {
            return class.into();
        }
        self.add(&format!("{class}.ByPosition"), &by_position);
        format!("{class}|{class}.ByPosition")
    }
}
