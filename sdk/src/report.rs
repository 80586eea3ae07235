//! A game's state as JSON.

use std::fmt::{self, Write};

use crate::Point;

/// A JSON object for [`Game::report`](crate::Game::report).
///
/// ```
/// use sdk::{Point, Report};
///
/// let report = Report::new().with("score", 3).with("food", Some(Point::new(1, 2)));
/// assert_eq!(report.json(), r#"{"score":3,"food":[1,2]}"#);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Report(String);

impl Report {
    /// An object with no fields.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a field.
    pub fn with(mut self, name: &str, value: impl Reportable) -> Self {
        if !self.0.is_empty() {
            self.0.push(',');
        }
        name.write(&mut self.0);
        self.0.push(':');
        value.write(&mut self.0);
        self
    }

    /// The object as text.
    pub fn json(&self) -> String {
        ["{", &self.0, "}"].concat()
    }
}

/// What a [`Report`] can hold: numbers, `bool`, text, [`Point`], another report, and `Option`s and
/// lists of these. Only the SDK implements this.
pub trait Reportable: Json {}

impl<T: Json + ?Sized> Reportable for T {}

/// Not exported, which seals `Reportable`. It is written here because a JSON crate would be
/// compiled into every game.
pub trait Json {
    fn write(&self, json: &mut String);
}

fn append(json: &mut String, text: fmt::Arguments) {
    // Writing to a `String` cannot fail.
    let _ = json.write_fmt(text);
}

/// For types that Rust displays just as JSON spells them.
macro_rules! json_as_displayed {
    ($($type:ty),*) => {$(
        impl Json for $type {
            fn write(&self, json: &mut String) {
                append(json, format_args!("{self}"));
            }
        }
    )*};
}
json_as_displayed!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64);

/// JSON has no NaN and no infinity.
macro_rules! json_if_finite {
    ($($type:ty),*) => {$(
        impl Json for $type {
            fn write(&self, json: &mut String) {
                if self.is_finite() {
                    append(json, format_args!("{self}"));
                } else {
                    json.push_str("null");
                }
            }
        }
    )*};
}
json_if_finite!(f32, f64);

impl Json for Point {
    fn write(&self, json: &mut String) {
        [self.x, self.y].write(json);
    }
}

impl Json for Report {
    fn write(&self, json: &mut String) {
        json.push_str(&self.json());
    }
}

impl Json for String {
    fn write(&self, json: &mut String) {
        self.as_str().write(json);
    }
}

impl Json for str {
    fn write(&self, json: &mut String) {
        json.push('"');
        for symbol in self.chars() {
            let needs_escape = matches!(symbol, '"' | '\\' | ..' ');
            if needs_escape {
                append(json, format_args!("\\u{:04x}", u32::from(symbol)));
            } else {
                json.push(symbol);
            }
        }
        json.push('"');
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, json: &mut String) {
        match self {
            Some(value) => value.write(json),
            None => json.push_str("null"),
        }
    }
}

impl<T: Json> Json for [T] {
    fn write(&self, json: &mut String) {
        json.push('[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                json.push(',');
            }
            item.write(json);
        }
        json.push(']');
    }
}

impl<T: Json, const N: usize> Json for [T; N] {
    fn write(&self, json: &mut String) {
        self.as_slice().write(json);
    }
}

impl<T: Json> Json for Vec<T> {
    fn write(&self, json: &mut String) {
        self.as_slice().write(json);
    }
}

impl<T: Json + ?Sized> Json for &T {
    fn write(&self, json: &mut String) {
        T::write(self, json);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_escaped() {
        let report = Report::new().with("a\"", "\n\\");
        assert_eq!(report.json(), r#"{"a\u0022":"\u000a\u005c"}"#);
    }

    #[test]
    fn nan_becomes_null() {
        let report = Report::new().with("b", [0.5, f32::NAN]);
        assert_eq!(report.json(), r#"{"b":[0.5,null]}"#);
    }
}
