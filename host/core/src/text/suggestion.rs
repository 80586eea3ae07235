//! Guesses which name was meant.

use super::one_line;

/// A list of names is cut after this many characters.
const LONGEST_LIST: usize = 160;
/// Only so much of a word is compared, since the cost grows with its length.
const LONGEST_WORD: usize = 64;
/// A shorter word lies within too many names by chance.
const SHORTEST_PART: usize = 3;

/// "Did you mean" with the nearest name if one is near, or else the names there are.
pub fn suggest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    match nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if names.is_empty() => "there are none".into(),
        None => format!("there are: {}", one_line(&names.join(", "), LONGEST_LIST)),
    }
}

/// The first of the names that take the fewest edits, if any is near.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = one_line(word, LONGEST_WORD).to_lowercase();
    let mut best = None;
    let mut fewest_edits = usize::MAX;
    for name in names {
        if let Some(edits) = edits_if_near(&word, &name.to_lowercase())
            && edits < fewest_edits
        {
            best = Some(name);
            fewest_edits = edits;
        }
    }
    best
}

/// A name is near if about one letter in three differs, or if one of the two holds the other.
fn edits_if_near(word: &str, name: &str) -> Option<usize> {
    let edits = strsim::damerau_levenshtein(word, name);
    let is_typo = edits <= (word.len() + 1) / 3;
    let is_part =
        word.len().min(name.len()) >= SHORTEST_PART && (name.contains(word) || word.contains(name));
    if is_typo || is_part {
        Some(edits)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 3] = ["speed", "width", "color_count"];

    #[test]
    fn a_typo_or_a_part_finds_its_name() {
        assert_eq!(nearest("WIDHT", NAMES), Some("width"));
        assert_eq!(nearest("color", NAMES), Some("color_count"));
        assert_eq!(nearest("co", NAMES), None);
    }

    #[test]
    fn without_a_near_name_all_are_listed() {
        assert_eq!(suggest("sped", NAMES), "did you mean `speed`?");
        assert_eq!(suggest("x", NAMES), "there are: speed, width, color_count");
        assert_eq!(suggest("x", []), "there are none");
    }
}
