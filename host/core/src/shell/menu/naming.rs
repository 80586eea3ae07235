//! Typing a name for a new mod. It keeps to what is safe in a file's name and on a command line.

use crate::input::Press;

const DEFAULT_NAME: &str = "my-rules";
const LONGEST_NAME: usize = 24;

#[derive(Default)]
pub(super) struct Naming(String);

impl Naming {
    pub fn type_key(&mut self, press: &Press) {
        if press.among(&["Backspace"]).is_some() {
            self.0.pop();
            return;
        }
        if self.0.len() >= LONGEST_NAME {
            return;
        }
        let is_gap = press.among(&["Space", "Minus"]).is_some();
        if let Some(character) = press.letter_or_digit() {
            self.0.push(character);
        } else if is_gap && !self.0.is_empty() {
            // A name that began with a dash would look like a flag.
            self.0.push('-');
        }
    }

    pub fn name(&self) -> String {
        match self.0.trim_end_matches('-') {
            "" => DEFAULT_NAME.into(),
            name => name.into(),
        }
    }

    /// What the row shows, and the question.
    pub fn texts(&self) -> (String, String) {
        let question = format!("Type a name, or leave it empty for \"{DEFAULT_NAME}\".");
        (format!("{}_", self.0), question)
    }
}
