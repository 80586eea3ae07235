//! What a default may be made from. A constant cannot be a `String` or a `Vec`, so its borrowed
//! forms will do.

use std::str::Lines;

use crate::{Color, abi};

#[diagnostic::on_unimplemented(
    message = "a default of type `{Self}` cannot be made from `{Source}`",
    label = "expected `{Self}`"
)]
pub trait FromDefault<Source> {
    fn from_default(source: Source) -> Self;
}

impl<T> FromDefault<T> for T {
    fn from_default(source: T) -> Self {
        source
    }
}

impl FromDefault<i32> for f32 {
    fn from_default(whole: i32) -> Self {
        whole as f32
    }
}

impl FromDefault<i32> for f64 {
    fn from_default(whole: i32) -> Self {
        whole.into()
    }
}

impl FromDefault<&str> for String {
    fn from_default(text: &str) -> Self {
        text.into()
    }
}

impl FromDefault<&str> for Color {
    #[track_caller]
    fn from_default(text: &str) -> Self {
        let Some(rgb) = abi::color::parse(text) else {
            panic!(
                "\"{text}\" is no colour: write \"#FF8800\", \"#F80\" or a name such as \"orange\""
            );
        };
        Self::hex(rgb)
    }
}

impl<T: FromDefault<Item>, Item, const N: usize> FromDefault<[Item; N]> for Vec<T> {
    fn from_default(items: [Item; N]) -> Self {
        items.into_iter().map(T::from_default).collect()
    }
}

impl<T: FromDefault<Item>, Item: Clone> FromDefault<&[Item]> for Vec<T> {
    fn from_default(items: &[Item]) -> Self {
        items.iter().cloned().map(T::from_default).collect()
    }
}

impl<T: FromDefault<Item>, Item: Clone, const N: usize> FromDefault<&[Item; N]> for Vec<T> {
    fn from_default(items: &[Item; N]) -> Self {
        Self::from_default(items.as_slice())
    }
}

/// For `include_str!("level.txt").lines()`.
impl FromDefault<Lines<'_>> for Vec<String> {
    fn from_default(lines: Lines) -> Self {
        lines.map(String::from).collect()
    }
}
