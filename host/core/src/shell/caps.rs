//! What to call a binding's keys, so that the user finds them on the keyboard in front of them.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use crate::input::{Binding, Bindings, Key, Layout, Press};

/// The key caps that do what the binding says. A key that another binding takes on this layout is
/// left out.
pub fn of_binding(binding: &Binding, bindings: &Bindings, layout: &Layout) -> Vec<String> {
    let works = |key: Key, in_layer: Option<Key>| {
        Press::new(key, in_layer, layout).target(bindings) == Some(binding.target)
    };
    let cap_of = |key: Key| {
        if key.is_place() {
            return works(key, None).then(|| cap_at(key, layout));
        }
        let Some(place) = layout.place_of(key) else {
            return works(key, None).then(|| key.name().into());
        };
        if works(place, None) {
            return Some(cap_at(place, layout));
        }
        let place = layout.shifted_place_of(key)?;
        works(place, Some(key)).then(|| format!("Shift+{}", cap_at(place, layout)))
    };
    let mut caps = Vec::new();
    for cap in binding.possible_keys().filter_map(cap_of) {
        if !caps.contains(&cap) {
            caps.push(cap);
        }
    }
    caps
}

fn cap_at(place: Key, layout: &Layout) -> String {
    let legend = layout.legend(place);
    // The French top row types its digits with Shift, and is still known by them.
    if let Some(digit) = legend.shifted.filter(char::is_ascii_digit) {
        return digit.into();
    }
    let name = layout.names_at(place).first().copied();
    let name = name.unwrap_or(place.on_us_layout());
    match legend.plain {
        Some(symbol) if Key::typing(symbol).is_none() && is_in_font(symbol) => {
            capital(symbol).into()
        }
        _ => name.name().into(),
    }
}

/// Only where the capital is one letter of the font: `ß` stays as it is.
fn capital(letter: char) -> char {
    match Vec::from_iter(letter.to_uppercase())[..] {
        [capital] if is_in_font(capital) => capital,
        _ => letter,
    }
}

fn is_in_font(symbol: char) -> bool {
    get_raster(symbol, FontWeight::Regular, RasterHeight::Size16).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::samples::{bindings, french, german, greek, russian};

    /// The caps of the game's actions.
    fn caps(layout: &Layout, defaults: &str, chosen: &str) -> Vec<String> {
        let bindings = bindings(defaults, chosen);
        let games = bindings.0.iter().filter(|it| it.path.starts_with("keys."));
        let caps = games.map(|binding| of_binding(binding, &bindings, layout).join("/"));
        caps.collect()
    }

    #[test]
    fn a_place_shows_what_its_key_bears() {
        let game = "a=@W b=@Z c=@Semicolon d=@Minus e=@2 f=Left";
        let on = |layout| caps(&layout, game, "").join(" ");
        assert_eq!(on(Layout::default()), "W Z Semicolon Minus 2 Left");
        assert_eq!(on(french()), "Z W M ) 2 Left");
        assert_eq!(on(german()), "W Y Ö ß 2 Left");
    }

    #[test]
    fn a_script_that_the_font_lacks_shows_the_us_legends() {
        assert_eq!(caps(&russian(), "a=@W b=X", ""), ["W", "X"]);
        assert_eq!(caps(&greek(), "a=@W b=Q", ""), ["W", "Q"]);
    }

    #[test]
    fn a_name_shows_the_key_that_stands_in_for_it() {
        assert_eq!(caps(&french(), "a=A b=1 c=Period", ""), ["A", "1", ":"]);
        assert_eq!(caps(&german(), "a=Slash", ""), ["Minus"]);
        let both = caps(&german(), "a=Slash b=Minus", "");
        assert_eq!(both, ["Shift+7", "Minus"]);
    }

    #[test]
    fn only_keys_that_work_on_this_layout_are_shown() {
        let on = |layout| caps(&layout, "left=@A spin=@Q fire=Space", "fire=A");
        assert_eq!(on(Layout::default()), ["", "Q", "A"]);
        assert_eq!(on(french()), ["Q", "", "A"]);
    }
}
