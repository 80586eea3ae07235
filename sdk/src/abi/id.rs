//! A game's id, which names its save. `export!` checks it when a game is compiled, the host when it
//! is loaded.

/// The longest id, in bytes.
pub const ID_BYTES: usize = 64;

/// Why this cannot be an id, if it cannot. An id is a safe file name on every platform, and two ids
/// differ also where the file system ignores case.
pub const fn objection(id: &str) -> Option<&'static str> {
    let id = id.as_bytes();
    if id.len() > ID_BYTES {
        Some("an id has at most 64 characters")
    } else if !is_plain(id) {
        Some("an id is made of a to z and 0 to 9, with `.`, `-` and `_` only between them")
    } else if is_windows_device(id) {
        Some("this id is the name of a device on Windows")
    } else {
        None
    }
}

const fn is_plain(id: &[u8]) -> bool {
    let starts_well = matches!(id, [b'a'..=b'z' | b'0'..=b'9', ..]);
    let ends_well = matches!(id, [.., b'a'..=b'z' | b'0'..=b'9']);
    let mut unread = id;
    while let [b'a'..=b'z' | b'0'..=b'9' | b'.' | b'-' | b'_', rest @ ..] = unread {
        unread = rest;
    }
    starts_well && ends_well && unread.is_empty()
}

/// Windows takes such a name for the device, whatever follows a dot.
const fn is_windows_device(id: &[u8]) -> bool {
    let rest = match id {
        [b'c', b'o', b'n', rest @ ..]
        | [b'p', b'r', b'n', rest @ ..]
        | [b'a', b'u', b'x', rest @ ..]
        | [b'n', b'u', b'l', rest @ ..]
        | [b'c', b'o', b'm', b'0'..=b'9', rest @ ..]
        | [b'l', b'p', b't', b'0'..=b'9', rest @ ..] => rest,
        _ => return false,
    };
    matches!(rest, [] | [b'.', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_safe_as_a_file_name() {
        for id in ["a", "2048", "com.me.my-game_2", "console", "com10"] {
            assert_eq!(objection(id), None, "{id}");
        }
        let odd = ["", "..", "a.", ".a", "-a", "a b", "Puyo", "é", "a\0b"];
        let paths = ["a/b", "a\\b", "c:a", "nul", "com1", "aux.game"];
        for id in odd.into_iter().chain(paths) {
            assert!(objection(id).is_some(), "{id}");
        }
        assert_eq!(objection(&"a".repeat(ID_BYTES)), None);
        assert!(objection(&"a".repeat(ID_BYTES + 1)).is_some());
    }
}
