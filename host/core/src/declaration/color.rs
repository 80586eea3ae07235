//! The spellings of a colour. A value always holds `#RRGGBB`, and people may write the others.

use sdk::abi::color;

use crate::text::nearest;

/// Reads `#RRGGBB`.
pub(super) fn parse_color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#')?;
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    u32::from_str_radix(digits, 16).ok()
}

pub(super) fn spell_color(rgb: u32) -> String {
    format!("#{rgb:06X}")
}

/// Turns `#RRGGBB`, `#RGB` or a name into `#RRGGBB` in capitals. Case does not matter.
pub fn normal_color(text: &str) -> Option<String> {
    color::parse(text).map(spell_color)
}

/// What someone may have meant by text that is no colour.
pub fn nearest_color(text: &str) -> Option<String> {
    let with_hash = format!("#{}", text.trim());
    if normal_color(&with_hash).is_some() {
        return Some(with_hash);
    }
    nearest(text, color::names()).map(String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_comes_to_six_capital_digits() {
        for text in ["#ff8800", "#F80", " #f80 "] {
            assert_eq!(normal_color(text).unwrap(), "#FF8800");
        }
        assert_eq!(normal_color("Gold").unwrap(), "#FFD700");
        assert_eq!(normal_color("rebeccapurple").unwrap(), "#663399");
        for text in ["", "#", "#F8", "#F80F", "#é1", "#+12345", "F80", "#red"] {
            assert_eq!(normal_color(text), None, "{text}");
        }
    }

    #[test]
    fn all_the_names_of_css_are_known() {
        let known = color::names().filter(|name| normal_color(name).is_some());
        assert_eq!(known.count(), 148);
    }

    #[test]
    fn a_slip_gets_the_nearest_name_or_its_missing_sign() {
        assert_eq!(nearest_color("ornage").unwrap(), "orange");
        assert_eq!(nearest_color("light blue").unwrap(), "lightblue");
        assert_eq!(nearest_color("FF8800").unwrap(), "#FF8800");
        assert_eq!(nearest_color("#12"), None);
    }
}
