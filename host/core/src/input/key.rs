//! Keys and mouse buttons, by the names that configs use.

use std::fmt;

use sdk::abi::names;

/// Holds the proper name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(&'static str);

/// `alias=name`, in lower case and without separators.
const ALIASES: &str = "
    esc=escape return=enter spacebar=space back=backspace bksp=backspace del=delete ins=insert pgup=pageup
    pgdn=pagedown pgdown=pagedown shift=leftshift ctrl=leftctrl control=leftctrl alt=leftalt option=leftalt
    altgr=rightalt super=leftsuper win=leftsuper cmd=leftsuper meta=leftsuper lshift=leftshift rshift=rightshift
    lctrl=leftctrl rctrl=rightctrl lalt=leftalt ralt=rightalt shiftleft=leftshift shiftright=rightshift
    controlleft=leftctrl controlright=rightctrl altleft=leftalt altright=rightalt dot=period quote=apostrophe
    backtick=backquote grave=backquote equals=equal bracketleft=leftbracket bracketright=rightbracket
    leftclick=mouseleft rightclick=mouseright middleclick=mousemiddle ←=left →=right ↑=up ↓=down
    .=period ,=comma /=slash \\=backslash ;=semicolon '=apostrophe `=backquote -=minus ==equal [=leftbracket
    ]=rightbracket";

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
        let name = match name.trim() {
            "" if name == " " => "space".into(),
            "-" => "minus".into(),
            other => other.to_lowercase().replace([' ', '_', '-'], ""),
        };
        let name = name
            .strip_prefix("kp")
            .map_or(name.clone(), |rest| format!("numpad{rest}"));
        let bare = ["arrow", "key", "digit"]
            .iter()
            .find_map(|word| name.strip_prefix(word).or(name.strip_suffix(word)));
        let name = bare.unwrap_or(&name);
        let mut aliases = ALIASES
            .split_whitespace()
            .filter_map(|alias| alias.rsplit_once('='));
        let name = aliases
            .find(|alias| alias.0 == name)
            .map_or(name, |alias| alias.1);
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
