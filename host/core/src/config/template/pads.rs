//! The part of the generated config that binds a pad's buttons.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::comment::paragraph;
use crate::config::schema::split;
use crate::declaration::Declaration;
use crate::input::pad::{PadBinding, PadBindings};

pub fn section(declaration: &Declaration) -> String {
    let mut robbed = BTreeSet::new();
    let bindings = PadBindings::new(declaration, &BTreeMap::new(), |path, _, _| {
        robbed.insert(path.to_string());
    });
    let buttons = Vec::from_iter(sdk::abi::names::pad_buttons()).join(" ");
    let mut text = paragraph(&format!(
        "On a gamepad, each action takes a button or a list of buttons. They are: {buttons}"
    ));
    let is_same_group =
        |one: &PadBinding, other: &PadBinding| split(&one.path).0 == split(&other.path).0;
    for group in bindings.all.chunk_by(is_same_group) {
        for binding in group {
            // Unbinding it would also silence the warning that the game has taken its button.
            let value = if robbed.contains(&binding.path) {
                "nil".into()
            } else {
                binding.value().to_string()
            };
            text += &format!("-- {} = {value}\n", binding.path);
        }
        text.push('\n');
    }
    text
}
