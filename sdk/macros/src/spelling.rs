//! Names and doc comments, as the declaration's JSON spells them.

use syn::ext::IdentExt;
use syn::{Attribute, Error, Expr, ExprLit, Ident, Lit, Result};

pub fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' | ..' ' => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(","))
}

pub fn string_literal(expr: &Expr) -> Result<String> {
    match expr {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Ok(text.value()),
        _ => Err(Error::new_spanned(expr, "expected text in quotes")),
    }
}

/// The doc comment as one line.
pub fn doc(attributes: &[Attribute]) -> Result<String> {
    let mut words = Vec::new();
    for attribute in attributes.iter().filter(|a| a.path().is_ident("doc")) {
        let line = string_literal(&attribute.meta.require_name_value()?.value)?;
        words.extend(line.split_whitespace().map(String::from));
    }
    Ok(words.join(" "))
}

/// `RotateLeft` as `rotate_left`, and `CPUMode` as `cpu_mode`.
pub fn snake_case(ident: &Ident) -> String {
    let (letters, mut name) = (
        ident.unraw().to_string().chars().collect::<Vec<_>>(),
        String::new(),
    );
    for (at, letter) in letters.iter().enumerate() {
        let before = at
            .checked_sub(1)
            .map(|before| letters[before])
            .filter(|&before| before != '_');
        let starts_word = |before: char| {
            !before.is_ascii_uppercase()
                || letters.get(at + 1).is_some_and(char::is_ascii_lowercase)
        };
        if letter.is_ascii_uppercase() && before.is_some_and(starts_word) {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

/// The names that configs will use for these identifiers, once each is known to be allowed.
pub fn checked_names<'a>(
    idents: impl Iterator<Item = &'a Ident>,
    limit: usize,
    fault: fn(&str) -> Option<&'static str>,
) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for ident in idents {
        let name = snake_case(ident);
        if let Some(why) = fault(&name).or(names.contains(&name).then_some("it is declared twice"))
        {
            return Err(Error::new_spanned(
                ident,
                format!("cannot use the name `{name}`: {why}"),
            ));
        }
        if names.len() == limit {
            return Err(Error::new_spanned(
                ident,
                format!("this is one more than the limit of {limit}"),
            ));
        }
        names.push(name);
    }
    Ok(names)
}
