//! A game's state as JSON.

use std::fmt::Write;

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

/// Not exported, which seals `Reportable`.
pub trait Json {
    fn write(&self, json: &mut String);
}

macro_rules! reportable {
    ($($($type:ty),* => |$value:ident, $json:ident| $body:expr;)*) => {$($(
        impl Json for $type {
            fn write(&self, $json: &mut String) {
                let $value = self;
                $body
            }
        }
    )*)*};
}

// Writing to a `String` cannot fail.
reportable! {
    bool, u8, u16, u32, u64, usize, i8, i16, i32, i64 => |value, json| _ = write!(json, "{value}");
    f32, f64 => |value, json| if value.is_finite() {
        _ = write!(json, "{value}");
    } else {
        json.push_str("null");
    };
    String => |value, json| value.as_str().write(json);
    Point => |value, json| [value.x, value.y].write(json);
    Report => |value, json| json.push_str(&value.json());
}

impl Json for str {
    fn write(&self, json: &mut String) {
        json.push('"');
        for c in self.chars() {
            match c {
                '"' | '\\' | ..' ' => _ = write!(json, "\\u{:04x}", c as u32),
                _ => json.push(c),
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
