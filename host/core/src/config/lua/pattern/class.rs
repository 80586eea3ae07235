//! Which bytes one item of a pattern stands for. Classes are those of ASCII, in any locale.

pub const ESCAPE: u8 = b'%';

const VERTICAL_TAB: u8 = 0x0B;

/// Whether `%` followed by `class` matches this byte.
pub fn is_in_class(byte: u8, class: u8) -> bool {
    let is_member = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == VERTICAL_TAB,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        // Lua 5.4 no longer documents this class, but has it.
        b'z' => byte == 0,
        _ => return byte == class,
    };
    is_member == class.is_ascii_lowercase()
}

/// Whether a set matches this byte. `set` is what stands between the brackets.
pub fn is_in_set(byte: u8, set: &[u8]) -> bool {
    match set {
        [b'^', members @ ..] => !is_listed(byte, members),
        members => is_listed(byte, members),
    }
}

fn is_listed(byte: u8, mut members: &[u8]) -> bool {
    loop {
        let (is_match, rest) = match members {
            [] => return false,
            [ESCAPE, class, rest @ ..] => (is_in_class(byte, *class), rest),
            // In `[a-%%]` the range takes the first `%`, and Lua lets the second escape the bracket.
            [ESCAPE] => return byte == b']',
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [single, rest @ ..] => (byte == *single, rest),
        };
        if is_match {
            return true;
        }
        members = rest;
    }
}
