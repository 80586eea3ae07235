//! Rust's names, as a config spells them.

use syn::ext::IdentExt;
use syn::{Ident, Result};

use crate::syntax::error_at;

/// `RotateLeft` as `rotate_left`, and `CPUMode` as `cpu_mode`.
pub fn snake_case(ident: &Ident) -> String {
    let letters: Vec<char> = ident.unraw().to_string().chars().collect();
    let mut name = String::new();
    for (index, letter) in letters.iter().enumerate() {
        if needs_underscore_before(&letters, index) {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

fn needs_underscore_before(letters: &[char], index: usize) -> bool {
    if index == 0 || !letters[index].is_ascii_uppercase() {
        return false;
    }
    let previous = letters[index - 1];
    if previous.is_ascii_uppercase() {
        // An acronym ends before the capital that starts an ordinary word.
        letters.get(index + 1).is_some_and(char::is_ascii_lowercase)
    } else {
        previous != '_'
    }
}

/// The names that configs will use for these identifiers, once each is known to be allowed.
pub fn checked_names<'a>(
    idents: impl IntoIterator<Item = &'a Ident>,
    limit: usize,
    why_not: fn(&str) -> Option<&'static str>,
) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for ident in idents {
        let name = snake_case(ident);
        let refuse = |reason| error_at(ident, format!("cannot use the name `{name}`: {reason}"));
        if let Some(reason) = why_not(&name) {
            return refuse(reason);
        }
        if names.contains(&name) {
            return refuse("it is declared twice");
        }
        if names.len() == limit {
            return error_at(ident, format!("this is one more than the limit of {limit}"));
        }
        names.push(name);
    }
    Ok(names)
}
