//! What the keys that type characters are called on the user's keyboard.
//!
//! A *place* is where a key sits, and is called after the US key there: `@Q`. A *name* is what a
//! key types. On a French keyboard the place `@Q` has the name `A`.

use std::collections::BTreeMap;

use super::Key;

/// A layout that types fewer of the letters from A to Z is one for another script.
const FEWEST_LATIN_LETTERS: usize = 13;

/// The characters that one key types.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Legend {
    pub plain: Option<char>,
    pub shifted: Option<char>,
}

/// The default is the US layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    legends: BTreeMap<Key, Legend>,
    /// For each place, the names that it answers to. The first has precedence.
    names: BTreeMap<Key, Vec<Key>>,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(BTreeMap::new())
    }
}

impl Layout {
    /// Takes the legend of each place. A place without one has its US name.
    pub fn new(legends: BTreeMap<Key, Legend>) -> Self {
        let typed_at = |place: Key| Key::typing(legends.get(&place)?.plain?);
        let typed: Vec<Key> = Key::places().filter_map(typed_at).collect();
        let letters = typed.iter().filter(|key| key.is_letter());
        let is_latin = letters.count() >= FEWEST_LATIN_LETTERS;

        let mut names = BTreeMap::new();
        for place in Key::places() {
            let us_name = place.on_us_layout();
            let own_name = typed_at(place);
            let in_order = if is_latin {
                let is_lacking = !typed.contains(&us_name);
                [own_name, is_lacking.then_some(us_name)]
            } else {
                // Such a keyboard bears the US legends too. Greek's `;` must not hide its Q.
                [Some(us_name), own_name.filter(|&own| own != us_name)]
            };
            names.insert(place, in_order.into_iter().flatten().collect());
        }
        Self { legends, names }
    }

    /// The names that a place answers to. The first has precedence.
    pub fn names_at(&self, place: Key) -> &[Key] {
        self.names.get(&place).map_or(&[], Vec::as_slice)
    }

    /// Where a name is, if it has a place that types it without a modifier or stands in for it.
    pub fn place_of(&self, name: Key) -> Option<Key> {
        let precedence = |place: Key| self.names_at(place).iter().position(|&key| key == name);
        let places = Key::places().filter_map(|place| Some((precedence(place)?, place)));
        places.min().map(|(_, place)| place)
    }

    /// Where Shift types a name.
    pub fn shifted_place_of(&self, name: Key) -> Option<Key> {
        Key::places().find(|&place| self.legend(place).shifted.and_then(Key::typing) == Some(name))
    }

    pub fn legend(&self, place: Key) -> Legend {
        self.legends.get(&place).copied().unwrap_or_default()
    }
}
