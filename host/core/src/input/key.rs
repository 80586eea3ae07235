//! Keys and mouse buttons, by the names that configs use.

use std::fmt;

use sdk::abi::names;

/// Holds the proper spelling of a name, such as `W`, or of a place, such as `@W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(&'static str);

const PLACE_MARK: char = '@';
/// Browsers put these words before or after a key's name: `ArrowLeft`, `KeyA`, `Digit1`.
const FILLER_WORDS: [&str; 3] = ["arrow", "key", "digit"];

impl Key {
    pub const LEFT: Self = Self("Left");
    pub const RIGHT: Self = Self("Right");
    pub const UP: Self = Self("Up");
    pub const DOWN: Self = Self("Down");
    pub const ENTER: Self = Self("Enter");
    pub const ESCAPE: Self = Self("Escape");
    pub const ALTS: [Self; 2] = [Self("LeftAlt"), Self("RightAlt")];
    pub const MOUSE: [Self; 3] = [Self("MouseLeft"), Self("MouseMiddle"), Self("MouseRight")];

    /// Takes any case, and the usual other spellings.
    pub fn parse(name: &str) -> Option<Self> {
        match name.trim_start().strip_prefix(PLACE_MARK) {
            Some(us_name) => Self::parse_name(us_name)?.us_place(),
            None => Self::parse_name(name),
        }
    }

    fn parse_name(name: &str) -> Option<Self> {
        let simplified = simplify(name);
        let name = resolve_alias(without_filler(&simplified));
        names::keys()
            .find(|key| key.eq_ignore_ascii_case(name))
            .map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// The name of a key that types this character.
    pub fn typing(character: char) -> Option<Self> {
        if !character.is_ascii() {
            return None;
        }
        Self::parse_name(&character.to_string())
    }

    pub fn places() -> impl Iterator<Item = Self> {
        names::places().map(Self)
    }

    pub fn is_place(self) -> bool {
        self.0.starts_with(PLACE_MARK)
    }

    /// Whether this is the name of a letter, a digit or a punctuation key.
    pub fn has_place(self) -> bool {
        self.us_place().is_some()
    }

    pub fn is_letter(self) -> bool {
        matches!(self.0.as_bytes(), [b'A'..=b'Z'])
    }

    pub fn is_mouse_button(self) -> bool {
        Self::MOUSE.contains(&self)
    }

    /// The name that a place has there. A config is checked before any layout is known, so two
    /// keys clash if this makes them equal.
    pub fn on_us_layout(self) -> Self {
        Self(self.0.trim_start_matches(PLACE_MARK))
    }

    fn us_place(self) -> Option<Self> {
        Self::places().find(|place| place.on_us_layout() == self)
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
    fn a_place_is_a_mark_before_any_spelling_of_a_key_that_types() {
        for (spelling, place) in [("@w", "@W"), ("@;", "@Semicolon"), ("@Digit1", "@1")] {
            assert_eq!(parsed(spelling), Some(place));
        }
        for place in names::places() {
            assert_eq!(parsed(place), Some(place));
        }
        for word in ["@", "@@W", "@Left", "@Space", "W@"] {
            assert_eq!(parsed(word), None, "{word}");
        }
    }

    #[test]
    fn other_words_are_no_keys() {
        for word in ["", "  ", "_", "key", "Lefft", "F16", "é"] {
            assert_eq!(parsed(word), None, "{word}");
        }
    }
}
