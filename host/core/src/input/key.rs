//! Keys and mouse buttons, by the names that configs use.

use std::fmt;

use sdk::abi::names;

/// Holds the proper name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(&'static str);

/// Browsers put these words before or after a key's name: `ArrowLeft`, `KeyA`, `Digit1`.
const FILLER_WORDS: [&str; 3] = ["arrow", "key", "digit"];

impl Key {
    pub const LEFT: Self = Self("Left");
    pub const RIGHT: Self = Self("Right");
    pub const UP: Self = Self("Up");
    pub const DOWN: Self = Self("Down");
    pub const ENTER: Self = Self("Enter");
    pub const ESCAPE: Self = Self("Escape");
    pub const MOUSE: [Self; 3] = [Self("MouseLeft"), Self("MouseMiddle"), Self("MouseRight")];

    /// Takes any case, and the usual other spellings.
    pub fn parse(name: &str) -> Option<Self> {
        let simplified = simplify(name);
        let name = resolve_alias(without_filler(&simplified));
        names::keys()
            .find(|key| key.eq_ignore_ascii_case(name))
            .map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// In lower case and without separators, unless the separator is the key.
fn simplify(name: &str) -> String {
    if name == " " {
        return "space".into();
    }
    if name.trim() == "-" {
        return "minus".into();
    }
    let name = name.trim().to_lowercase().replace([' ', '_', '-'], "");
    match name.strip_prefix("kp") {
        Some(rest) => format!("numpad{rest}"),
        None => name,
    }
}

fn without_filler(name: &str) -> &str {
    for word in FILLER_WORDS {
        if let Some(rest) = name.strip_prefix(word).or(name.strip_suffix(word)) {
            return rest;
        }
    }
    name
}

fn resolve_alias(name: &str) -> &str {
    match name {
        "esc" => "Escape",
        "return" => "Enter",
        "spacebar" => "Space",
        "back" | "bksp" => "Backspace",
        "del" => "Delete",
        "ins" => "Insert",
        "pgup" => "PageUp",
        "pgdn" | "pgdown" => "PageDown",
        "shift" | "lshift" | "shiftleft" => "LeftShift",
        "rshift" | "shiftright" => "RightShift",
        "ctrl" | "control" | "lctrl" | "controlleft" => "LeftCtrl",
        "rctrl" | "controlright" => "RightCtrl",
        "alt" | "option" | "lalt" | "altleft" => "LeftAlt",
        "altgr" | "ralt" | "altright" => "RightAlt",
        "super" | "win" | "cmd" | "meta" => "LeftSuper",
        "leftclick" => "MouseLeft",
        "middleclick" => "MouseMiddle",
        "rightclick" => "MouseRight",
        "←" => "Left",
        "→" => "Right",
        "↑" => "Up",
        "↓" => "Down",
        "." | "dot" => "Period",
        "," => "Comma",
        "/" => "Slash",
        "\\" => "Backslash",
        ";" => "Semicolon",
        "'" | "quote" => "Apostrophe",
        "`" | "backtick" | "grave" => "Backquote",
        "=" | "equals" => "Equal",
        "[" | "bracketleft" => "LeftBracket",
        "]" | "bracketright" => "RightBracket",
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(name: &str) -> Option<&'static str> {
        Key::parse(name).map(Key::name)
    }

    #[test]
    fn every_proper_name_is_taken_in_any_case() {
        for name in names::keys() {
            assert_eq!(parsed(name), Some(name));
            assert_eq!(parsed(&name.to_uppercase()), Some(name));
        }
    }

    #[test]
    fn the_usual_other_spellings_are_taken() {
        for (spelling, name) in [
            (" ", "Space"),
            ("-", "Minus"),
            ("=", "Equal"),
            ("Esc", "Escape"),
            ("page_down", "PageDown"),
            (" Left Shift ", "LeftShift"),
            ("ArrowUp", "Up"),
            ("up-arrow", "Up"),
            ("KeyA", "A"),
            ("Digit7", "7"),
            ("KP_Enter", "NumPadEnter"),
            ("←", "Left"),
        ] {
            assert_eq!(parsed(spelling), Some(name), "{spelling}");
        }
    }

    #[test]
    fn other_words_are_no_keys() {
        for word in ["", "  ", "_", "key", "Lefft", "F16", "é"] {
            assert_eq!(parsed(word), None, "{word}");
        }
    }
}
