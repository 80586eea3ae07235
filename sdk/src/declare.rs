//! The traits that `settings!` and `actions!` implement, and the reading of a setting's bytes.

use crate::{Color, sys};

/// A game's settings. Only [`settings!`](crate::settings) implements this.
pub trait Settings: Clone + Default + 'static {
    /// The type of [`Context::rules`](crate::Context::rules), with a method for each rule.
    type Rules;

    #[doc(hidden)]
    const RULES: Self::Rules;
    #[doc(hidden)]
    const JSON: &'static str;
    #[doc(hidden)]
    const NAMES: &'static [&'static str];
    #[doc(hidden)]
    const NEXT_ROUND: &'static [usize];
    #[doc(hidden)]
    fn decode(fetch: fn(usize) -> Vec<u8>) -> Self;
    /// Takes one setting from `old`.
    #[doc(hidden)]
    fn restore(&mut self, old: &Self, index: usize);
    /// For the harness, which has to do the host's part.
    #[doc(hidden)]
    fn inspect(&self) -> Vec<Inspection>;
}

/// What the harness needs to know of one setting.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Inspection {
    /// The value, spelled out. `None` for a rule.
    pub value: Option<String>,
    pub cosmetic: bool,
    pub in_bounds: bool,
}

/// A game's actions. Only [`actions!`](crate::actions) implements this.
pub trait Actions: Copy + 'static {
    #[doc(hidden)]
    const JSON: &'static str;
    #[doc(hidden)]
    const ALL: &'static [Self];
    #[doc(hidden)]
    fn index(self) -> usize;
}

pub(crate) fn index_of<S: Settings>(name: &str) -> usize {
    let found = S::NAMES.iter().position(|known| *known == name);
    found.unwrap_or_else(|| panic!("the game declares no setting `{name}`"))
}

/// The config's answer to a rule, or `None` if it leaves that to the game.
pub fn rule(index: usize, arguments: &[f64]) -> Option<f64> {
    sys::rule(index, arguments)
}

pub trait Decode {
    /// Takes one value off the front of `bytes`.
    fn decode(bytes: &mut &[u8]) -> Self;
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (head, rest) = bytes
        .split_first_chunk()
        .expect("the host sends whole values");
    *bytes = rest;
    *head
}

macro_rules! decode_numbers {
    ($($number:ty)*) => {$(
        impl Decode for $number {
            fn decode(bytes: &mut &[u8]) -> Self {
                f64::from_le_bytes(take(bytes)) as Self
            }
        }
    )*};
}
decode_numbers!(u8 u16 u32 usize i32 f32 f64);

impl Decode for bool {
    fn decode(bytes: &mut &[u8]) -> Self {
        u8::decode(bytes) != 0
    }
}

impl Decode for Color {
    fn decode(bytes: &mut &[u8]) -> Self {
        Color::hex(u32::decode(bytes))
    }
}

impl Decode for String {
    fn decode(bytes: &mut &[u8]) -> Self {
        let length = u32::from_le_bytes(take(bytes));
        let (text, rest) = bytes.split_at(length as usize);
        *bytes = rest;
        str::from_utf8(text).unwrap_or_default().into()
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(bytes: &mut &[u8]) -> Self {
        let count = u32::from_le_bytes(take(bytes));
        (0..count).map(|_| T::decode(bytes)).collect()
    }
}
