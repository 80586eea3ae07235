//! What a menu calls a setting, a choice and an action.

use super::{Action, Setting};

impl Setting {
    /// The declared label, or else the name made readable.
    pub fn label(&self) -> String {
        label_or_name(self.label.as_ref(), &self.name)
    }

    /// The same for one of its choices.
    pub fn choice_label(&self, choice: &str) -> String {
        label_or_name(self.choice_labels.get(choice), choice)
    }
}

impl Action {
    /// The declared label, or else the name made readable.
    pub fn label(&self) -> String {
        label_or_name(self.label.as_ref(), &self.name)
    }
}

/// The name `link_score` reads "Link score".
fn label_or_name(label: Option<&String>, name: &str) -> String {
    if let Some(label) = label {
        return label.clone();
    }
    let words: Vec<&str> = name.split('_').filter(|word| !word.is_empty()).collect();
    let mut label = words.join(" ");
    if let Some(initial) = label.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    label
}
