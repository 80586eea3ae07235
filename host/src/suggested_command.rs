//! Spells a path for a command that the user may paste into a shell.

use std::path::Path;

use host_core::text::{is_control, show_path};

/// One word that a shell passes on as this very path, and that is not taken for an option.
pub fn path_argument(path: &Path) -> String {
    if path.to_string_lossy().starts_with('-') {
        return path_argument(&Path::new(".").join(path));
    }
    match path.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(needs_no_quotes) => text.into(),
        _ if cfg!(windows) => format!("\"{}\"", show_path(path)),
        Some(text) if !text.contains(is_control) => format!("'{}'", text.replace('\'', r"'\''")),
        _ => with_escapes(path),
    }
}

fn needs_no_quotes(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '/' | '.' | '_' | '-')
}

/// A shell's `$'...'`, which can spell any byte in printable characters.
fn with_escapes(path: &Path) -> String {
    let mut word = String::from("$'");
    for &byte in path.as_os_str().as_encoded_bytes() {
        if byte.is_ascii() && needs_no_quotes(byte.into()) {
            word.push(byte.into());
        } else {
            word += &format!("\\{byte:03o}");
        }
    }
    word + "'"
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn a_plain_path_stays_plain_unless_it_looks_like_an_option() {
        assert_eq!(path_argument(Path::new("games/my-gäme")), "games/my-gäme");
        assert_eq!(path_argument(Path::new("--help")), "./--help");
    }

    #[test]
    fn a_shell_reads_any_name_back_as_it_was() {
        for name in [
            "2 Fast",
            "it's",
            "$(echo x) `echo y`; *",
            "~",
            "a\n1\t\x1b[0m'é\\",
        ] {
            let word = path_argument(Path::new(name));
            assert!(!word.contains(is_control), "{word:?}");
            let script = format!("printf '<%s>' {word}");
            let output = Command::new("bash").args(["-c", &script]).output().unwrap();
            assert_eq!(
                String::from_utf8(output.stdout).unwrap(),
                format!("<{name}>")
            );
        }
    }
}
